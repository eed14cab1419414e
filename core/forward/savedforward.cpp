#include "core/forward/savedforward.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/settings.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/podsof.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Whatever else has been put under the key counts as one entry, so that it is shown and kept like any unreadable one.
QJsonObject forwardEntriesIn(const QJsonValue &stored)
{
    if (stored.isObject() || stored.isUndefined() || stored.isNull())
        return stored.toObject();
    return {{u"unreadable"_s, stored}};
}

void changeForwardEntries(Settings &settings, const std::function<void(QJsonObject &)> &change)
{
    settings.update([change](QJsonObject &root) {
        QJsonObject entries = forwardEntriesIn(root.value(SavedForward::settingsKey));
        change(entries);
        root.insert(SavedForward::settingsKey, entries);
    });
}

Result<SavedForward> readSavedForward(const QString &id, const QJsonValue &json)
{
    const auto unreadable = [](const QString &reason) {
        return Error(Error::Kind::Damaged, Tr::tr("This entry of the settings cannot be read. %1").arg(reason),
                     Tr::tr("It stays there until you delete it."));
    };
    if (!json.isObject())
        return unreadable(Tr::tr("It is not a JSON object."));
    const int localPort = json[u"localPort"].isUndefined() ? 0 : json[u"localPort"].toInt(-1);
    if (localPort < 0 || localPort > 65535)
        return unreadable(Tr::tr("Its local port is not a number from 0 to 65535."));

    const QString apiVersion = json[u"apiVersion"].toString();
    const SavedForward forward{
        .id = id,
        .name = printable(bounded(json[u"name"].toString(), SavedForward::longestName)),
        .group = printable(bounded(json[u"group"].toString(), SavedForward::longestName)),
        .context = {json[u"kubeconfig"].toString(), json[u"context"].toString(), json[u"server"].toString()},
        .kind = {apiVersion.section(u'/', -2, -2), apiVersion.section(u'/', -1), json[u"resource"].toString(),
                 json[u"kind"].toString()},
        .namespaceName = json[u"namespace"].toString(),
        .objectName = json[u"object"].toString(),
        .port = json[u"port"].toVariant().toString(),
        .localPort = quint16(localPort),
        .startsWithWindow = json[u"startsWithWindow"].toBool(),
    };
    if (const Result<Done> checked = forward.check(); !checked)
        return unreadable(checked.error().message);
    return forward;
}

} // namespace

SavedForward SavedForward::of(const ForwardRequest &request)
{
    return {
        .id = QString::fromLatin1(randomToken(8)),
        .name = printable(request.object.name).left(longestName),
        .context = request.object.cluster->id(),
        .kind = request.object.kind,
        .namespaceName = request.object.namespaceName,
        .objectName = request.object.name,
        .port = request.port,
        .localPort = request.localPort,
    };
}

QMap<QString, Result<SavedForward>> SavedForward::all(const Settings &settings)
{
    QMap<QString, Result<SavedForward>> forwards;
    const QJsonObject entries = forwardEntriesIn(settings.value(settingsKey));
    for (auto entry = entries.begin(); entry != entries.end(); ++entry)
        forwards.insert(entry.key(), readSavedForward(entry.key(), entry.value()));
    return forwards;
}

void SavedForward::remove(Settings &settings, const QString &id)
{
    changeForwardEntries(settings, [id](QJsonObject &entries) { entries.remove(id); });
}

Result<Done> SavedForward::check() const
{
    static const QRegularExpression word(uR"(\A[A-Za-z0-9][A-Za-z0-9.-]{0,252}\z)"_s);
    const auto invalid = [](const QString &message) { return Error(Error::Kind::Invalid, message); };
    if (name.trimmed().isEmpty())
        return invalid(Tr::tr("It needs a name."));
    if (context.name.isEmpty())
        return invalid(Tr::tr("It needs a context."));
    if (!namespaceName.contains(word))
        return invalid(Tr::tr("It needs the name of a namespace."));
    if (!kind.version.contains(word) || !kind.resource.contains(word) || !kind.kind.contains(word)
        || (!kind.group.isEmpty() && !kind.group.contains(word)))
        return invalid(Tr::tr("It needs the kind of its target."));
    if (!objectName.contains(word))
        return invalid(Tr::tr("It needs the name of its target."));
    if (!port.contains(word)
        || (std::ranges::all_of(port, [](QChar each) { return each.isDigit(); }) && port.toUShort() == 0))
        return invalid(Tr::tr("Its port must be a name, or a number from 1 to 65535."));
    return Done();
}

void SavedForward::store(Settings &settings) const
{
    const QJsonObject fields{{u"name"_s, name},
                             {u"group"_s, group},
                             {u"kubeconfig"_s, context.file},
                             {u"context"_s, context.name},
                             {u"server"_s, context.server},
                             {u"namespace"_s, namespaceName},
                             {u"apiVersion"_s, kind.apiVersion()},
                             {u"kind"_s, kind.kind},
                             {u"resource"_s, kind.resource},
                             {u"object"_s, objectName},
                             {u"port"_s, port},
                             {u"localPort"_s, localPort},
                             {u"startsWithWindow"_s, startsWithWindow}};
    changeForwardEntries(settings, [key = id, fields](QJsonObject &entries) {
        QJsonObject entry = entries.value(key).toObject(); // With the fields of a later release.
        for (auto field = fields.begin(); field != fields.end(); ++field)
            entry.insert(field.key(), field.value());
        entries.insert(key, entry);
    });
}

ForwardRequest SavedForward::request(const ClusterPtr &cluster) const
{
    return {.object = {cluster, kind, namespaceName, objectName},
            .port = port,
            .localPort = localPort,
            .keepsTrying = true};
}

bool SavedForward::leadsTheSameWayAs(const SavedForward &other) const
{
    return context == other.context && kind == other.kind && namespaceName == other.namespaceName
        && objectName == other.objectName && port == other.port && localPort == other.localPort;
}

Job<ObjectRef> *findLastingTarget(const ObjectRef &object, QObject *owner)
{
    if (!object.kind.isPods())
        return Job<ObjectRef>::finished(object, owner);
    return runOnWorker<ObjectRef>(owner, [object](Worker &worker) -> Result<ObjectRef> {
        const Result<QJsonObject> pod = worker.await(fetchObject(object, nullptr));
        if (!pod)
            return pod.error();
        const auto siblings = worker.await(fetchSiblingsOf(object.cluster, *pod, nullptr));
        if (!siblings || !*siblings || !(*siblings)->ancestor)
            return object;
        const Controller &workload = (*siblings)->ancestor->controller;
        const auto kind = std::ranges::find(kindsForPods(), workload.kind, &ResourceKind::groupKind);
        if (kind == kindsForPods().end() || kind->is(u"statefulsets.apps"))
            return object;
        return ObjectRef{object.cluster, *kind, object.namespaceName, workload.name};
    });
}

} // namespace Podhatch
