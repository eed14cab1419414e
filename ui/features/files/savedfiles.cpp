#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/filestab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto savedFilesId = "files";

// It comes back read-only, and asks again before a helper pod. An earlier release finds no pod's name in "pod", and
// leaves the tab out.
QJsonObject storedPlace(const LeasedFileSystem &system)
{
    return {{system.isNode() ? u"node"_s : u"claim"_s, system.object().name},
            {u"namespace"_s, system.object().namespaceName},
            {u"pod"_s, QString()}};
}

FileSystemPtr storedLeasedSystem(const QJsonValue &pane, const ClusterPtr &cluster)
{
    const bool isNode = pane[u"node"].isString();
    const ObjectRef object{cluster, isNode ? ResourceKind::nodes() : ResourceKind::claims(),
                           storedName(pane[u"namespace"]), storedName(isNode ? pane[u"node"] : pane[u"claim"])};
    if (object.name.isEmpty() || object.namespaceName.isEmpty() != isNode)
        return nullptr;
    return std::make_shared<LeasedFileSystem>(object);
}

// A pane in a cluster takes the first of the clusters that are left. Null if the pane makes no sense.
FileSystemPtr storedSystem(const QJsonValue &pane, QList<ClusterPtr> &clusters)
{
    if (pane[u"pod"].isUndefined())
        return std::make_shared<LocalFileSystem>();
    if (clusters.isEmpty())
        return nullptr;
    const std::optional<ContainerRef> container = storedContainer(pane);
    if (!container)
        return storedLeasedSystem(pane, clusters.takeFirst());
    return std::make_shared<ContainerFileSystem>(clusters.takeFirst(), *container);
}

void browseStoredFolder(FilePane &pane, const QJsonValue &stored)
{
    constexpr qsizetype longestPath = 4096;
    const QByteArray folder = FilePath::fromStored(stored[u"folder"].toString());
    if (!folder.isEmpty() && folder.size() <= longestPath && !folder.contains('\0'))
        pane.browse(folder);
}

} // namespace

TabKind FilesTab::tabKind()
{
    return {.id = savedFilesId, .icon = "folder", .waitsForKey = false, .rebuild = rebuild};
}

SavedTab FilesTab::saved() const
{
    SavedTab tab{QLatin1String(savedFilesId), {}, {}, contexts(), {}};
    QStringList names;
    for (const auto &[side, pane] : {std::pair(u"left"_s, m_left), std::pair(u"right"_s, m_right)}) {
        QJsonObject stored;
        if (const ContainerFileSystem *container = asContainer(pane->system())) {
            stored = toStored(container->container());
            names.append(container->title());
            tab.namespaceName = container->container().namespaceName;
        } else if (const LeasedFileSystem *leased = asLeased(pane->system())) {
            stored = storedPlace(*leased);
            names.append(leased->title());
            tab.namespaceName = leased->object().namespaceName;
        }
        stored.insert(u"folder", FilePath::stored(pane->folder().isEmpty() ? pane->wantedFolder() : pane->folder()));
        tab.state.insert(side, stored);
    }
    names.removeDuplicates();
    tab.name = names.join(u" ↔ "_s);
    return tab;
}

QWidget *FilesTab::rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state)
{
    QList<ClusterPtr> unused = clusters;
    const FileSystemPtr left = storedSystem(state[u"left"], unused);
    const FileSystemPtr right = storedSystem(state[u"right"], unused);
    if (!left || !right || !unused.isEmpty())
        return nullptr;
    auto *tab = new FilesTab(desk, right);
    if (!left->isLocal())
        tab->m_left->showSystem(left);
    browseStoredFolder(*tab->m_left, state[u"left"]);
    browseStoredFolder(*tab->m_right, state[u"right"]);
    return tab;
}

} // namespace Podhatch
