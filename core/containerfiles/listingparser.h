#pragma once

#include "core/files/filesession.h"

namespace Podhatch {

// These read what the container helper prints. The container is not trusted: a name that could lead out
// of its folder, or that appears twice, makes the whole answer an error.

enum class FolderState { Readable, Unreadable, Missing };

struct ListedFolder
{
    FolderState state = FolderState::Readable;
    QList<FileEntry> entries;
};

// Records of single paths, each named by its path.
Result<QList<FileEntry>> parseRecords(QByteArrayView output);

Result<QList<ListedFolder>> parseListings(const QByteArray &output, const QByteArrayList &folders);

// The names in one folder. `counted` is the shell's note of how many there are.
Result<QByteArrayList> parseNames(const QByteArray &output, const QByteArray &counted);

// The target in what `stat -c %N` prints for a link whose size is `length`. Empty if that is open to doubt.
QByteArray parseLinkTarget(const QByteArray &description, const QByteArray &path, qint64 length);

// By path. Tools print a path with a line break or a backslash each in their own way, so those are not found.
QHash<QByteArray, QByteArray> parseChecksums(const QByteArray &output);

} // namespace Podhatch
