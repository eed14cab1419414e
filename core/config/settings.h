#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QObject>
#include <QThreadPool>

#include <functional>

namespace Podhatch {

// The settings file that both programs share. It never holds a secret. See docs/settings.md.
//
// A change shows at once. It is then replayed in the background on the file's latest content, under a
// lock, so that another running copy's changes and keys from other versions are kept.
class Settings : public QObject
{
    Q_OBJECT

public:
    static constexpr int formatVersion = 1;
    using Change = std::function<void(QJsonObject &)>;

    static QString defaultFolder();
    explicit Settings(const QString &folder, QObject *parent = nullptr);
    ~Settings() override;

    QJsonValue value(QStringView key) const { return m_root.value(key); }
    void set(const QString &key, const QJsonValue &value);
    // Sets one entry of the object under `key`. Undefined removes the entry.
    void setEntry(const QString &key, const QString &entry, const QJsonValue &value);

    void followFile(); // From now on, other programs' changes show here too.

    // What the user did not ask to store is stored only if so: the file is neither damaged nor from a newer release.
    bool isSound() const { return !m_problem && m_root.value(u"version").toInt() <= formatVersion; }
    // Why the file could not be read, if so.
    const std::optional<Error> &problem() const { return m_problem; }
    // Blocks until all is written, and returns the last failure. For the command line.
    Result<Done> flush();

signals:
    void changed(const QString &key);
    void saveFailed(const Podhatch::Error &error);

private:
    void apply(const QString &key, const Change &change);

    void reload();

    QString m_path;
    int m_changes = 0;
    QJsonObject m_root;
    std::optional<Error> m_problem;
    std::optional<Error> m_saveFailure; // Belongs to the writer until flush().
    QThreadPool m_writer;
};

} // namespace Podhatch
