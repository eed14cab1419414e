#include "core/lease/podcopy.h"

#include "core/base/shellword.h"
#include "core/base/tr.h"
#include "core/problems/podailments.h"

#include <QDateTime>
#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using ContainerRole = Pod::Container::Role;

QJsonObject withoutFields(QJsonObject object, std::initializer_list<const char16_t *> fields)
{
    for (const char16_t *field : fields)
        object.remove(QStringView(field));
    return object;
}

// The kubelet would expand $(NAME) in the value.
QJsonObject literalVariable(const QString &name, QString value)
{
    return {{u"name"_s, name}, {u"value"_s, value.replace(u'$', "$$"_L1)}};
}

// The copy has neither the original's labels nor its annotations, so a variable that reads one gets its value.
QJsonArray variablesOfCopy(const QJsonObject &container, const QJsonValue &metadata)
{
    static const QRegularExpression entry(uR"(\Ametadata\.(labels|annotations)\['(.+)'\]\z)"_s);
    QJsonArray variables;
    for (const QJsonValue variable : container[u"env"].toArray()) {
        const QRegularExpressionMatch read = entry.match(variable[u"valueFrom"][u"fieldRef"][u"fieldPath"].toString());
        variables.append(read.hasMatch() ? literalVariable(variable[u"name"].toString(),
                                                           metadata[read.captured(1)][read.captured(2)].toString())
                                         : variable.toObject());
    }
    return variables;
}

// Ports only describe, but for a host port, which the original has taken.
QJsonObject containerOfCopy(const Pod::Container &original, const QJsonValue &metadata)
{
    QJsonObject container =
        withoutFields(original.spec, {u"livenessProbe", u"readinessProbe", u"startupProbe", u"lifecycle", u"ports",
                                      u"resizePolicy", u"restartPolicyRules"});
    if (original.role != ContainerRole::Sidecar)
        container.remove(u"restartPolicy");
    container.insert(u"env", variablesOfCopy(original.spec, metadata));
    return container;
}

// Another image names another user, and mostly root.
QJsonObject securityWithOtherImage(const Pod::Container &original)
{
    constexpr int userOfDistroless = 65532;
    QJsonObject context = original.securityContext;
    if (original.mustNotBeRoot)
        context.insert(u"runAsUser", userOfDistroless);
    for (auto field = original.runsAs.begin(); field != original.runsAs.end(); ++field)
        context.insert(field.key(), field.value());
    return context;
}

QJsonObject shellOfCopy(const Pod::Container &original, const QJsonValue &metadata, const QString &image)
{
    QJsonObject container = withoutFields(containerOfCopy(original, metadata), {u"restartPolicy"});
    if (!original.spec[u"command"].toArray().isEmpty())
        container.insert(u"env", container.value(u"env").toArray()
                                     + literalVariable(u"PODHATCH_COMMAND"_s, commandLineOf(original.spec)));
    if (!image.isEmpty() && original.spec[u"image"] != image) {
        container.insert(u"image", image);
        container.insert(u"imagePullPolicy", u"IfNotPresent"_s);
        container.insert(u"securityContext", securityWithOtherImage(original));
    }
    return container;
}

// Volumes that belong to one node hold the copy there. Otherwise it only prefers that node, which may be full.
void placeCopy(QJsonObject &spec)
{
    // Rules that keep replicas apart would keep the copy from every node that has one.
    QJsonObject affinity = withoutFields(spec.value(u"affinity").toObject(), {u"podAntiAffinity"});
    const QJsonArray volumes = spec.value(u"volumes").toArray();
    const bool isHeld = std::any_of(volumes.begin(), volumes.end(), [](const QJsonValue &volume) {
        return volume[u"persistentVolumeClaim"].isObject() || volume[u"hostPath"].isObject();
    });
    if (!isHeld && spec.contains(u"nodeName")) {
        const QJsonObject isThatNode{{u"key"_s, u"metadata.name"_s},
                                     {u"operator"_s, u"In"_s},
                                     {u"values"_s, QJsonArray{spec.take(u"nodeName")}}};
        const QJsonObject wish{{u"weight"_s, 100},
                               {u"preference"_s, QJsonObject{{u"matchFields"_s, QJsonArray{isThatNode}}}}};
        const QString preferred = u"preferredDuringSchedulingIgnoredDuringExecution"_s;
        QJsonObject nodes = affinity.value(u"nodeAffinity").toObject();
        nodes.insert(preferred, nodes.value(preferred).toArray() + wish);
        affinity.insert(u"nodeAffinity", nodes);
    }
    spec.insert(u"affinity", affinity);
}

// To apply fsGroup, the kubelet would change the mode of every file on a claim, under the running original.
void spareVolumeModes(QJsonObject &spec)
{
    QJsonObject context = spec.value(u"securityContext").toObject();
    if (!context.contains(u"fsGroup"))
        return;
    context.insert(u"fsGroupChangePolicy", u"OnRootMismatch"_s);
    spec.insert(u"securityContext", context);
}

// Kubernetes puts a variable's value in place of $(NAME) if there is one, and turns $$ into $.
QString argumentForShell(const QString &argument, const QSet<QString> &declared)
{
    static const QRegularExpression reference(uR"(\$\$|\$\(([A-Za-z_][A-Za-z0-9_]*)\))"_s);
    QString word;
    QString text;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : reference.globalMatch(argument)) {
        text += QStringView(argument).sliced(end, match.capturedStart() - end);
        end = match.capturedEnd();
        const QString name = match.captured(1);
        if (name.isEmpty()) {
            text += u'$';
        } else if (!declared.contains(name) && name != name.toUpper()) {
            text += match.captured(); // A script's own $(date).
        } else {
            if (!text.isEmpty())
                word += shellWord(std::exchange(text, {}));
            // One that is not declared may still come from a whole ConfigMap or Secret.
            word += (declared.contains(name) ? uR"("$%1")"_s : uR"sh("${%1-\$(%1)}")sh"_s).arg(name);
        }
    }
    text += QStringView(argument).sliced(end);
    if (!text.isEmpty() || word.isEmpty())
        word += shellWord(text);
    return word;
}

} // namespace

QString containerToDebug(const Pod &pod)
{
    QString restarted;
    qint64 latest = QDateTime::currentSecsSinceEpoch() - restartsMatterFor;
    for (const Pod::Container &container : pod.everyContainer) {
        const bool hasSucceeded = container.status[u"state"][u"terminated"][u"exitCode"] == 0;
        if (container.role == ContainerRole::Ephemeral
            || (hasSucceeded && (container.role == ContainerRole::Init || container.restarts() == 0)))
            continue;
        if (container.hasFailed)
            return container.name;
        // Between two crashes, it runs.
        if (const qint64 ended = secondsAt(container.status[u"lastState"][u"terminated"][u"finishedAt"]);
            ended > latest) {
            latest = ended;
            restarted = container.name;
        }
    }
    return restarted.isEmpty() ? pod.defaultContainer : restarted;
}

QList<Pod::Container> companionsOf(const Pod &pod, const QString &container)
{
    QList<Pod::Container> companions;
    for (const Pod::Container &each : pod.everyContainer) {
        if (each.name == container && each.role != ContainerRole::Ordinary)
            break;
        if (each.name != container && each.role != ContainerRole::Ephemeral)
            companions.append(each);
    }
    return companions;
}

QString commandLineOf(const QJsonObject &container)
{
    QSet<QString> declared;
    for (const QJsonValue variable : container[u"env"].toArray())
        declared.insert(variable[u"name"].toString());
    QStringList words;
    for (const QString &field : {u"command"_s, u"args"_s}) {
        for (const QJsonValue argument : container[field].toArray())
            words.append(argumentForShell(argument.toString(), declared));
    }
    return words.join(u' ');
}

HelperPod copyOfPod(const QJsonObject &json, const Pod::Container &container, const QString &image)
{
    const Pod pod = Pod::fromJson(json);
    const QJsonValue metadata = json[u"metadata"];
    QJsonArray initContainers;
    QJsonArray containers{shellOfCopy(container, metadata, image)};
    for (const Pod::Container &each : companionsOf(pod, container.name))
        (each.role == ContainerRole::Ordinary ? containers : initContainers).append(containerOfCopy(each, metadata));

    // With the original's priority, the copy could push other pods out. Admission works out the overhead anew.
    // On the node's network, it would take the original's ports and traffic.
    QJsonObject spec =
        withoutFields(json[u"spec"].toObject(),
                      {u"ephemeralContainers", u"readinessGates", u"schedulingGates", u"priority", u"priorityClassName",
                       u"preemptionPolicy", u"overhead", u"topologySpreadConstraints", u"hostNetwork"});
    spec.insert(u"initContainers", initContainers);
    spec.insert(u"containers", containers);
    placeCopy(spec);
    spareVolumeModes(spec);
    return {.namespaceName = pod.namespaceName,
            .purpose = u"copy"_s,
            .about = pod.name,
            .spec = spec,
            .container = container.name,
            .policyAdvice = Tr::tr("The copy asks for no more than the original has, so the level has been raised "
                                   "since, or the original was exempt. Ask the cluster's administrator.")};
}

} // namespace Podhatch
