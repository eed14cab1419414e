#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QLockFile>

#include <chrono>
#include <functional>
#include <memory>

namespace Podhatch {

// settings.json and its last good copy, on disk. Whatever reads or writes them blocks.
class SettingsFile
{
public:
    static constexpr int formatVersion = 1;
    using Change = std::function<void(QJsonObject &)>;

    enum class State {
        Sound,     // Or not there yet.
        Newer,     // From a later release: read, and never changed.
        Recovered, // Damaged, and the last good copy stands in for it.
        Lost,      // Damaged, and nothing stands in for it.
    };

    struct Content
    {
        State state = State::Sound;
        QJsonObject root = {};
        std::optional<Error> problem = {}; // Unless it is sound.
    };

    explicit SettingsFile(QString folder);

    const QString &folder() const { return m_folder; }
    QString path() const;

    // `known` is what a running program last had, which stands in where there is no copy.
    Content read(const QJsonObject &known = {}) const;
    // Brings the copy up to date with a file that was edited by hand, or written before there were copies.
    void keepCopy() const;

    // Each of these takes the lock, and keeps a damaged file beside the new one.
    Result<Done> change(const Change &change, const QJsonObject &known) const;
    Result<Done> reset() const; // Only a file that is damaged.

    Result<std::shared_ptr<QLockFile>> lock(const QString &name, std::chrono::seconds patience) const;

private:
    QString copyPath() const;
    Result<Done> write(QJsonObject root) const;

    QString m_folder;
};

} // namespace Podhatch
