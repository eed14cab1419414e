#include "core/config/settings.h"

#include <QDir>
#include <QFileSystemWatcher>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

QString Settings::defaultFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/podhatch"_L1;
}

Settings::Settings(const QString &folder, QObject *parent)
    : QObject(parent)
    , m_file(folder)
    , m_content(m_file.read())
    , m_lastGood(m_content.root)
{
    m_writer.setMaxThreadCount(1);
    if (!m_content.root.isEmpty())
        m_writer.start([this] { m_file.keepCopy(); });
}

Settings::~Settings()
{
    m_writer.waitForDone();
}

void Settings::set(const QString &key, const QJsonValue &value)
{
    update([key, value](QJsonObject &root) { root.insert(key, value); });
}

void Settings::setEntry(const QString &key, const QString &entry, const QJsonValue &value)
{
    updateEntry(key, entry, [value](const QJsonValue &) { return value; });
}

void Settings::updateEntry(const QString &key, const QString &entry,
                           const std::function<QJsonValue(QJsonValue)> &change)
{
    update([key, entry, change](QJsonObject &root) {
        QJsonObject entries = root.value(key).toObject();
        entries.insert(entry, change(entries.value(entry)));
        root.insert(key, entries);
    });
}

void Settings::update(const Change &change)
{
    SettingsFile::Content next = m_content;
    change(next.root);
    if (next.root == m_content.root)
        return;
    if (state() == State::Lost) {
        save([problem = *problem()] { return problem; });
        return;
    }
    save([this, change] {
        m_unsaved.append(change);
        return writeUnsaved();
    });
    adopt(next);
}

void Settings::restore()
{
    save([this] { return writeUnsaved(); });
    reload();
}

void Settings::reset()
{
    save([this] { return m_file.reset(); });
    reload();
}

void Settings::save(const std::function<Result<Done>()> &write)
{
    ++m_changes;
    m_writer.start([this, write] {
        if (const Result<Done> saved = write(); !saved) {
            m_saveFailure = saved.error();
            QMetaObject::invokeMethod(
                this, [this, saved] { emit saveFailed(saved.error()); }, Qt::QueuedConnection);
        }
    });
}

Result<Done> Settings::writeUnsaved()
{
    QJsonObject written;
    Result<Done> saved = m_file.change(
        [&](QJsonObject &root) {
            for (const Change &change : std::as_const(m_unsaved))
                change(root);
            written = root;
        },
        m_lastGood);
    if (saved) {
        m_unsaved.clear();
        m_lastGood = written;
    }
    return saved;
}

void Settings::followFile()
{
    // Podhatch replaces the file, which shows in its folder and ends the file's own watch. Editors may write in place.
    QDir().mkpath(m_file.folder());
    auto *watcher = new QFileSystemWatcher({m_file.folder()}, this);
    const auto look = [this, watcher] {
        if (watcher->files().isEmpty() && QFileInfo(path()).isReadable())
            watcher->addPath(path());
        reload();
    };
    connect(watcher, &QFileSystemWatcher::directoryChanged, this, look);
    connect(watcher, &QFileSystemWatcher::fileChanged, this, look);
    look();
}

// It reads behind our own writes, and reads again if there has been another change since.
void Settings::reload()
{
    m_writer.start([this, changes = m_changes] {
        SettingsFile::Content content = m_file.read(m_lastGood);
        if (content.state == State::Lost) // The marks still hold for what is open.
            content.root = m_lastGood;
        // Once for each content, since an attempt that fails also shows as a change of the folder.
        if (content.root != std::exchange(m_lastGood, content.root))
            m_file.keepCopy();
        for (const Change &change : std::as_const(m_unsaved))
            change(content.root);
        QMetaObject::invokeMethod(
            this,
            [this, changes, content] {
                if (changes == m_changes)
                    adopt(content);
                else
                    reload();
            },
            Qt::QueuedConnection);
    });
}

void Settings::adopt(const SettingsFile::Content &content)
{
    const SettingsFile::Content before = std::exchange(m_content, content);
    QStringList keys = before.root.keys() + content.root.keys();
    keys.removeDuplicates();
    for (const QString &key : std::as_const(keys)) {
        if (before.root[key] != content.root[key])
            emit changed(key);
    }
    if (before.problem != content.problem)
        emit problemChanged();
}

Result<Done> Settings::flush()
{
    m_writer.waitForDone();
    if (const std::optional<Error> failure = std::exchange(m_saveFailure, {}))
        return *failure;
    return Done();
}

Result<std::shared_ptr<QLockFile>> Settings::takeTurn()
{
    // The one before may be waiting for the user to unlock the keychain.
    auto turn = m_file.lock(u"commands"_s, std::chrono::minutes(2));
    m_writer.waitForDone();
    if (turn)
        adopt(m_file.read());
    return turn;
}

} // namespace Podhatch
