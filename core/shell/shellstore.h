#pragma once

#include "core/shell/shellrecord.h"

#include <QMutex>

class QLockFile;

namespace Podhatch {

// The records of lasting shells, one file each, which all running copies of Podhatch share.
namespace ShellStore {

struct Detached
{
    QList<ShellRecord> shells; // Oldest first.
    QList<Error> problems;
};

QString folderIn(const QString &settingsFolder);
// The shells that no running Podhatch has in a terminal. It forgets those whose time is up. These two block.
Detached detachedIn(const QString &folder);
void forget(const QString &folder, const QByteArray &id);

} // namespace ShellStore

// Keeps one record on the disk, and keeps its shell off the list of detached ones. Its calls return at once, from any
// thread.
class ShellClaim : public std::enable_shared_from_this<ShellClaim>
{
public:
    explicit ShellClaim(QString folder);
    ~ShellClaim();
    Q_DISABLE_COPY_MOVE(ShellClaim)

    Job<Done> *save(const ShellRecord &record, QObject *owner);

    // One of these comes last.
    void release(); // The shell is detached from now on.
    void yield();   // To another terminal, whose record it now is.
    void forget();

private:
    enum class Wish { Hold, Release, Yield, Forget };

    void wish(Wish wanted);
    Result<Done> carryOut();

    const QString m_folder;
    QMutex m_mutex;
    std::optional<ShellRecord> m_record;
    Wish m_wish = Wish::Hold;

    QMutex m_diskMutex;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace Podhatch
