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
    // It is quoted as JSON, or as a map of Go's.
    for (const auto &[opening, closing] :
         {std::pair("Invalid value: \"{"_L1, "}\": "_L1), std::pair("Invalid value: \"map["_L1, "]\": "_L1)}) {
        const qsizetype start = message.indexOf(opening);
        if (start < 0)
            continue;
        const qsizetype end = message.lastIndexOf(closing);
        return message.first(start) + (end > start ? message.sliced(end + closing.size()) : QString());
    }
    return message;
}

} // namespace Podhatch
