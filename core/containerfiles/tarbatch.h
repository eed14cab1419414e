#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

// Many small regular files as one tar archive in memory.
Result<QByteArray> packFiles(const QList<SmallFile> &files);

// The content of each whole regular file, by its name in the archive. Nothing is written anywhere, and
// the caller looks up only the names it asked for, so the archive's names need no trust.
QHash<QByteArray, QByteArray> unpackFiles(const QByteArray &archive);

} // namespace Podhatch
