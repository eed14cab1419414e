#include "core/resources/events.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString involves(QStringView field, QString value)
{
    static const QRegularExpression special(uR"(([\\,=]))"_s);
    return u"involvedObject.%1=%2"_s.arg(field, value.replace(special, uR"(\\1)"_s));
}

// The kubelet leaves out the version, and an old event may name one that is no longer served.
const ResourceKind *kindReferredTo(const QJsonValue &reference, const ResourceKinds &kinds)
{
    const QString apiVersion = reference[u"apiVersion"].toString();
    const auto found = std::ranges::find_if(kinds, [&](const ResourceKind &kind) {
        return kind.isPreferred && kind.kind == reference[u"kind"].toString()
            && (apiVersion.isEmpty()
                || kind.group == apiVersion.left(std::max<qsizetype>(apiVersion.indexOf(u'/'), 0)));
    });
    return found == kinds.end() ? nullptr : &*found;
}

} // namespace

QList<ResourceQuery> eventsAbout(const ObjectRef &object, const QJsonObject &json)
{
    const KindDescription &kind = KindDescription::of(object.kind);
    QStringList selectors{object.uid.isEmpty() || kind.hasEventsByName
                              ? involves(u"kind", object.kind.kind) + u',' + involves(u"name", object.name)
                              : involves(u"uid", object.uid)};
    const QString otherUid = kind.otherUid ? kind.otherUid(json) : QString();
    if (!otherUid.isEmpty() && otherUid != object.uid)
        selectors.append(involves(u"uid", otherUid));

    // The server takes events about what has no namespace in these two.
    const QStringList namespaces =
        object.kind.isNamespaced ? QStringList{object.namespaceName} : QStringList{u"default"_s, u"kube-system"_s};
    QList<ResourceQuery> queries;
    for (const QString &space : namespaces) {
        for (const QString &selector : std::as_const(selectors))
            queries.append({.kind = ResourceKind::events(), .namespaceName = space, .fieldSelector = selector});
    }
    return queries;
}

bool isEvents(const ResourceKind &kind)
{
    return kind.is(u"events") || kind.is(u"events.events.k8s.io");
}

Job<ObjectRef> *fetchObjectOfEvent(const ObjectRef &event, const ResourceKinds &kinds, QObject *owner)
{
    auto *job = new Job<ObjectRef>(owner);
    fetchObject(event, job)->thenOrFail(job, [job, event, kinds](const QJsonObject &json) {
        const QJsonValue about = json.contains(u"regarding") ? json[u"regarding"] : json[u"involvedObject"];
        const ResourceKind *kind = kindReferredTo(about, kinds);
        if (!kind || about[u"name"].toString().isEmpty()) {
            job->finish(
                Error(Error::Kind::NotFound, Tr::tr("The event names no object of a kind that the server lists.")));
            return;
        }
        const QString space = kind->isNamespaced ? about[u"namespace"].toString(event.namespaceName) : QString();
        const ObjectRef object{event.cluster, *kind, space, about[u"name"].toString()};
        // A role may list what it may not get, so only "not found" stands in the way.
        fetchObject(object, job)->then([job, object](const Result<QJsonObject> &found) {
            if (!found && found.error().kind == Error::Kind::NotFound)
                job->finish(Error(Error::Kind::NotFound, Tr::tr("%1 no longer exists.").arg(placeOf(object))));
            else
                job->finish(object);
        });
    });
    return job;
}

} // namespace Podhatch
