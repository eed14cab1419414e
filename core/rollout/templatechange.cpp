#include "core/rollout/revisions.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/manifest.h"

#include <QJsonArray>
#include <QMap>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QLatin1String restartAnnotation("kubectl.kubernetes.io/restartedAt");

QStringList differingKeys(const QJsonObject &before, const QJsonObject &after)
{
    QStringList keys = before.keys() + after.keys();
    keys.removeDuplicates();
    keys.removeIf([&](const QString &key) { return before[key] == after[key]; });
    return keys;
}

QMap<QString, QJsonObject> byName(const QJsonValue &list)
{
    QMap<QString, QJsonObject> named;
    for (const QJsonValue item : list.toArray())
        named.insert(item[u"name"].toString(), item.toObject());
    return named;
}

QString fromTo(const QString &what, const QString &before, const QString &after)
{
    const auto shown = [](const QString &value) { return value.isEmpty() ? Tr::tr("none") : bounded(value, 60); };
    return u"%1 %2 → %3"_s.arg(what, shown(before), shown(after));
}

// "registry:5000/shop/web" and "4.1". A digest is cut to the length that registries show.
std::pair<QString, QString> repositoryAndVersion(const QString &image)
{
    const QString named = image.section(u'@', 0, 0);
    const QString digest = image.section(u'@', 1).section(u':', -1).left(12);
    const qsizetype colon = named.indexOf(u':', named.lastIndexOf(u'/') + 1);
    QStringList version{colon < 0 ? QString() : named.mid(colon + 1), digest};
    version.removeAll(QString());
    return {colon < 0 ? named : named.left(colon), version.isEmpty() ? u"latest"_s : version.join(u'@')};
}

QString changeOfImage(const QString &before, const QString &after)
{
    const auto [oldRepository, oldVersion] = repositoryAndVersion(before);
    const auto [newRepository, newVersion] = repositoryAndVersion(after);
    if (oldRepository == newRepository && oldVersion != newVersion)
        return fromTo(Tr::tr("image"), oldVersion, newVersion);
    const bool namesDiffer = oldRepository.section(u'/', -1) != newRepository.section(u'/', -1);
    return fromTo(Tr::tr("image"), namesDiffer ? before.section(u'/', -1) : before,
                  namesDiffer ? after.section(u'/', -1) : after);
}

QStringList changesOfResources(const QJsonValue &before, const QJsonValue &after)
{
    QStringList names = differingKeys(before[u"requests"].toObject(), after[u"requests"].toObject())
                      + differingKeys(before[u"limits"].toObject(), after[u"limits"].toObject());
    names.removeDuplicates();
    QStringList changes;
    for (const QString &name : std::as_const(names)) {
        const auto pairOf = [&](QStringView side) {
            return std::pair(before[side][name].toString(), after[side][name].toString());
        };
        const auto request = pairOf(u"requests");
        const auto limit = pairOf(u"limits");
        const QString word = name == "cpu"_L1 ? u"CPU"_s : name;
        if (request.first != request.second)
            changes << fromTo(word, request.first, request.second);
        if (limit.first != limit.second && limit != request)
            changes << fromTo(Tr::tr("%1 limit").arg(word), limit.first, limit.second);
    }
    return changes.isEmpty() ? QStringList{Tr::tr("resources changed")} : changes;
}

// It gives names, and no values.
QStringList changesOfNamed(const QString &what, const QMap<QString, QJsonObject> &before,
                           const QMap<QString, QJsonObject> &after, bool withChanged = true)
{
    QStringList changes;
    for (auto item = after.begin(); item != after.end(); ++item) {
        if (!before.contains(item.key()))
            changes << Tr::tr("%1 %2 added").arg(what, item.key());
        else if (withChanged && before[item.key()] != item.value())
            changes << Tr::tr("%1 %2 changed").arg(what, item.key());
    }
    for (auto item = before.begin(); item != before.end(); ++item) {
        if (!after.contains(item.key()))
            changes << Tr::tr("%1 %2 removed").arg(what, item.key());
    }
    return changes;
}

QString changeOfField(const QString &field, const QJsonObject &before, const QJsonObject &after)
{
    if (!before.contains(field))
        return Tr::tr("%1 added").arg(field);
    return (after.contains(field) ? Tr::tr("%1 changed") : Tr::tr("%1 removed")).arg(field);
}

QStringList changesOfContainer(const QJsonObject &before, const QJsonObject &after)
{
    QStringList fields = differingKeys(before, after);
    QStringList changes;
    if (fields.removeOne(u"image"_s))
        changes << changeOfImage(before[u"image"].toString(), after[u"image"].toString());
    if (fields.removeOne(u"resources"_s))
        changes << changesOfResources(before[u"resources"], after[u"resources"]);
    if (fields.removeOne(u"env"_s))
        changes << changesOfNamed(Tr::tr("variable"), byName(before[u"env"]), byName(after[u"env"]));
    for (const QString &field : std::as_const(fields))
        changes << changeOfField(field, before, after);
    return changes;
}

QStringList changesOfSpec(const QJsonObject &before, const QJsonObject &after)
{
    QStringList fields = differingKeys(before, after);
    QStringList changes;
    for (const QString &list : {u"containers"_s, u"initContainers"_s}) {
        if (!fields.removeOne(list))
            continue;
        const QMap<QString, QJsonObject> old = byName(before[list]);
        const QMap<QString, QJsonObject> now = byName(after[list]);
        const bool isAlone = list == "containers"_L1 && now.size() == 1;
        for (auto container = now.begin(); container != now.end(); ++container) {
            for (const QString &change : changesOfContainer(old.value(container.key(), *container), *container))
                changes << (isAlone ? change : container.key() + u' ' + change);
        }
        changes << changesOfNamed(Tr::tr("container"), old, now, false);
    }
    if (fields.removeOne(u"volumes"_s))
        changes << changesOfNamed(Tr::tr("volume"), byName(before[u"volumes"]), byName(after[u"volumes"]));
    if (fields.contains("serviceAccountName"_L1))
        fields.removeOne(u"serviceAccount"_s); // The server keeps this older name in step.
    for (const QString &field : std::as_const(fields))
        changes << changeOfField(field, before, after);
    return changes;
}

QStringList changesOfMetadata(const QJsonValue &before, const QJsonValue &after)
{
    QStringList changes;
    const QJsonObject oldNotes = before[u"annotations"].toObject();
    const QJsonObject newNotes = after[u"annotations"].toObject();
    for (const QString &key : differingKeys(oldNotes, newNotes)) {
        if (key != restartAnnotation)
            changes << Tr::tr("annotation %1").arg(changeOfField(key, oldNotes, newNotes));
        else if (newNotes[key].toString() > oldNotes[key].toString())
            changes.prepend(Tr::tr("restarted"));
    }
    const QJsonObject oldLabels = before[u"labels"].toObject();
    const QJsonObject newLabels = after[u"labels"].toObject();
    for (const QString &key : differingKeys(oldLabels, newLabels))
        changes << Tr::tr("label %1").arg(changeOfField(key, oldLabels, newLabels));
    return changes;
}

} // namespace

QString summaryOfChange(const QJsonObject &templateBefore, const QJsonObject &templateAfter)
{
    constexpr qsizetype mostNamed = 3;
    if (templateBefore == templateAfter)
        return {};
    const QStringList changes = changesOfSpec(templateBefore[u"spec"].toObject(), templateAfter[u"spec"].toObject())
                              + changesOfMetadata(templateBefore[u"metadata"], templateAfter[u"metadata"]);
    QStringList named;
    for (const QString &change : changes.mid(0, mostNamed))
        named << printable(bounded(change, 160));
    if (changes.size() > mostNamed)
        named << Tr::tr("and %L1 more").arg(changes.size() - mostNamed);
    return named.isEmpty() ? Tr::tr("template changed") : named.join(", "_L1);
}

QString summaryOf(const RolloutHistory &history, const Revision &revision)
{
    if (const Revision *earlier = history.before(revision.number); earlier && earlier != &revision) {
        const QString change = summaryOfChange(earlier->podTemplate, revision.podTemplate);
        if (!change.isEmpty())
            return revision.isRollback() ? Tr::tr("rolled back: %1").arg(change) : change;
    }
    if (revision.number == 1)
        return Tr::tr("created");
    QStringList images;
    for (const QJsonValue container : revision.podTemplate[u"spec"][u"containers"].toArray())
        images << container[u"image"].toString().section(u'/', -1);
    return Tr::tr("image %1").arg(printable(bounded(images.join(", "_L1), 160)));
}

QList<DiffLine> diffOfTemplates(const QJsonObject &before, const QJsonObject &after)
{
    return diffLines(manifestText(before, Secrets::Masked), manifestText(after, Secrets::Masked));
}

} // namespace Podhatch
