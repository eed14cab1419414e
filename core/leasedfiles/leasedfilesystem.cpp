#include "core/leasedfiles/leasedfilesystem.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/lease/claimlease.h"
#include "core/lease/nodelease.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

ObjectRef withUsualKind(ObjectRef object)
{
    const bool isNode = object.kind.is(u"nodes");
    return {std::move(object.cluster), isNode ? ResourceKind::nodes() : ResourceKind::claims(),
            isNode ? QString() : object.namespaceName, object.name};
}

// The next pod of that name may have something else at the same path.
Result<Done> checkIsSamePod(const ClusterPtr &cluster, const Lease &lease, const Worker &worker)
{
    if (lease.podUid.isEmpty())
        return Done();
    const Result<Pod> pod =
        worker.await(Pod::fetch(cluster, lease.container.namespaceName, lease.container.pod, nullptr));
    if (!pod)
        return pod.error();
    if (pod->uid == lease.podUid && !pod->isLeaving)
        return Done();
    return Error(Error::Kind::NotFound, Tr::tr("The pod %1 has gone.").arg(printable(lease.container.pod)));
}

} // namespace

bool LeasedFileSystem::serves(const ResourceKind &kind)
{
    return kind.is(u"persistentvolumeclaims") || kind.is(u"nodes");
}

LeasedFileSystem::LeasedFileSystem(ObjectRef object)
    : m_object(withUsualKind(std::move(object)))
    , m_keeper(LeaseKeeper::create(m_object.cluster, [place = m_object](const LeaseTerms &terms, const Worker &worker) {
        return place.kind.isNamespaced ? leaseClaim(place, terms, worker) : leaseNodeFiles(place, terms, worker);
    }))
{
}

QString LeasedFileSystem::settingsKey() const
{
    // No container's name has a slash.
    return cluster()->id().key() + m_object.namespaceName + (isNode() ? "/node/"_L1 : "/pvc/"_L1) + m_object.name;
}

QString LeasedFileSystem::title() const
{
    return (isNode() ? u"node/%1"_s : u"pvc/%1"_s).arg(printable(m_object.name));
}

QString LeasedFileSystem::longTitle() const
{
    QStringList parts{title(), printable(m_object.namespaceName), printable(cluster()->id().name)};
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

QJsonObject LeasedFileSystem::placeAddress() const
{
    const ContextId &context = cluster()->id();
    QJsonObject json{{u"kubeconfig"_s, context.file},
                     {u"context"_s, context.name},
                     {u"server"_s, context.server},
                     {isNode() ? u"node"_s : u"claim"_s, m_object.name}};
    if (!isNode())
        json.insert(u"namespace", m_object.namespaceName);
    return json;
}

QJsonObject LeasedFileSystem::address() const
{
    QJsonObject json = placeAddress();
    const LeaseKeeper::State state = m_keeper->state();
    if (state.writes)
        json.insert(u"writable", true);
    const std::optional<HelperLeave> &leave = state.leave;
    if (!leave)
        return json;
    QJsonObject helper{{u"image"_s, leave->image}, {u"preferred"_s, leave->isPreferred}};
    if (isNode())
        helper.insert(u"namespace", leave->namespaceName);
    if (leave->user)
        helper.insert(u"user", *leave->user);
    json.insert(u"helper", helper);
    return json;
}

bool LeasedFileSystem::isAt(const QJsonObject &address) const
{
    QJsonObject place = address;
    place.remove(u"helper");
    place.remove(u"writable");
    return place == placeAddress();
}

Result<Done> LeasedFileSystem::allowChange() const
{
    if (Result<Done> allowed = cluster()->allowChange(); !allowed || m_keeper->state().writes)
        return allowed;
    return Error(Error::Kind::ReadOnly, Tr::tr("The files of %1 are open read-only.").arg(title()),
                 Tr::tr("To change them, press Allow writing above them."));
}

// Any pod shows the same files.
Job<QString> *LeasedFileSystem::instance(QObject *owner) const
{
    return Job<QString>::finished(QString(), owner);
}

Job<QByteArrayList> *LeasedFileSystem::volumes(QObject *owner) const
{
    return Job<QByteArrayList>::finished(isNode() ? QByteArrayList{"/etc", "/var/lib", "/var/log"} : QByteArrayList(),
                                         owner);
}

Result<LeasePtr> LeasedFileSystem::awaitLease(const Worker &worker, const OnSilence &onSilence) const
{
    const QObject scope;
    bool hasSpoken = false;
    if (onSilence) {
        QObject::connect(m_keeper.get(), &LeaseKeeper::announced, &scope, [&](const QString &text) {
            hasSpoken = true;
            onSilence(text);
        });
    }
    Result<LeasePtr> lease = worker.await(m_keeper->take(nullptr));
    if (hasSpoken)
        onSilence({});
    return lease;
}

Result<std::unique_ptr<FileSession>> LeasedFileSystem::open(const Worker &worker, Check check,
                                                            const OnSilence &onSilence) const
{
    const Hold held = hold();
    for (bool isLastTry = false;; isLastTry = true) {
        const Result<LeasePtr> lease = awaitLease(worker, onSilence);
        const Result<Done> same = lease ? checkIsSamePod(cluster(), **lease, worker) : lease.error();
        Result<std::unique_ptr<FileSession>> session =
            same ? openInContainer({cluster(), (*lease)->container, title(), (*lease)->root}, worker, check, onSilence)
                 : same.error();
        if (session)
            (*session)->keep(held);
        if (session || !lease)
            return session;

        Error error = session.error();
        if (error.kind == Error::Kind::MissingTool) {
            error.advice = Tr::tr("Choose another image for the helper pod.");
            return error;
        }
        if (error.kind != Error::Kind::NotFound && error.kind != Error::Kind::NotRunning)
            return error;
        m_keeper->drop(*lease);
        // The files are still there, and NotFound would say that they have gone with the pod.
        if (isLastTry)
            return Error(Error::Kind::ConnectionLost, error.message);
    }
}

} // namespace Podhatch
