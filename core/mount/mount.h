#pragma once

#include "core/cluster/guard.h"
#include "core/mount/mountlink.h"

namespace Podhatch {

// A folder of any FileSystem as a folder on this computer. Deleting it unmounts, and does not block.
class Mount : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        FileSystemPtr system;
        QByteArray path;
        QString folder;                    // It must be empty, or missing.
        std::optional<Permit> permit = {}; // For Risk::Loss. Without one, the mount is read-only.
        QString journalFolder = {};        // See StagingJournal.
        std::chrono::milliseconds wait = MountLink::usualWait;
        // For a drag: only these entries of the folder show, and each file is fetched whole as it is opened. The mount
        // is then there before anything has connected.
        QByteArrayList handedOver = {};
    };

    // Starting -> Mounted -> Ended, or Starting -> Ended.
    enum class State { Starting, Mounted, Ended };

    explicit Mount(Options options, QObject *parent = nullptr);
    ~Mount() override;

    const Options &options() const { return m_options; }
    State state() const { return m_state; }
    QString title() const;
    bool isReadOnly() const; // The context may be marked so at any time.
    int openFiles() const;

    // It gives saves that are under way a moment. Then whatever programs still have open fails.
    void unmount();

signals:
    void mounted();
    void ended(const std::optional<Podhatch::Error> &failure); // Also if it was unmounted from outside.
    void linkChanged(Podhatch::MountLink::State state, const QString &cause);
    void failed(const Podhatch::Error &error); // A program's request has, and the program cannot know why.
    void fetching(const QByteArray &path, qint64 done, qint64 total);
    void fetched();
    void passingOn(const QByteArray &path); // In pieces, as there is no room for the whole file.

private:
    struct Server;

    void end(const Result<Done> &outcome);

    const Options m_options;
    const std::shared_ptr<Server> m_server;
    State m_state = State::Starting;
};

} // namespace Podhatch
