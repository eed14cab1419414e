#include "core/cluster/statustext.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<Denial> denialIn(const QString &message)
{
    static const QRegularExpression denial(uR"re(cannot (\w+) resource "([^"]+)")re"_s);
    const QRegularExpressionMatch match = denial.match(message);
    if (!match.hasMatch())
        return {};
    return Denial{match.captured(1), match.captured(2)};
}

bool asksForUpgrade(const QString &message)
{
    return message.contains("Upgrade request required"_L1, Qt::CaseInsensitive);
}

QString withoutQuotedObject(const QString &message)
{
    const qsizetype start = message.indexOf("Invalid value: \"{"_L1);
    const qsizetype other = start < 0 ? message.indexOf("Invalid value: \"map["_L1) : start;
    const qsizetype end = message.lastIndexOf(start < 0 ? "]\": "_L1 : "}\": "_L1);
    return other < 0 ? message : QString(message.first(other) + (end > other ? message.sliced(end + 4) : QString()));
}

} // namespace Podhatch
