#pragma once

#include "core/files/stagingjournal.h"
#include "core/filetools/errand.h"

namespace Podhatch {

struct ArchiveOrder
{
    FileSystemPtr system;
    QByteArrayList paths;
    QByteArray target;       // On this computer.
    bool mayReplace = false; // The user has agreed to lose the file of that name.
    std::shared_ptr<SpeedLimit> speedLimit = {};
    QString journalFolder = {}; // See StagingJournal.
};

// A tar.gz in a private folder beside the place where it belongs. Unless it gets its name, it goes with this object.
class StagedArchive
{
public:
    // Both block.
    explicit StagedArchive(const ArchiveOrder &order);
    ~StagedArchive();
    Q_DISABLE_COPY_MOVE(StagedArchive)

    const QByteArray &folder() const { return m_folder; }
    QByteArray path() const;
    Result<Done> giveName(const Worker &worker) const;

    qint64 files = 0;
    qint64 size = 0;
    QStringList checks; // The checksums used; empty if only sizes were compared.
    Gaps gaps;          // What could not be read, and is not in it.
    Gaps warnings;

private:
    void remove(const QByteArray &staging);

    const QByteArray m_target;
    const QByteArray m_folder;
    const bool m_mayReplace;
    StagingJournal m_journal;
};

using StagedArchivePtr = std::shared_ptr<StagedArchive>;

// Packs paths of any place on this computer, each under its last name. Each file is checked as in a copy before it
// goes in. The container needs no tar.
Job<StagedArchivePtr> *packArchive(const ArchiveOrder &order, const Teller<CopyProgress> &listener, QObject *owner);

} // namespace Podhatch
