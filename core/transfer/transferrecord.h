#pragma once

#include "core/leasedfiles/addresses.h"
#include "core/transfer/copyrequest.h"

#include <QDateTime>
#include <QLockFile>

namespace Podhatch {

// A transfer as it is stored, one file for each, so that it outlives the program. Whoever holds the
// record holds its lock, and no other program takes it up. See docs/settings.md for the format.
// Any thread may use it; the functions that touch the disk block.
class TransferRecord
{
public:
    static constexpr int formatVersion = 2; // The highest. A record has the lowest that can hold it.
    using Ptr = std::shared_ptr<TransferRecord>;

    // A stored record, before its contexts have been looked up.
    struct Stored
    {
        QString folder;
        QByteArray id;
        QJsonObject json;
        std::shared_ptr<QLockFile> lock;

        bool isFromWindow() const;
        QDateTime saved() const;
    };

    static QString folderIn(const QString &settingsFolder);
    // Those that no running program holds, oldest first. One that cannot be read is reported and left alone.
    static QList<Stored> takeStored(const QString &folder, QList<Error> &problems);

    // With an empty `folder` it is never stored.
    TransferRecord(CopyRequest request, QString folder, bool isFromWindow);
    TransferRecord(const Stored &stored, StoredPlaces &places);

    const CopyRequest &request() const { return m_request; }
    bool describes(const CopyRequest &request) const; // Whether running it would do the same.
    // Before it is shared: carries on with the connections of a request that it describes, and whichever pods that
    // names.
    void takeOver(const CopyRequest &request);
    static bool leadsTo(const Stored &stored, const FileSystem &system);

    bool isFromWindow() const { return m_isFromWindow; }

    CopyMemory memory() const;
    void setMemory(const CopyMemory &memory);
    // A record that is not active waits for the user after a restart.
    bool isActive() const;
    void setActive(bool active);
    void setWanted(bool wanted); // An unwanted record is removed by the next sync().

    // Brings the disk in step. Without that, a transfer only cannot outlive the program.
    Result<Done> sync();

private:
    QJsonObject toJson() const;

    CopyRequest m_request;
    QString m_folder;
    mutable QMutex m_mutex;
    QMutex m_diskMutex;
    CopyMemory m_memory;
    std::shared_ptr<QLockFile> m_lock;
    bool m_isFromWindow = true;
    bool m_isActive = true;
    bool m_isWanted = true;
};

} // namespace Podhatch
