#include "core/containerfiles/toolcomplaint.h"

#include "core/base/text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Error::Kind kindOf(const QString &reason)
{
    const auto says = [&reason](const char *words) {
        return reason.contains(QLatin1String(words), Qt::CaseInsensitive);
    };
    if (says("No such file") || says("Directory nonexistent") || says("nonexistent directory"))
        return Error::Kind::NotFound;
    if (says("No space left") || says("quota exceeded"))
        return Error::Kind::NoSpace;
    return says("resource busy") ? Error::Kind::Busy : Error::Kind::File;
}

} // namespace

std::optional<ToolComplaint> ToolComplaint::read(const QByteArray &line)
{
    if (line.isEmpty() || line.endsWith("Broken pipe"))
        return {};
    // Tools write "tool: cannot do 'path': Reason". The path may span lines, but only a reason ends in
    // a plain phrase.
    static const QRegularExpression reasonAtEnd(uR"(: ([A-Za-z][A-Za-z/\- ]+)\z)"_s);
    static const QRegularExpression shortWrite(uR"(: (short write|Wrote only \d+ of \d+ bytes)\z)"_s);
    const QString text = printable(QString::fromUtf8(line.right(500)));
    const QString reason =
        text.contains(shortWrite) ? u"No space left on device"_s : reasonAtEnd.match(text).captured(1);
    return ToolComplaint{text, reason, kindOf(reason.isEmpty() ? text : reason)};
}

} // namespace Podhatch
