#pragma once

#include "core/config/settingsfile.h"

#include <QObject>
#include <QThreadPool>

namespace Podhatch {

// The settings that both programs share. They never hold a secret. See docs/settings.md.
//
// A change shows at once. It is then replayed in the background on the file's latest content, under a
// lock, so that another running copy's changes and keys from other versions are kept.
class Settings : public QObject
{
    Q_OBJECT

public:
    using Change = SettingsFile::Change;
    using State = SettingsFile::State;

    static QString defaultFolder();
    explicit Settings(const QString &folder, QObject *parent = nullptr);
    ~Settings() override;

    QJsonValue value(QStringView key) const { return m_content.root.value(key); }
    void set(const QString &key, const QJsonValue &value);
    // Sets one entry of the object under `key`. Undefined removes the entry.
    void setEntry(const QString &key, const QString &entry, const QJsonValue &value);
    // For a value that depends on what is stored. The function runs again, on another thread.
    void update(const Change &change);
    void updateEntry(const QString &key, const QString &entry, const std::function<QJsonValue(QJsonValue)> &change);

    void followFile(); // From now on, other programs' changes show here too.

    // While they are lost, nothing may connect to a cluster, and every change is refused.
    State state() const { return m_content.state; }
    // What the user did not ask to store is stored only if so.
    bool isSound() const { return state() == State::Sound; }
    const std::optional<Error> &problem() const { return m_content.problem; }
    QString path() const { return m_file.path(); }

    // The user's two answers to damage: put the last good copy in the file's place, or start with no settings.
    void restore();
    void reset();

    // These two block, and are for the command line. flush() waits until all is written, and returns the last failure.
    Result<Done> flush();
    // Waits until no other command has its turn, and reads the file again. The turn lasts as long as the lock.
    Result<std::shared_ptr<QLockFile>> takeTurn();

signals:
    void changed(const QString &key);
    void problemChanged();
    void saveFailed(const Podhatch::Error &error);

private:
    void save(const std::function<Result<Done>()> &write);
    Result<Done> writeUnsaved();
    void reload();
    void adopt(const SettingsFile::Content &content);

    const SettingsFile m_file;
    SettingsFile::Content m_content;
    int m_changes = 0;

    // These belong to the writer's thread.
    QJsonObject m_lastGood;
    QList<Change> m_unsaved; // They stay in effect, and go with the next change that can be saved.
    std::optional<Error> m_saveFailure;
    QThreadPool m_writer;
};

} // namespace Podhatch
