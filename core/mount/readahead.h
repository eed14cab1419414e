#pragma once

#include "core/mount/mountlink.h"

#include <QDeadlineTimer>

namespace Podhatch {

// Whether one file has taken the other's name. Some volumes number a file anew at each look.
bool isAnotherFile(const FileEntry &now, const FileEntry &before);

// One program's way through a mounted file. It holds one checked piece, and pieces grow while the reading goes straight
// on. It never joins pieces of two files: if the file is replaced halfway, reading fails with Changed.
class ReadAhead
{
public:
    // With `wantsOneVersion`, any change but growth fails in the same way.
    ReadAhead(MountLink &link, bool wantsOneVersion)
        : m_link(link)
        , m_wantsOneVersion(wantsOneVersion)
    {
    }

    Result<Done> begin(const QByteArray &path, const FileEntry &expected);
    void beginWith(const QByteArray &wholeContent, const FileEntry &file);
    void clear(); // The file has been changed through the mount.
    std::optional<qint64> sizeSeen() const;
    bool isWhole() const { return m_offset == 0 && m_reachesEnd; }

    // The path is empty once the file is deleted.
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size);

    static constexpr qint64 firstPiece = qint64(256) << 10;

private:
    Result<Done> fetch(const QByteArray &path, qint64 offset, qint64 size, const FileEntry *small = nullptr);
    Result<Done> checkLastPiece(FileSession &session, const QByteArray &path) const;
    qint64 end() const { return m_offset + m_piece.size(); }

    MountLink &m_link;
    const bool m_wantsOneVersion;
    std::optional<FileEntry> m_file;
    qint64 m_offset = 0;
    qint64 m_position = 0; // Where the last read has ended.
    QByteArray m_piece;
    bool m_reachesEnd = false;
    QDeadlineTimer m_fresh;
};

} // namespace Podhatch
