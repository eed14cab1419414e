#pragma once

#include "core/filetools/errand.h"

namespace Podhatch {

struct OwnerChange
{
    QByteArrayList paths;
    // A number, or a name from that place's own /etc/passwd or /etc/group. An empty one is left as it is.
    QString user = {};
    QString group = {};
    bool isRecursive = false;
};

// A link itself gets the owner, never what it leads to. It gives the paths that it could not change.
Job<Gaps> *changeOwner(const Permit &permit, const FileSystemPtr &system, const OwnerChange &change, QObject *owner);

} // namespace Podhatch
