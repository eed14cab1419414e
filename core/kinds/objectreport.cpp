#include "core/kinds/objectreport.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/observed.h"
#include "core/kinds/pod.h"
#include "core/resources/podsof.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Section = ObjectReport::Section;
constexpr qsizetype mostFacts = 100;   // In a section. The YAML has them all.
constexpr qsizetype mostText = 60'000; // In all sections together.

void addFact(Section &section, const QString &label, const QString &value, Health health = Health::Unknown)
{
    if (!value.isEmpty() && section.facts.size() < mostFacts)
        section.facts.append({printable(bounded(label, 100)), printable(bounded(value, 600)), health});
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
        section.facts[index].source = ObjectRef{{}, {{}, u"v1"_s, kind.toLower() + u's', kind}, {}, origin.name};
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
    const QJsonValue state = container.status[u"state"];
    if (container.isRunning()) {
        const QString age = ageOf(state[u"running"][u"startedAt"]);
        return isServing ? Tr::tr("running for %1").arg(age) : Tr::tr("running for %1, not ready").arg(age);
    }
    if (state[u"terminated"].isObject())
        return describeTermination(state[u"terminated"]);
    return container.state;
}

Section containerSection(const Pod::Container &container, const QJsonArray &volumes)
{
    const QStringList roles{Tr::tr("Container %1"), Tr::tr("Init container %1"), Tr::tr("Sidecar %1"),
                            Tr::tr("Ephemeral container %1")};
    const bool isServing = container.status[u"ready"].toBool() || container.role == Pod::Container::Role::Ephemeral;
    Section section{roles.at(int(container.role)).arg(printable(container.name)),
                    {},
                    healthOfContainer(container, isServing),
                    container.name,
                    container.isRunning(),
                    container.restarts() > 0};
    addFact(section, Tr::tr("State"), describeContainerState(container, isServing));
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

Section conditionSection(const QList<Condition> &conditions, Health whole)
{
    Section section{Tr::tr("Conditions")};
    for (const Condition &condition : conditions) {
        // What has finished is not expected to be ready.
        const Health health = whole == Health::Done && isUnhealthy(condition.health) ? Health::Done : condition.health;
        QString text = condition.type;
        if (health != Health::Good || !condition.isTrue())
            text += ": "_L1 + condition.status;
        if (health != Health::Good && !condition.reason.isEmpty())
            text += u" (%1)"_s.arg(condition.reason);
        addFact(section, {}, condition.isStale ? Tr::tr("%1, before the latest change").arg(text) : text, health);
    }
    return section;
}

QStringList troublesOf(const Verdict &verdict, const QList<Condition> &conditions)
{
    QStringList troubles{verdict.reason};
    for (const Condition &condition : conditions) {
        if (isUnhealthy(condition.health))
            troubles.append(verdictFrom(condition).reason);
    }
    troubles.removeAll(QString());
    troubles.removeDuplicates();
    troubles = troubles.mid(0, 10);
    for (QString &trouble : troubles)
        trouble = printable(bounded(trouble, 800));
    return troubles;
}

void dropExcess(QList<Section> &sections)
{
    qsizetype size = 0;
    for (Section &section : sections) {
        section.facts.removeIf(
            [&size](const ObjectReport::Fact &fact) { return (size += 60 + fact.value.size()) > mostText; });
    }
    if (size > mostText)
        sections.append({{}, {{{}, Tr::tr("There is more in the YAML.")}}});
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
    const KindRule *rule = KindRule::forVersion(object[u"apiVersion"].toString(), object[u"kind"].toString());
    const Verdict verdict = rule ? rule->verdictOn(object) : Verdict();
    const QList<Condition> conditions = (rule ? *rule : KindRule()).conditionsOf(object);
    ObjectReport report{verdict.health, {}, {summarySection(object)}};
    if (isUnhealthy(verdict.health))
        report.troubles = troublesOf(verdict, conditions);
    else
        addFact(report.sections.first(), Tr::tr("State"), verdict.reason);
    if (object[u"kind"] == "Pod"_L1 && object[u"apiVersion"] == "v1"_L1) {
        report.troubles = whyNotReady(object).mid(0, 10);
        for (const Pod::Container &container : Pod::fromJson(object).everyContainer.mid(0, mostFacts))
            report.sections.append(containerSection(container, object[u"spec"][u"volumes"].toArray()));
    }
    Section labels{Tr::tr("Labels")};
    const QJsonObject stored = object[u"metadata"][u"labels"].toObject();
    for (auto label = stored.begin(); label != stored.end(); ++label)
        addFact(labels, {}, label.key() + u'=' + label.value().toString());
    report.sections << conditionSection(conditions, verdict.health) << labels;
    dropExcess(report.sections);
    report.sections.removeIf([](const Section &section) { return section.facts.isEmpty(); });
    return report;
}

} // namespace Podhatch
