#include "core/api/objectreport.h"

#include "core/api/pod.h"
#include "core/api/podsof.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Section = ObjectReport::Section;
constexpr qsizetype mostFacts = 100; // In a section. The YAML has them all.

void addFact(Section &section, const QString &label, const QString &value, Health health = Health::Unknown)
{
    if (!value.isEmpty() && section.facts.size() < mostFacts)
        section.facts.append({printable(label.left(100)), printable(value.left(600)), health});
}

QString scalarText(const QJsonValue &value)
{
    return value.toVariant().toString();
}

QString pairsText(const QJsonObject &map, QChar between)
{
    QStringList pairs;
    for (auto entry = map.begin(); entry != map.end(); ++entry)
        pairs.append(entry.key() + between + scalarText(entry.value()));
    return pairs.join(", "_L1);
}

// Where a file or a variable comes from.
struct Origin
{
    QString text() const { return (type + u' ' + name).trimmed(); } // "configMap settings"

    QString type;
    QString name;
};

Origin originOfVolume(const QJsonArray &volumes, const QString &name)
{
    for (const auto &entry : volumes) {
        QJsonObject volume = entry.toObject();
        if (volume.take(u"name") != name || volume.isEmpty())
            continue;
        const QJsonValue source = volume.constBegin().value();
        for (const QStringView key :
             {QStringView(u"name"), QStringView(u"secretName"), QStringView(u"claimName"), QStringView(u"path")}) {
            if (source[key].isString())
                return {volume.constBegin().key(), source[key].toString()};
        }
        return {volume.constBegin().key(), {}};
    }
    return {{}, name};
}

void addFactFrom(Section &section, const QString &label, const QString &value, const Origin &origin)
{
    const qsizetype index = section.facts.size();
    addFact(section, label, value);
    if (index < section.facts.size() && (origin.type == "configMap"_L1 || origin.type == "secret"_L1)) {
        const QString kind = origin.type.first(1).toUpper() + origin.type.sliced(1);
        section.facts[index].source = ObjectRef{{{}, u"v1"_s, kind.toLower() + u's', kind}, {}, origin.name};
    }
}

Section containerSection(const Pod::Container &container, const QJsonArray &volumes)
{
    const QStringList roles{Tr::tr("Container %1"), Tr::tr("Init container %1"), Tr::tr("Sidecar %1"),
                            Tr::tr("Ephemeral container %1")};
    const QJsonValue state = container.status[u"state"];
    const bool isServing = container.status[u"ready"].toBool() || container.role == Pod::Container::Role::Ephemeral;
    Section section{roles.at(int(container.role)).arg(printable(container.name)),
                    {},
                    container.isRunning()                    ? (isServing ? Health::Good : Health::Waiting)
                    : state[u"terminated"][u"exitCode"] == 0 ? Health::Done
                    : container.hasFailed                    ? Health::Bad
                                                             : Health::Waiting,
                    container.name,
                    container.isRunning(),
                    container.restarts() > 0};
    addFact(section, Tr::tr("State"),
            container.isRunning() ? (isServing ? Tr::tr("running for %1") : Tr::tr("running for %1, not ready"))
                                        .arg(ageOf(state[u"running"][u"startedAt"]))
            : state[u"terminated"].isObject() ? describeTermination(state[u"terminated"])
                                              : container.state);
    if (container.restarts() > 0)
        addFact(section, Tr::tr("Restarts"), QString::number(container.restarts()));
    if (const QJsonValue last = container.status[u"lastState"][u"terminated"]; last.isObject())
        addFact(section, Tr::tr("Last ended"), describeTermination(last));
    addFact(section, Tr::tr("Image"), container.spec[u"image"].toString());
    for (const QJsonValue port : container.spec[u"ports"].toArray())
        addFact(section, Tr::tr("Port"),
                u"%1/%2 %3"_s
                    .arg(scalarText(port[u"containerPort"]), port[u"protocol"].toString(), port[u"name"].toString())
                    .trimmed());
    addFact(section, Tr::tr("Requests"), pairsText(container.spec[u"resources"][u"requests"].toObject(), u' '));
    addFact(section, Tr::tr("Limits"), pairsText(container.spec[u"resources"][u"limits"].toObject(), u' '));
    for (const QJsonValue mount : container.spec[u"volumeMounts"].toArray()) {
        const Origin origin = originOfVolume(volumes, mount[u"name"].toString());
        const QString form = mount[u"readOnly"].toBool() ? Tr::tr("%1 from %2, read-only") : Tr::tr("%1 from %2");
        addFactFrom(section, Tr::tr("Mount"), form.arg(mount[u"mountPath"].toString(), origin.text()), origin);
    }
    for (const QString &type : {u"configMap"_s, u"secret"_s}) {
        QStringList names;
        for (const QJsonValue source : container.spec[u"envFrom"].toArray())
            names.append(source[QString(type + "Ref"_L1)][u"name"].toString());
        for (const QJsonValue variable : container.spec[u"env"].toArray())
            names.append(variable[u"valueFrom"][QString(type + "KeyRef"_L1)][u"name"].toString());
        names.removeAll(QString());
        names.removeDuplicates();
        for (const QString &name : std::as_const(names))
            addFactFrom(section, Tr::tr("Variables"), Tr::tr("from %1 %2").arg(type, name), {type, name});
    }
    return section;
}

Section conditionSection(const QJsonArray &conditions, QStringList &troubles)
{
    Section section{Tr::tr("Conditions")};
    for (const QJsonValue condition : conditions) {
        const QString type = condition[u"type"].toString();
        const QString status = condition[u"status"].toString();
        const bool namesAFault = type.endsWith("Pressure"_L1) || type.contains("Fail"_L1)
                              || type.contains("Unavailable"_L1) || type == "DisruptionTarget"_L1
                              || type == "Degraded"_L1 || type == "Stalled"_L1;
        const QString reason = condition[u"reason"].toString();
        const bool isWell = status == (namesAFault ? "False"_L1 : "True"_L1);
        const bool isOver = reason == "PodCompleted"_L1;
        addFact(section, {},
                isWell || reason.isEmpty() ? type + (status == "True"_L1 ? QString() : ": "_L1 + status)
                                           : u"%1: %2 (%3)"_s.arg(type, status, reason),
                isWell   ? Health::Good
                : isOver ? Health::Done
                         : Health::Waiting);
        if (const QString message = condition[u"message"].toString();
            !isWell && !message.isEmpty() && troubles.size() < 10)
            troubles.append(sentence(printable(message.left(600))));
    }
    return section;
}

Section summarySection(const QJsonObject &object)
{
    const QJsonValue spec = object[u"spec"];
    const QJsonValue status = object[u"status"];
    Section section;
    addFact(section, Tr::tr("Namespace"), object[u"metadata"][u"namespace"].toString());
    addFact(section, Tr::tr("Age"), ageOf(object[u"metadata"][u"creationTimestamp"]));
    addFact(section, Tr::tr("Phase"), status[u"phase"].toString());
    addFact(section, Tr::tr("Node"), spec[u"nodeName"].toString());
    addFact(section, Tr::tr("Address"), status[u"podIP"].toString(spec[u"clusterIP"].toString()));
    if (spec[u"replicas"].isDouble())
        addFact(section, Tr::tr("Replicas"),
                Tr::tr("%1 of %2 ready").arg(status[u"readyReplicas"].toInt()).arg(spec[u"replicas"].toInt()));
    addFact(section, Tr::tr("Selector"), selectorText(spec[u"selector"].toObject()));
    for (const QJsonValue container : spec[u"template"][u"spec"][u"containers"].toArray())
        addFact(section, Tr::tr("Image"), container[u"image"].toString());
    for (const QJsonValue port : spec[u"ports"].toArray())
        addFact(
            section, Tr::tr("Port"),
            u"%1 → %2 %3"_s.arg(scalarText(port[u"port"]), scalarText(port[u"targetPort"]), port[u"name"].toString())
                .trimmed());
    addFact(section, Tr::tr("Keys"), object[u"data"].toObject().keys().join(", "_L1));
    addFact(section, Tr::tr("Message"), object[u"message"].toString());
    return section;
}

} // namespace

ObjectReport ObjectReport::of(const QJsonObject &object)
{
    ObjectReport report{{}, {summarySection(object)}};
    const Section conditions = conditionSection(object[u"status"][u"conditions"].toArray(), report.troubles);
    if (object[u"kind"] == "Pod"_L1 && object[u"apiVersion"] == "v1"_L1) {
        report.troubles = whyNotReady(object).mid(0, 10);
        for (const Pod::Container &container : Pod::fromJson(object).everyContainer.mid(0, mostFacts))
            report.sections.append(containerSection(container, object[u"spec"][u"volumes"].toArray()));
    }
    Section labels{Tr::tr("Labels")};
    const QJsonObject stored = object[u"metadata"][u"labels"].toObject();
    for (auto label = stored.begin(); label != stored.end(); ++label)
        addFact(labels, {}, label.key() + u'=' + label.value().toString());
    report.sections << conditions << labels;
    report.sections.removeIf([](const Section &section) { return section.facts.isEmpty(); });
    return report;
}

} // namespace Podhatch
