#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/kinds/quantity.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// A limit of zero forbids on purpose, and a quota on quotas counts itself.
void checkQuotas(Inspection &inspection)
{
    for (const Item *quota : inspection.all(Source::Quotas)) {
        const QJsonObject limits = quota->status()[u"hard"].toObject();
        QStringList exhausted;
        for (auto each = limits.begin(); each != limits.end(); ++each) {
            const QString limit = each.value().toString();
            const QString used = quota->status()[u"used"][each.key()].toString();
            const double room = parseQuantity(limit).value_or(0);
            if (room > 0 && parseQuantity(used).value_or(0) >= room && !each.key().endsWith("resourcequotas"_L1))
                exhausted.append(Tr::tr("%1 (%2 of %3)").arg(each.key(), used, limit));
        }
        if (!exhausted.isEmpty() && !inspection.isLeaving(*quota))
            inspection.report({.object = inspection.refTo(*quota),
                               .reason = u"QuotaExhausted"_s,
                               .text = Tr::tr("Used up: %1").arg(exhausted.join(", "_L1))});
    }
}

} // namespace Podhatch
