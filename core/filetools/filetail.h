#pragma once

#include "core/base/backoff.h"
#include "core/files/filesystem.h"
#include "core/logs/logdocument.h"
#include "core/resources/tablewatch.h"

namespace Podhatch {

class TailReader;

// Fills a document with the lines of a growing file. It asks for them now and then through one session, so it leaves no
// tail running in a container. After a dropped link it carries on from the same byte.
class FileTail : public QObject
{
    Q_OBJECT

public:
    FileTail(LogDocument &document, FileSystemPtr system, const QByteArray &path, qint64 backlog,
             QObject *parent = nullptr);

    const WatchState &state() const { return m_state; }
    void retry(); // Connects now, if it is not connected.

signals:
    void stateChanged();

private:
    void fail(const Error &error);
    void setState(const WatchState &state);

    LogDocument &m_document;
    const FileSystemPtr m_system;
    const std::shared_ptr<TailReader> m_reader; // The worker's, while one runs.
    FileSystem::Hold m_hold;
    QPointer<QObject> m_reading;
    WatchState m_state;
    bool m_hasWorked = false;
    QTimer m_timer;
    Backoff m_backoff{std::chrono::seconds(10)};
};

} // namespace Podhatch
