#include "core/usage/usagereport.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/page/pagedraft.h"
#include "core/kinds/pod.h"
#include "core/kinds/quantity.h"
#include "core/usage/allowance.h"

#include <QDateTime>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Measure = UsageReport::Measure;
using Unit = UsageReport::Unit;

QList<Measure> cpuAndMemory(const Amounts *used, const Allowance &allowance, const QString &limitName)
{
    QList<Measure> measures{
        {Tr::tr("CPU"), Unit::Cores, {}, allowance.request.cpu, allowance.limit.cpu, limitName},
        {Tr::tr("Memory"), Unit::Bytes, {}, allowance.request.memory, allowance.limit.memory, limitName}};
    if (used) {
        measures[0].used = used->cpu;
        measures[1].used = used->memory;
    }
    return measures;
}

bool hasPodEnded(const QJsonObject &pod)
{
    return Pod::isFinalPhase(pod[u"status"][u"phase"].toString());
}

// Figures go by name, and outlive their pod by a minute or so.
const PodUsage *ownFigures(const QJsonObject &pod, const PodUsage *named)
{
    const QDateTime created = QDateTime::fromString(pod[u"metadata"][u"creationTimestamp"].toString(), Qt::ISODate);
    const bool isOlder = named && named->time > 0 && created.isValid() && named->time < created.toSecsSinceEpoch();
    return isOlder || hasPodEnded(pod) ? nullptr : named;
}

UsageReport reportOnPod(const QJsonObject &spec, const PodUsage *pod)
{
    UsageReport report{cpuAndMemory(pod ? &pod->usage : nullptr, allowanceOfPod(spec), Tr::tr("limit"))};
    if (!pod)
        report.remark =
            Tr::tr("It has no figures now. Only running containers are measured, and a new one takes up to a minute.");
    if (!pod || pod->containers.size() < 2)
        return report;
    // In the order of the page's cards.
    for (const char16_t *list : {u"containers", u"initContainers", u"ephemeralContainers"}) {
        for (const QJsonValue container : spec[QStringView(list)].toArray()) {
            const QString name = container[u"name"].toString();
            const auto found = std::ranges::find(pod->containers, name, &ContainerUsage::name);
            if (found != pod->containers.cend() && report.containers.size() < 20)
                report.containers.append(
                    {bounded(printable(name), 80),
                     cpuAndMemory(&found->usage, allowanceOfContainer(container.toObject()), Tr::tr("limit"))});
        }
    }
    return report;
}

UsageReport reportOnNode(const QJsonObject &json, const NodeUsage *node)
{
    return {cpuAndMemory(node ? &node->usage : nullptr, {{}, allocatableOf(json)}, Tr::tr("allocatable")),
            {},
            node ? QString() : Tr::tr("It has no figures now. Its kubelet may be down.")};
}

UsageReport reportOnClaim(const QJsonObject &json, const ClaimUsage *claim)
{
    if (!claim)
        return {{{Tr::tr("Space"), Unit::Bytes}},
                {},
                Tr::tr("It has no figures now. A claim is measured only while a pod mounts it, and only if its driver "
                       "can do so.")};
    UsageReport report{{{Tr::tr("Space"), Unit::Bytes, claim->usedBytes, 0, claim->capacityBytes, Tr::tr("capacity")}}};
    if (claim->inodes > 0)
        report.measures.append(
            {Tr::tr("Inodes"), Unit::Pieces, claim->usedInodes, 0, claim->inodes, Tr::tr("capacity")});
    const double size = parseQuantity(scalarText(json[u"status"][u"capacity"][u"storage"])).value_or(0);
    if (size > 0 && claim->capacityBytes > 1.5 * size)
        report.remark = Tr::tr("The figures are those of the whole file system, which is larger than the claim's %1.")
                            .arg(memoryText(size));
    return report;
}

// Only pods with figures count towards requests and limits, so that like is compared with like.
UsageReport reportOnWorkload(const QString &namespaceName, const ObjectReport::OwnPods &own,
                             const UsageFigures &figures)
{
    Amounts used;
    Allowance allowed;
    Amounts unlimited;
    qsizetype measured = 0;
    qsizetype living = 0;
    for (const QJsonObject &json : own.pods) {
        const PodUsage *pod = ownFigures(json, figures.pod(namespaceName, nameOf(json)));
        living += hasPodEnded(json) ? 0 : 1;
        if (!pod)
            continue;
        const Allowance allowance = allowanceOfPod(json[u"spec"].toObject());
        ++measured;
        used += pod->usage;
        allowed.request += allowance.request;
        allowed.limit += allowance.limit;
        unlimited += {allowance.limit.cpu > 0 ? 0.0 : 1.0, allowance.limit.memory > 0 ? 0.0 : 1.0};
    }
    allowed.limit = {unlimited.cpu > 0 ? 0 : allowed.limit.cpu, unlimited.memory > 0 ? 0 : allowed.limit.memory};
    UsageReport report{cpuAndMemory(measured > 0 ? &used : nullptr, allowed, Tr::tr("limit"))};
    if (measured == 0)
        report.remark = Tr::tr("None of its pods has figures now.");
    else if (!own.areAll)
        report.remark = Tr::tr("The sum of the pods that are known, which may not be all.");
    else if (measured < living)
        report.remark = Tr::tr("The sum of %L1 of its %L2 pods. The others have no figures.").arg(measured).arg(living);
    else if (measured > 1)
        report.remark = Tr::tr("The sum of its %L1 pods.").arg(measured);
    return report;
}

} // namespace

QString UsageReport::amountText(double amount, Unit unit)
{
    if (unit == Unit::Pieces)
        return u"%L1"_s.arg(amount, 0, 'f', 0);
    return unit == Unit::Cores ? cpuText(amount) : memoryText(amount);
}

QString UsageReport::Measure::text() const
{
    if (!used)
        return u"–"_s;
    const QString amount = amountText(*used, unit);
    //: "120Mi · 47% of 256Mi limit"
    const QString form = Tr::tr("%1 · %2 of %3 %4");
    if (limit > 0)
        return form.arg(amount, percentText(*used / limit), amountText(limit, unit), limitName);
    if (request > 0)
        return form.arg(amount, percentText(*used / request), amountText(request, unit), Tr::tr("request"));
    return Tr::tr("%1 · no request or limit").arg(amount);
}

UsageReport UsageReport::of(const ObjectRef &object, const QJsonObject &json, const ObjectReport::OwnPods &own,
                            const UsageFigures &figures)
{
    if (object.kind.isPods())
        return reportOnPod(json[u"spec"].toObject(), ownFigures(json, figures.pod(object.namespaceName, object.name)));
    if (object.kind.is(u"nodes"))
        return reportOnNode(json, figures.node(object.name));
    if (object.kind.is(u"persistentvolumeclaims"))
        return reportOnClaim(json, figures.claim(object.namespaceName, object.name));
    return reportOnWorkload(object.namespaceName, own, figures);
}

} // namespace Podhatch
