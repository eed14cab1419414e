#include "ui/features/files/placesmenu.h"

#include "core/config/settings.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/files/filepath.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "ui/kit/widgets.h"

#include <QFile>
#include <QJsonArray>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

PlacesMenu::PlacesMenu(Settings &settings, const QAction &bookmarking, QWidget *parent)
    : QMenu(parent)
    , m_settings(settings)
    , m_bookmarking(bookmarking)
{
    setObjectName("placesMenu");
    connect(this, &QMenu::aboutToShow, this, &PlacesMenu::fill);
}

void PlacesMenu::setSystem(const FileSystemPtr &system)
{
    m_system = system;
    m_folder.clear();
    m_volumes.clear();
    delete m_lookup;
    m_lookup = system->volumes(this)->then(
        [this](const Result<QByteArrayList> &volumes) { m_volumes = volumes ? *volumes : QByteArrayList(); });
}

// Pods come and go under new names, so bookmarks belong to the container's name.
QString PlacesMenu::bookmarkKey() const
{
    if (const LeasedFileSystem *leased = asLeased(m_system))
        return leased->settingsKey();
    const ContainerFileSystem *container = asContainer(m_system);
    return container ? container->container().settingsKey(container->cluster()->id()) : u"local"_s;
}

QByteArrayList PlacesMenu::bookmarks() const
{
    QByteArrayList folders;
    for (const auto &folder : m_settings.value(u"bookmarks")[bookmarkKey()].toArray())
        folders.append(FilePath::fromStored(folder.toString()));
    return folders;
}

void PlacesMenu::toggleBookmark()
{
    const bool adds = !bookmarks().contains(m_folder) && !m_folder.isEmpty();
    m_settings.updateEntry(u"bookmarks"_s, bookmarkKey(), [adds, folder = m_folder](const QJsonValue &stored) {
        QStringList folders = stored.toVariant().toStringList();
        folders.removeIf([&folder](const QString &each) { return FilePath::fromStored(each) == folder; });
        if (adds)
            folders.append(FilePath::stored(folder));
        return folders.isEmpty() ? QJsonValue(QJsonValue::Undefined) : QJsonArray::fromStringList(folders);
    });
}

void PlacesMenu::fill()
{
    clear();
    const auto add = [this](const char *iconName, const QByteArray &folder, const QString &text = {}) {
        addAction(Podhatch::icon(iconName), text.isEmpty() ? withoutMnemonics(FilePath::display(folder)) : text, this,
                  [this, folder] { emit chosen(folder); });
    };
    const LeasedFileSystem *leased = asLeased(m_system);
    if (!leased)
        add("home", {}, m_system->isLocal() ? tr("Home") : tr("Working folder"));
    for (const auto place :
         {QStandardPaths::DesktopLocation, QStandardPaths::DocumentsLocation, QStandardPaths::DownloadLocation}) {
        if (const QString folder = QStandardPaths::writableLocation(place);
            m_system->isLocal() && QFile::exists(folder))
            add("folder", QFile::encodeName(folder), QStandardPaths::displayName(place));
    }
    add("folder", "/");
    if (!leased || leased->isNode())
        add("folder", "/tmp");
    addSeparator();
    for (const QByteArray &volume : std::as_const(m_volumes))
        add(leased ? "folder" : "volume", volume);
    addSeparator();
    const QByteArrayList marked = bookmarks();
    for (const QByteArray &folder : marked)
        add("bookmark", folder);
    addSeparator();
    const QString text = marked.contains(m_folder) ? tr("Remove this bookmark") : m_bookmarking.text();
    addAction(text + u'\t' + m_bookmarking.shortcut().toString(QKeySequence::NativeText), this,
              &PlacesMenu::toggleBookmark)
        ->setEnabled(!m_folder.isEmpty());
}

} // namespace Podhatch
