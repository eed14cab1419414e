#include "core/kinds/builtin/podpage.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/pod.h"
#include "core/kinds/podtrouble.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString pairsText(const QJsonObject &map, QChar between)
{
    QStringList pairs;
    for (auto entry = map.begin(); entry != map.end(); ++entry)
        pairs.append(entry.key() + between + entry.value().toVariant().toString());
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

void addFactFrom(ObjectReport::Section &section, const QString &label, const QString &value, const Origin &origin)
{
    const qsizetype index = section.facts.size();
    section.add(label, value);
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

ObjectReport::Section containerSection(const Pod::Container &container, const QJsonArray &volumes)
{
    const QStringList roles{Tr::tr("Container %1"), Tr::tr("Init container %1"), Tr::tr("Sidecar %1"),
                            Tr::tr("Ephemeral container %1")};
    const bool isServing = container.status[u"ready"].toBool() || container.role == Pod::Container::Role::Ephemeral;
    ObjectReport::Section section{roles.at(int(container.role)).arg(printable(container.name)),
                                  {},
                                  healthOfContainer(container, isServing),
                                  container.name,
                                  container.isRunning(),
                                  container.restarts() > 0};
    section.add(Tr::tr("State"), describeContainerState(container, isServing));
    if (container.restarts() > 0)
        section.add(Tr::tr("Restarts"), QString::number(container.restarts()));
    if (const QJsonValue last = container.status[u"lastState"][u"terminated"]; last.isObject())
        section.add(Tr::tr("Last ended"), describeTermination(last));
    section.add(Tr::tr("Image"), container.spec[u"image"].toString());
    for (const QJsonValue port : container.spec[u"ports"].toArray())
        section.add(Tr::tr("Port"), u"%1/%2 %3"_s
                                        .arg(port[u"containerPort"].toVariant().toString(),
                                             port[u"protocol"].toString(), port[u"name"].toString())
                                        .trimmed());
    section.add(Tr::tr("Requests"), pairsText(container.spec[u"resources"][u"requests"].toObject(), u' '));
    section.add(Tr::tr("Limits"), pairsText(container.spec[u"resources"][u"limits"].toObject(), u' '));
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

} // namespace

QList<ObjectReport::Section> containerSections(const QJsonObject &pod)
{
    QList<ObjectReport::Section> sections;
    for (const Pod::Container &container : Pod::fromJson(pod).everyContainer.mid(0, ObjectReport::mostFacts))
        sections.append(containerSection(container, pod[u"spec"][u"volumes"].toArray()));
    return sections;
}

} // namespace Podhatch
