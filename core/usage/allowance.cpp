#include "core/usage/allowance.h"

#include "core/kinds/quantity.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

double amountIn(const QJsonValue &list, QStringView resource)
{
    const QJsonValue value = list[resource];
    return std::max(0.0, value.isDouble() ? value.toDouble() : parseQuantity(value.toString()).value_or(0));
}

Amounts amountsIn(const QJsonValue &list)
{
    return {amountIn(list, u"cpu"), amountIn(list, u"memory")};
}

double amountOfContainers(const QJsonObject &spec, QStringView bound, QStringView resource)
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

double amountOfPod(const QJsonObject &spec, QStringView bound, QStringView resource)
{
    const double own = amountIn(spec[u"resources"][bound], resource);
    const double amount = own > 0 ? own : amountOfContainers(spec, bound, resource);
    return amount == 0 && bound == u"limits" ? 0 : amount + amountIn(spec[u"overhead"], resource);
}

} // namespace

Allowance allowanceOfContainer(const QJsonObject &container)
{
    return {amountsIn(container[u"resources"][u"requests"]), amountsIn(container[u"resources"][u"limits"])};
}

Allowance allowanceOfPod(const QJsonObject &spec)
{
    return {{amountOfPod(spec, u"requests", u"cpu"), amountOfPod(spec, u"requests", u"memory")},
            {amountOfPod(spec, u"limits", u"cpu"), amountOfPod(spec, u"limits", u"memory")}};
}

Amounts allocatableOf(const QJsonObject &node)
{
    return amountsIn(node[u"status"][u"allocatable"]);
}

} // namespace Podhatch
