#include "core/kinds/kinddescription.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// This kind has its conditions at the top, and no status.
Verdict judgeComponent(const Observed &component)
{
    for (const QJsonValue condition : component.json[u"conditions"].toArray()) {
        if (condition[u"type"] == "Healthy"_L1 && condition[u"status"] == "True"_L1)
            return {Health::Good};
        if (condition[u"type"] == "Healthy"_L1 && condition[u"status"] == "False"_L1)
            return {Health::Bad, condition[u"error"].toString(condition[u"message"].toString())};
    }
    return {};
}

} // namespace

KindDescription describeComponentStatus()
{
    return {
        .group = u"",
        .kind = u"ComponentStatus",
        .judge = judgeComponent,
    };
}

} // namespace Podhatch
