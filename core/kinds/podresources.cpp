#include "core/kinds/podresources.h"

#include "core/kinds/quantity.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

double amountOfContainers(const QJsonValue &spec, QStringView bound, QStringView resource)
{
    double running = 0;
    double starting = 0;
    bool isOpen = false;
    for (const QJsonValue container : spec[u"initContainers"].toArray()) {
        const double amount = amountIn(container[u"resources"][bound], resource);
        starting = std::max(starting, running + amount);
        if (container[u"restartPolicy"] == "Always"_L1) {
            running += amount;
            isOpen |= amount == 0;
        }
    }
    for (const QJsonValue container : spec[u"containers"].toArray()) {
        const double amount = amountIn(container[u"resources"][bound], resource);
        running += amount;
        isOpen |= amount == 0;
    }
    return isOpen && bound == u"limits" ? 0 : std::max(running, starting);
}

double amountWithoutOverhead(const QJsonValue &spec, QStringView bound, QStringView resource)
{
    const double own = amountIn(spec[u"resources"][bound], resource);
    return own > 0 ? own : amountOfContainers(spec, bound, resource);
}

} // namespace

double amountIn(const QJsonValue &resourceList, QStringView resource)
{
    const QJsonValue value = resourceList[resource];
    return std::max(0.0, value.isDouble() ? value.toDouble() : parseQuantity(value.toString()).value_or(0));
}

double requestOfPod(const QJsonValue &spec, QStringView resource)
{
    return amountWithoutOverhead(spec, u"requests", resource) + amountIn(spec[u"overhead"], resource);
}

double limitOfPod(const QJsonValue &spec, QStringView resource)
{
    const double limit = amountWithoutOverhead(spec, u"limits", resource);
    return limit > 0 ? limit + amountIn(spec[u"overhead"], resource) : 0;
}

} // namespace Podhatch
