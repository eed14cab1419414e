#include "core/kinds/page/podsections.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/kinds/pod.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Health healthOfPod(const QJsonObject &pod)
{
    return KindDescription::of(ResourceKind::pods()).verdictOn(pod).health;
}

QString stateWordOf(const QJsonObject &json)
{
    const Pod pod = Pod::fromJson(json);
    if (pod.isLeaving)
        return Tr::tr("Terminating");
    if (pod.phase == "Succeeded"_L1)
        return Tr::tr("Completed");
    if (pod.isReady)
        return Tr::tr("Ready");
    for (const Pod::Container &container : pod.everyContainer) {
        if (container.hasFailed && container.status[u"state"][u"terminated"][u"exitCode"] != 0)
            return container.state;
    }
    return pod.phase == "Running"_L1 ? Tr::tr("Not ready") : json[u"status"][u"reason"].toString(pod.phase);
}

// Whether `value` holds, at any depth, one of the fields by which a pod names such an object.
bool refersTo(const QJsonValue &value, const QStringList &fields, const QString &name)
{
    for (const QJsonValue item : value.toArray()) {
        if (refersTo(item, fields, name))
            return true;
    }
    const QJsonObject object = value.toObject();
    for (auto field = object.begin(); field != object.end(); ++field) {
        const QJsonValue inner = field.value();
        if (fields.contains(field.key()) && (inner == name || inner[u"name"] == name))
            return true;
        if (refersTo(inner, fields, name))
            return true;
    }
    return false;
}

// How a pod uses the page's object, or nothing.
QString useBy(const PageDraft &page, const QJsonValue &podSpec)
{
    const QString kind = page.object[u"kind"].toString();
    if (kind == "ServiceAccount"_L1)
        return podSpec[u"serviceAccountName"].toString(u"default"_s) == page.name ? Tr::tr("runs as it") : QString();
    static const QHash<QString, QStringList> fieldsOfKinds{
        {u"ConfigMap"_s, {u"configMap"_s, u"configMapRef"_s, u"configMapKeyRef"_s}},
        {u"Secret"_s, {u"secret"_s, u"secretName"_s, u"secretRef"_s, u"secretKeyRef"_s, u"nodePublishSecretRef"_s}},
        {u"PersistentVolumeClaim"_s, {u"claimName"_s}},
    };
    const QStringList fields = fieldsOfKinds.value(kind);
    QStringList uses;
    if (refersTo(podSpec[u"volumes"], fields, page.name))
        uses << Tr::tr("volume");
    for (const char16_t *list : {u"containers", u"initContainers", u"ephemeralContainers"}) {
        for (const QJsonValue container : podSpec[QStringView(list)].toArray()) {
            if (refersTo(container[u"env"], fields, page.name) || refersTo(container[u"envFrom"], fields, page.name))
                uses << Tr::tr("variables");
        }
    }
    if (kind == "Secret"_L1 && refersTo(podSpec[u"imagePullSecrets"], {u"name"_s}, page.name))
        uses << Tr::tr("image pulls");
    uses.removeDuplicates();
    return uses.join(", "_L1);
}

// A pod's ephemeral volume and a StatefulSet's template do not name their claims. The claims are named after them.
bool makesClaim(const QJsonObject &user, const QString &claim)
{
    const QJsonValue spec = user[u"spec"];
    for (const QJsonValue volume : spec[u"volumes"].toArray()) {
        if (volume[u"ephemeral"].isObject() && claim == u"%1-%2"_s.arg(nameOf(user), volume[u"name"].toString()))
            return true;
    }
    bool isNumbered = false;
    claim.section(u'-', -1).toInt(&isNumbered);
    for (const QJsonValue pattern : spec[u"volumeClaimTemplates"].toArray()) {
        if (isNumbered && claim.section(u'-', 0, -2) == u"%1-%2"_s.arg(nameOf(pattern.toObject()), nameOf(user)))
            return true;
    }
    return false;
}

// Those whose own controller is the page's object, or is controlled by it.
QList<QJsonObject> ownedAmong(PageDraft &page, QList<QJsonObject> pods, const PodSelection &selection,
                              PageSection &section)
{
    QStringList owners{page.uid};
    if (selection.between) {
        const Found *between = page.find({.kind = *selection.between,
                                          .namespaceName = page.namespaceName,
                                          .labelSelector = selection.labelSelector,
                                          .form = Lookup::Form::Metadata},
                                         section);
        if (!between) // The labels are the best that there is, and the section says what is not known.
            return section.gaps.isLoading ? QList<QJsonObject>() : pods;
        for (const QJsonObject &each : between->objects) {
            if (isOwnedBy(each, page.uid))
                owners.append(each[u"metadata"][u"uid"].toString());
        }
    }
    pods.removeIf([&owners](const QJsonObject &pod) {
        return std::ranges::none_of(owners, [&pod](const QString &uid) { return isOwnedBy(pod, uid); });
    });
    return pods;
}

} // namespace

bool isReadyPod(const QJsonObject &pod)
{
    if (pod[u"metadata"][u"deletionTimestamp"].isString())
        return false;
    for (const QJsonValue condition : pod[u"status"][u"conditions"].toArray()) {
        if (condition[u"type"] == "Ready"_L1)
            return condition[u"status"] == "True"_L1;
    }
    return false;
}

PageFact podFact(const PageDraft &page, const QJsonObject &pod)
{
    return {.value = {page.linkTo(ResourceKind::pods(), pod)}, .health = healthOfPod(pod), .aside = stateWordOf(pod)};
}

void listPods(PageDraft &page, PageSection &section, QList<QJsonObject> pods)
{
    if (!pods.isEmpty())
        section.aside = Tr::tr("%L1 of %L2 ready").arg(std::ranges::count_if(pods, isReadyPod)).arg(pods.size());
    std::stable_partition(pods.begin(), pods.end(),
                          [](const QJsonObject &pod) { return isUnhealthy(healthOfPod(pod)); });
    // Those beyond the limit are only counted.
    for (qsizetype index = 0; index < pods.size(); ++index)
        section.facts.append(index < ObjectReport::mostFacts ? podFact(page, pods[index]) : PageFact());
    page.shorten(section, 8);
}

void followUnwellPods(PageDraft &page, const QList<QJsonObject> &pods)
{
    const auto unwell =
        std::ranges::find_if(pods, [](const QJsonObject &pod) { return isUnhealthy(healthOfPod(pod)); });
    if (unwell == pods.end() || page.report.troubles.isEmpty())
        return;
    page.suggest(Tr::tr("Go to a pod that is not ready"), *page.linkTo(ResourceKind::pods(), *unwell).link);
    page.troubledParts.append(*unwell);
}

void addOwnPods(PageDraft &page)
{
    const PodSelection selection =
        KindDescription::forVersion(page.object[u"apiVersion"].toString(), page.object[u"kind"].toString())
            .pods(page.object);
    if (selection.labelSelector.isEmpty())
        return;
    PageSection section{.title = Tr::tr("Pods"), .whenEmpty = Tr::tr("It has no pods.")};
    const Found *found = page.find(
        {.kind = ResourceKind::pods(), .namespaceName = page.namespaceName, .labelSelector = selection.labelSelector},
        section);
    const QList<QJsonObject> pods = ownedAmong(page, found ? found->objects : QList<QJsonObject>(), selection, section);
    page.report.ownPods = ObjectReport::OwnPods{selection.labelSelector, pods, section.gaps.isEmpty()};
    listPods(page, section, pods);
    followUnwellPods(page, pods);
    if (!pods.isEmpty())
        page.suggest(Tr::tr("Read the logs"), {PageLink::Action::Logs});
    page.add(section);
}

PageSection usersSection(PageDraft &page)
{
    PageSection section{.title = Tr::tr("Used by"),
                        .whenEmpty = Tr::tr("No pod or workload in this namespace refers to it.")};
    for (const char16_t *name : {u"Deployment", u"StatefulSet", u"DaemonSet", u"CronJob", u"Job", u"Pod"}) {
        const Lookup lookup = page.nearby(name);
        const Found *found = page.find(lookup, section);
        for (const QJsonObject &user : found ? found->objects : QList<QJsonObject>()) {
            QJsonValue spec = user[u"spec"];
            for (const QStringView inner : {QStringView(u"jobTemplate"), QStringView(u"template")})
                spec = spec[inner].isObject() ? spec[inner][u"spec"] : spec;
            const bool isItsMaker = page.object[u"kind"] == "PersistentVolumeClaim"_L1 && makesClaim(user, page.name);
            const QString use = isItsMaker ? Tr::tr("claim template") : useBy(page, spec);
            if (use.isEmpty())
                continue;
            PageSpan link = page.linkTo(lookup.kind, user);
            link.text = lookup.kind.word() + u'/' + link.text;
            section.facts.append({.value = {link}, .aside = use});
        }
    }
    return section;
}

} // namespace Podhatch
