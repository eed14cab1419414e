#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

// Reads the records that the container helper prints for `folders`. The container is not trusted: a
// name that could lead out of its folder, or that appears twice, makes the whole answer an error.
Result<QList<Result<FolderContent>>> parseListings(const QByteArray &output, const QByteArrayList &folders);

// The same for the record of a single path.
Result<FileEntry> parseStat(const QByteArray &output, const QByteArray &name);

} // namespace Podhatch
