#pragma once

#include "core/mount/mountlink.h"

#include <QTemporaryFile>

namespace Podhatch {

// A mounted file's content on this computer, in a file without a name. It fetches what the file held only when that is
// needed, so adding to a file's end, or writing it afresh, costs no download. It is for one thread at a time.
//
// Its calls take the file's path, which a rename may have changed. The path is empty once the file is deleted.
class Draft
{
public:
    using Progress = std::function<void(qint64 done, qint64 total)>;

    static Result<std::unique_ptr<Draft>> of(const FileEntry &file, MountLink &link);
    static bool hasRoomFor(qint64 size); // While leaving as much again.

    qint64 size() const { return m_size; }
    bool isUnsaved() const { return m_isRewritten || m_size > m_stored; }
    bool wasSavedWhole() const { return m_wasSavedWhole; }

    // Fails with Changed if the file is no longer the one that the draft began with.
    Result<Done> fetch(const QByteArray &path, const Progress &progress = {});
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size);
    Result<Done> write(const QByteArray &path, qint64 offset, QByteArrayView bytes);
    Result<Done> append(QByteArrayView bytes); // At what is the file's end when it is saved.
    Result<Done> resize(const QByteArray &path, qint64 size);

    // What was only added goes to the file's end. Otherwise the file is replaced in one step, where that can be done.
    Result<Done> save(const QByteArray &path);

private:
    Draft(const FileEntry &file, MountLink &link);

    Result<Done> put(qint64 offset, QByteArrayView bytes);
    Result<Done> pass(qint64 from, qint64 size, const FileSession::Sink &sink);
    Result<bool> isHeldBy(FileSession &session, const QByteArray &path, qint64 at, qint64 from, qint64 size);
    Result<Done> send(FileSession &session, const QByteArray &path, FileSession::Opening opening, qint64 at,
                      qint64 from);
    Result<Done> saveEmpty(const QByteArray &path);
    Result<Done> saveAddition(const QByteArray &path);
    Result<Done> findAddition(FileSession &session, const QByteArray &path);
    Result<Done> saveWhole(const QByteArray &path);
    Result<Done> stage(FileSession &session, const QByteArray &staged, bool isRepeat, qint64 &arrived);
    Error localError() const;

    MountLink &m_link;
    const FileEntry m_origin;
    QTemporaryFile m_file;
    qint64 m_size;
    qint64 m_absent; // So many bytes at the start have not been fetched.
    qint64 m_stored; // So many were in the file when it was last seen or saved.
    bool m_isRewritten = false;
    bool m_onlyAppends = true;
    bool m_wasSavedWhole = false;
    std::optional<qint64> m_additionAt; // Where an unfinished save has begun to add.
};

} // namespace Podhatch
