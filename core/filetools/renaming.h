#pragma once

#include "core/filetools/errand.h"

namespace Podhatch {

struct Renaming
{
    QByteArrayList toCopy = {}; // Their names are taken, or the folder is on another mount.
    Gaps failures = {};
};

// Moves paths into a folder of the same place, as far as a rename that replaces nothing can do it.
Job<Renaming> *renameInto(const Permit &permit, const FileSystemPtr &system, const QByteArrayList &paths,
                          const QByteArray &folder, QObject *owner);

} // namespace Podhatch
