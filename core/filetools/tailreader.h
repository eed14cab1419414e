#pragma once

#include "core/files/filesession.h"
#include "core/filetools/taillines.h"

namespace Podhatch {

// A position in a growing file, which outlasts any session. It goes by the file's name, as `tail -F` does.
//
// Each read begins a little before the position, and those bytes must be the ones that were read last. So a file that
// was emptied is noticed even if it has grown past its old size since.
class TailReader
{
public:
    static constexpr qint64 farthestBack = qint64(256) << 20; // A log holds no more.

    TailReader(QByteArray path, qint64 backlog); // It starts so many bytes before the end.

    // Adds what is new to lines(), up to a limit. Returns whether there is more. It may be called again after an error.
    Result<bool> poll(FileSession &session);
    TailLines &lines() { return m_lines; }

private:
    enum class Found { End, More, OtherBytes };
    struct Rotated
    {
        std::optional<FileEntry> file = {}; // Named by its path.
        bool hasSuccessor = false;          // The log was rotated again meanwhile.
    };

    Result<FileEntry> lookAtPath(FileSession &session) const;
    Result<bool> followRotation(FileSession &session, const Result<FileEntry> &named);
    Result<Rotated> findRotated(FileSession &session) const;
    Result<bool> begin(FileSession &session, const FileEntry &file, const QString &remark);
    void skipTo(qint64 offset);
    Result<Found> readOn(FileSession &session, const FileEntry &file);

    const QByteArray m_path;
    const qint64 m_backlog;
    std::optional<FileEntry> m_file; // Named by the real path that it had when it was begun.
    qint64 m_offset = 0;
    qint64 m_firstSize = 0; // What is before this was there from the start.
    QByteArray m_overlap;
    TailLines m_lines;
};

} // namespace Podhatch
