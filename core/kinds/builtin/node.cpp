#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/podsections.h"
#include "core/kinds/podresources.h"
#include "core/kinds/podselection.h"
#include "core/kinds/quantity.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeNode(const Observed &node)
{
    if (const std::optional<Verdict> trouble = node.worstCondition())
        return *trouble;
    if (!node.condition(u"Ready").isTrue())
        return {};
    if (node.spec[u"unschedulable"].toBool())
        return {Health::Done, Tr::tr("It is cordoned, so it takes no new pods.")};
    return {Health::Good};
}

QList<ConditionMeaning> meaningsForNodes()
{
    // Ready becomes Unknown when the kubelet falls silent.
    QList<ConditionMeaning> meanings{{u"Ready", Health::Good, Health::Bad, Health::Bad}};
    for (const char16_t *type : {u"MemoryPressure", u"DiskPressure", u"PIDPressure"})
        meanings.append(ConditionMeaning::unwanted(type, Health::Waiting));
    meanings.append(ConditionMeaning::unwanted(u"NetworkUnavailable"));
    // From the node problem detector.
    for (const char16_t *type :
         {u"KernelDeadlock", u"ReadonlyFilesystem", u"CorruptDockerOverlay2", u"FilesystemCorruptionProblem",
          u"XfsShutdown", u"CperHardwareErrorFatal", u"ContainerRuntimeUnhealthy", u"ContainerRuntimeProblem",
          u"KubeletUnhealthy", u"KubeletProblem", u"KubeProxyUnhealthy"})
        meanings.append(ConditionMeaning::unwanted(type));
    for (const char16_t *type : {u"FrequentKubeletRestart", u"FrequentContainerdRestart", u"FrequentDockerRestart",
                                 u"FrequentUnregisterNetDevice", u"NTPProblem"})
        meanings.append(ConditionMeaning::unwanted(type, Health::Waiting));
    // From the node monitoring agent of EKS.
    for (const char16_t *type :
         {u"KernelReady", u"ContainerRuntimeReady", u"NetworkingReady", u"StorageReady", u"AcceleratedHardwareReady"})
        meanings.append(ConditionMeaning::wanted(type, Health::Bad));
    return meanings;
}

PodSelection podsOnNode(const QJsonObject &node)
{
    return {.fieldSelector = "spec.nodeName="_L1 + node[u"metadata"][u"name"].toString()};
}

QString amountOfResource(const QString &resource, double amount)
{
    if (resource == "cpu"_L1)
        return formatCores(amount);
    const bool isSize = resource == "memory"_L1 || resource.endsWith("storage"_L1) || resource.startsWith("huge"_L1);
    return isSize ? formatBytes(amount) : QString::number(amount);
}

// Without all of its pods, the sums would be too low, so they are left out.
void addRequests(const PageDraft &page, PageSection &section, const Found *pods)
{
    const QHash<QString, QString> titles{
        {u"cpu"_s, Tr::tr("CPU")}, {u"memory"_s, Tr::tr("Memory")}, {u"pods"_s, Tr::tr("Pods")}};
    const QJsonObject allocatable = page.status[u"allocatable"].toObject();
    QStringList resources = QStringList{u"cpu"_s, u"memory"_s, u"pods"_s} + allocatable.keys().mid(0, 20);
    resources.removeDuplicates();
    for (const QString &resource : std::as_const(resources)) {
        const double room = parseQuantity(scalarText(allocatable[resource])).value_or(0);
        if (room <= 0)
            continue;
        PageFact fact{.value = {PageSpan::plain(titles.value(resource, resource))},
                      .aside = Tr::tr("? of %1").arg(amountOfResource(resource, room))};
        if (pods && !pods->isPartial) {
            double requested = 0;
            for (const QJsonObject &pod : pods->objects)
                requested += resource == "pods"_L1 ? 1 : requestOfPod(pod[u"spec"], resource);
            fact.aside =
                Tr::tr("%1 of %2").arg(amountOfResource(resource, requested), amountOfResource(resource, room));
            fact.fill = requested / room;
            fact.health = requested > 0.9 * room ? Health::Waiting : Health::Unknown;
        }
        section.facts.append(fact);
    }
}

void writeNodePage(PageDraft &page)
{
    const QJsonValue info = page.status[u"nodeInfo"];
    for (const QJsonValue address : page.status[u"addresses"].toArray()) {
        if (address[u"type"].toString().endsWith("IP"_L1))
            page.summary.add(Tr::tr("Address"), address[u"address"].toString());
    }
    page.summary.add(Tr::tr("Kubelet"), info[u"kubeletVersion"].toString());
    page.summary.addPhrase(Tr::tr("System"), joined({PageSpan::plain(info[u"osImage"].toString()),
                                                     PageSpan::plain(info[u"architecture"].toString())}));
    const std::optional<double> cores = parseQuantity(scalarText(page.status[u"capacity"][u"cpu"]));
    const std::optional<double> memory = parseQuantity(scalarText(page.status[u"capacity"][u"memory"]));
    if (cores && memory)
        page.summary.add(Tr::tr("Capacity"), Tr::tr("%1 CPU, %2").arg(formatCores(*cores), formatBytes(*memory)));

    const Lookup living{.kind = ResourceKind::pods(),
                        .fieldSelector =
                            podsOnNode(page.object).fieldSelector + ",status.phase!=Succeeded,status.phase!=Failed"_L1};
    PageSection requests{.title = Tr::tr("Requested"), .aside = Tr::tr("of what pods may have")};
    addRequests(page, requests, page.find(living, requests));
    page.add(requests);

    PageSection taints{.title = Tr::tr("Taints"), .whenEmpty = Tr::tr("None.")};
    for (const QJsonValue taint : page.spec[u"taints"].toArray()) {
        QString text = taint[u"key"].toString();
        if (taint[u"value"].isString())
            text += u'=' + taint[u"value"].toString();
        taints.facts.append({.value = {PageSpan::plain(text)}, .aside = taint[u"effect"].toString()});
    }
    page.add(taints);

    PageSection pods{.title = Tr::tr("Pods"), .whenEmpty = Tr::tr("It runs no pods.")};
    if (const Found *found = page.find(living, pods))
        listPods(page, pods, found->objects);
    page.add(pods);
    page.suggest(Tr::tr("Show its pods"), {PageLink::Action::Pods});
}

} // namespace

KindDescription describeNode()
{
    return {
        .group = u"",
        .kind = u"Node",
        .judge = judgeNode,
        .meanings = meaningsForNodes(),
        .pods = podsOnNode,
        .replacesPods = Replacement::Never, // It controls the mirrors of its static pods.
        .hasEventsByName = true,            // The kubelet puts the name where the controllers put the UID.
        .page = writeNodePage,
        .likelyAction = PageLink::Action::Pods,
    };
}

} // namespace Podhatch
