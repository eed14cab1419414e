#include "core/kinds/builtin/podpage.h"

#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/pod.h"
#include "core/kinds/podtrouble.h"

#include <QDateTime>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Action = PageLink::Action;

QString amountsText(const QJsonObject &amounts)
{
    QStringList pairs;
    for (auto entry = amounts.begin(); entry != amounts.end(); ++entry)
        pairs.append(entry.key() + u' ' + scalarText(entry.value()));
    return pairs.join(", "_L1);
}

// "from configMap settings", as a link where it names an object.
PageSpan originSpan(const PageDraft &page, const QString &type, const QString &name)
{
    static const QHash<QString, QString> kinds{{u"configMap"_s, u"ConfigMap"_s},
                                               {u"secret"_s, u"Secret"_s},
                                               {u"persistentVolumeClaim"_s, u"PersistentVolumeClaim"_s}};
    PageSpan span = kinds.contains(type) ? page.linkTo(kinds.value(type), name) : PageSpan::quiet({});
    span.text = Tr::tr("from %1 %2").arg(type == "persistentVolumeClaim"_L1 ? Tr::tr("claim") : type, name).trimmed();
    return span;
}

// Its type, and the name of what it holds.
std::pair<QString, QString> originOfVolume(const QJsonArray &volumes, const QString &name)
{
    for (const auto &entry : volumes) {
        QJsonObject volume = entry.toObject();
        if (volume.take(u"name") != name || volume.isEmpty())
            continue;
        const QJsonValue source = volume.constBegin().value();
        for (const char16_t *key : {u"name", u"secretName", u"claimName", u"path"}) {
            if (source[QStringView(key)].isString())
                return {volume.constBegin().key(), source[QStringView(key)].toString()};
        }
        return {volume.constBegin().key(), {}};
    }
    return {name, {}};
}

void addMounts(const PageDraft &page, PageSection &card, const Pod::Container &container)
{
    const QJsonArray volumes = page.spec[u"volumes"].toArray();
    for (const QJsonValue mount : container.spec[u"volumeMounts"].toArray()) {
        if (card.facts.size() > ObjectReport::mostFacts)
            return;
        const auto [type, name] = originOfVolume(volumes, mount[u"name"].toString());
        const QString path = mount[u"mountPath"].toString();
        // One key of a ConfigMap or a Secret is mounted as a file.
        const bool isFile = mount[u"subPath"].isString() && (type == "configMap"_L1 || type == "secret"_L1);
        QString folder = isFile ? path.section(u'/', 0, -2) : path;
        if (!folder.startsWith(u'/'))
            folder.prepend(u'/');
        Phrase value{container.isRunning() ? PageSpan::linked(path, {Action::Files, folder, container.name})
                                           : PageSpan::plain(path),
                     PageSpan::quiet(u" · "_s), originSpan(page, type, name)};
        if (mount[u"readOnly"].toBool())
            value << PageSpan::quiet(Tr::tr(", read-only"));
        card.addPhrase(Tr::tr("Mount"), value);
    }
}

// It says where a value comes from, and never fetches it.
PageSpan sourceOfVariable(const PageDraft &page, const QJsonValue &variable)
{
    const QJsonValue from = variable[u"valueFrom"];
    if (!from.isObject())
        return PageSpan::quiet(u"= "_s + variable[u"value"].toString());
    for (const QString &type : {u"configMap"_s, u"secret"_s}) {
        if (const QJsonValue key = from[QString(type + "KeyRef"_L1)]; key.isObject()) {
            PageSpan span = originSpan(page, type, key[u"name"].toString());
            span.text = Tr::tr("%1, key %2").arg(span.text, key[u"key"].toString());
            return span;
        }
    }
    const QString field = from[u"fieldRef"][u"fieldPath"].toString(from[u"resourceFieldRef"][u"resource"].toString());
    return PageSpan::quiet(Tr::tr("from %1").arg(field.isEmpty() ? from.toObject().keys().value(0) : field));
}

void addVariables(const PageDraft &page, PageSection &card, const Pod::Container &container)
{
    const QJsonArray variables = container.spec[u"env"].toArray();
    for (const QString &type : {u"configMap"_s, u"secret"_s}) {
        QStringList names;
        for (const QJsonValue source : container.spec[u"envFrom"].toArray())
            names.append(source[QString(type + "Ref"_L1)][u"name"].toString());
        for (const QJsonValue variable : variables)
            names.append(variable[u"valueFrom"][QString(type + "KeyRef"_L1)][u"name"].toString());
        names.removeAll(QString());
        names.removeDuplicates();
        for (const QString &name : names.mid(0, ObjectReport::mostFacts))
            card.addPhrase(Tr::tr("Variables"), {originSpan(page, type, name)});
    }
    if (variables.isEmpty())
        return;
    // They are many, and people put passwords there too.
    const QString fold = "variables/"_L1 + container.name;
    const QString text = page.isOpen(fold) ? Tr::tr("Hide %L1") : Tr::tr("Show %L1");
    card.addPhrase(Tr::tr("Variables"), {PageSpan::linked(text.arg(variables.size()), {Action::Toggle, fold})});
    for (const QJsonValue variable : page.isOpen(fold) ? variables : QJsonArray())
        card.facts.append(
            {.value = {PageSpan::plain(variable[u"name"].toString() + u' '), sourceOfVariable(page, variable)},
             .depth = 1});
}

void addPortsAndProbes(PageSection &card, const Pod::Container &container)
{
    for (const QJsonValue port : container.spec[u"ports"].toArray()) {
        const QString number = scalarText(port[u"containerPort"]);
        const QString protocol = port[u"protocol"].toString(u"TCP"_s);
        const bool isTcp = protocol == "TCP"_L1;
        const QString text =
            u"%1 %2"_s.arg(isTcp ? number : QString(number + u'/' + protocol), port[u"name"].toString());
        const PageSpan forward = PageSpan::linked(Tr::tr("Forward"), {Action::Forward, number});
        card.addPhrase(Tr::tr("Port"), joined({PageSpan::plain(text.trimmed()),
                                               isTcp && container.isRunning() ? forward : PageSpan()}));
    }
    for (const auto &[field, label] :
         {std::pair(u"startupProbe"_s, Tr::tr("Startup")), std::pair(u"readinessProbe"_s, Tr::tr("Readiness")),
          std::pair(u"livenessProbe"_s, Tr::tr("Liveness"))}) {
        if (const QJsonValue probe = container.spec[field]; probe.isObject())
            card.addPhrase(label, {PageSpan::plain(probeText(probe)),
                                   PageSpan::quiet(Tr::tr(", every %1s").arg(probe[u"periodSeconds"].toInt(10)))});
    }
}

Health healthOfContainer(const Pod::Container &container, bool isServing)
{
    if (container.isRunning())
        return isServing ? Health::Good : Health::Waiting;
    if (container.status[u"state"][u"terminated"][u"exitCode"] == 0)
        return Health::Done;
    return container.hasFailed ? Health::Bad : Health::Waiting;
}

QString describeContainerState(const Pod::Container &container, bool isServing)
{
    if (!container.isRunning())
        return container.state;
    return isServing ? Tr::tr("up %1").arg(ageOf(container.status[u"state"][u"running"][u"startedAt"]))
                     : Tr::tr("not ready");
}

PageSection containerCard(const PageDraft &page, const Pod::Container &container)
{
    const QStringList roles{Tr::tr("Container %1"), Tr::tr("Init container %1"), Tr::tr("Sidecar %1"),
                            Tr::tr("Ephemeral container %1")};
    const bool isServing = container.status[u"ready"].toBool() || container.role == Pod::Container::Role::Ephemeral;
    PageSection card{.title = roles.at(int(container.role)).arg(container.name),
                     .health = healthOfContainer(container, isServing),
                     .aside = describeContainerState(container, isServing),
                     .isCard = true};
    const auto offer = [&container](const QString &text, Action action) {
        return PageSpan::linked(text, {action, {}, container.name});
    };
    Phrase offers{offer(Tr::tr("Log"), Action::Logs)};
    if (container.restarts() > 0)
        offers << offer(Tr::tr("Previous log"), Action::PreviousLogs);
    if (container.isRunning())
        offers << offer(Tr::tr("Shell"), Action::Shell) << offer(Tr::tr("Files"), Action::Files);
    card.facts.append({.value = joined(offers), .id = u"offers"_s});

    card.add(Tr::tr("Image"), container.spec[u"image"].toString());
    if (const QJsonValue ended = container.status[u"state"][u"terminated"]; ended.isObject())
        card.add(Tr::tr("Ended"), describeTermination(ended));
    else if (const QJsonValue last = container.status[u"lastState"][u"terminated"]; last.isObject())
        card.add(Tr::tr("Last exit"), describeTermination(last));
    if (container.restarts() > 0)
        card.add(Tr::tr("Restarts"), QString::number(container.restarts()));
    addPortsAndProbes(card, container);
    card.add(Tr::tr("Requests"), amountsText(container.spec[u"resources"][u"requests"].toObject()));
    card.add(Tr::tr("Limits"), amountsText(container.spec[u"resources"][u"limits"].toObject()));
    addMounts(page, card, container);
    addVariables(page, card, container);
    return card;
}

// A container that was killed for its memory matters for a while, even though it runs again.
void explainContainer(PageDraft &page, const Pod::Container &container)
{
    const QJsonValue current = container.status[u"state"][u"terminated"];
    const QJsonValue ended = current.isObject() ? current : container.status[u"lastState"][u"terminated"];
    const QDateTime endedAt = QDateTime::fromString(ended[u"finishedAt"].toString(), Qt::ISODate);
    const bool isRecent = endedAt.isValid() && endedAt.secsTo(QDateTime::currentDateTimeUtc()) < 3600;
    const bool isOutOfMemory = ended[u"reason"] == "OOMKilled"_L1 && (isRecent || !container.isRunning());
    const bool isFailing = healthOfContainer(container, true) == Health::Bad;
    if (isOutOfMemory && page.report.troubles.isEmpty())
        page.complain(Health::Waiting, {},
                      Tr::tr("The container \"%1\" was killed for lack of memory %2.")
                          .arg(container.name, agoText(ended[u"finishedAt"])));
    if (page.report.troubles.isEmpty() || !page.report.steps.isEmpty() || (!isFailing && !isOutOfMemory))
        return;

    QString headline = container.state;
    if (isOutOfMemory)
        headline = Tr::tr("Out of memory");
    else if (ended.isObject())
        headline = container.restarts() > 0 ? Tr::tr("It keeps stopping") : Tr::tr("It has stopped");
    else if (container.state.contains("Image"_L1))
        headline = Tr::tr("Its image cannot be pulled");
    if (isOutOfMemory && container.restarts() > 0)
        headline = Tr::tr("%1 · restarts: %L2").arg(headline).arg(container.restarts());
    page.report.headline = headline;

    if (container.isRunning())
        page.suggest(Tr::tr("Log before the last kill"), {Action::PreviousLogs, {}, container.name});
    else if (ended.isObject())
        page.suggest(Tr::tr("Read the log of %1").arg(container.name), {Action::Logs, {}, container.name});
    if (isFailing && ended.isObject())
        page.suggest(Tr::tr("Debug in a copy"), {Action::DebugCopy, {}, container.name});
    // A change belongs in the workload, since a pod's own fields are mostly fixed.
    const std::optional<PageLink> &owner = page.report.owner.link;
    page.suggest(isOutOfMemory ? Tr::tr("Edit the limit") : Tr::tr("Edit the YAML"),
                 {.action = Action::Yaml, .object = owner ? owner->object : std::nullopt});
}

} // namespace

void writePodPage(PageDraft &page)
{
    const Pod pod = Pod::fromJson(page.object);
    page.summary.add(Tr::tr("Phase"), pod.phase);
    page.summary.addPhrase(Tr::tr("Node"), {page.linkTo(u"Node", page.spec[u"nodeName"].toString())});
    page.summary.add(Tr::tr("Address"), page.status[u"podIP"].toString());
    page.summary.addPhrase(Tr::tr("Runs as"),
                           {page.linkTo(u"ServiceAccount", page.spec[u"serviceAccountName"].toString())});
    if (page.report.health == Health::Waiting)
        page.report.headline = pod.isLeaving ? Tr::tr("Terminating") : Tr::tr("Not ready");
    for (const Pod::Container &container : pod.everyContainer.mid(0, ObjectReport::mostFacts)) {
        page.add(containerCard(page, container));
        if (container.role != Pod::Container::Role::Ephemeral)
            explainContainer(page, container);
    }
    const auto runs = [](const Pod::Container &container) { return container.isRunning(); };
    if (page.spec[u"nodeName"].toString().isEmpty()) // It has no log yet.
        page.report.likelyAction = Action::Yaml;
    else if (std::ranges::none_of(pod.everyContainer, runs))
        page.report.likelyAction = Action::Logs;
    else if (page.report.steps.isEmpty())
        page.suggest(Tr::tr("Read the logs"), {Action::Logs});
}

} // namespace Podhatch
