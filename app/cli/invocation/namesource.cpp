#include "app/cli/invocation/namesource.h"

#include "app/cli/invocation/places.h"
#include "core/cluster/discovery.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filebrowser.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "core/resources/resourcequery.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QTimer>

namespace Podhatch {

// Each Tab is a new process, so a few of them with a stale password would lock the user's account.
static constexpr int pauseAfterRejectionSeconds = 600;

NameSource::NameSource(const Arguments &arguments)
    : m_run(arguments)
    , m_pauseFile(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)
                  + "/podhatch/completion-paused")
{
}

ClusterPtr NameSource::cluster()
{
    const QDateTime rejected = QFileInfo(m_pauseFile).lastModified();
    if (rejected.isValid() && std::abs(rejected.secsTo(QDateTime::currentDateTime())) < pauseAfterRejectionSeconds)
        return nullptr;
    const Result<ClusterPtr> connected = m_run.connect();
    return connected ? *connected : nullptr;
}

template<typename T>
std::optional<T> NameSource::fetch(Job<T> *job)
{
    const QPointer<QObject> pending = job;
    std::optional<Result<T>> outcome;
    job->then([&outcome](const Result<T> &result) { outcome = result; });
    QTimer alarm;
    alarm.setSingleShot(true);
    alarm.start(int(m_deadline.remainingTime()));
    m_run.waitUntil([&] { return outcome || !alarm.isActive(); });
    delete pending;
    if (outcome && *outcome)
        return **outcome;
    const bool isByBastion = outcome && outcome->error().kind == Error::Kind::Login && outcome->error().failedStop >= 0;
    if (isByBastion || (outcome && outcome->error().kind == Error::Kind::ProxyLogin)) {
        QDir().mkpath(QFileInfo(m_pauseFile).path());
        if (QFile stamp(m_pauseFile); stamp.open(QIODevice::WriteOnly))
            stamp.write("A proxy or a bastion rejected a login. Delete this file to complete names from the cluster at "
                        "once.\n");
    }
    return std::nullopt;
}

QStringList NameSource::contexts()
{
    QStringList names;
    for (const Context &context : m_run.kubeConfig().contexts)
        names.append(context.id.name);
    return names;
}

QStringList NameSource::profiles()
{
    QStringList names;
    for (const ProxyProfile &profile : m_run.workspace().profiles().all())
        names.append(profile.name);
    return names;
}

QStringList NameSource::kinds()
{
    const ClusterPtr connected = cluster();
    QStringList names;
    for (const ResourceKind &kind :
         connected ? fetch(discoverKinds(connected, nullptr)).value_or(ResourceKinds()) : ResourceKinds())
        names << kind.resource << kind.categories;
    names.removeDuplicates();
    return names;
}

QStringList NameSource::objects(const QByteArray &kind)
{
    const ClusterPtr connected = cluster();
    if (!connected)
        return {};
    ResourceKinds known{{ResourceKind::pods(), ResourceKind::namespaces()}};
    if (!known.named(kind))
        known = fetch(discoverKinds(connected, nullptr)).value_or(ResourceKinds());
    const ResourceKind *found = known.named(kind);
    if (!found)
        return {};
    const ResourceQuery query{*found, found->isNamespaced ? m_run.namespaceName() : QString()};
    const Table table = fetch(listTable(connected, query, nullptr)).value_or(Table());
    QStringList names;
    for (const TableRow &row : table.rows)
        names.append(row.name);
    return names;
}

QStringList NameSource::containers(const QByteArray &pod)
{
    const ClusterPtr connected = cluster();
    if (!connected)
        return {};
    const ContainerRef wanted = m_run.containerNamed(pod);
    const Pod found = fetch(Pod::fetch(connected, wanted.namespaceName, wanted.pod, nullptr)).value_or(Pod());
    QStringList names;
    for (const Pod::Container &container : found.everyContainer)
        names.append(container.name);
    return names;
}

QStringList NameSource::entriesOf(const QByteArray &folder)
{
    const ClusterPtr connected = cluster();
    const qsizetype colon = folder.indexOf(':');
    const auto container = connected
                             ? fetch(resolveContainer(connected, m_run.containerNamed(folder.first(colon)), nullptr))
                             : std::nullopt;
    // A claim is listed only through a running pod, since no helper is allowed.
    const auto leased =
        connected ? claimOrNodeNamed(connected, m_run.namespaceName(), folder.first(colon)) : std::nullopt;
    FileSystemPtr system;
    if (container && folder.first(colon).count('/') < 2)
        system = std::make_shared<ContainerFileSystem>(connected, *container);
    else if (leased)
        system = std::make_shared<LeasedFileSystem>(*leased);
    else
        return {};
    const QByteArray path = folder.sliced(colon + 1);
    FileBrowser browser(system);
    const Listing listing = fetch(browser.list(path.isEmpty() ? "." : path, nullptr)).value_or(Listing());
    QStringList names;
    for (const FileEntry &entry : listing.entries) {
        if (entry.name.isValidUtf8())
            names.append(QString::fromUtf8(folder + entry.name + (entry.opensAsFolder() ? "/" : "")));
    }
    return names;
}

} // namespace Podhatch
