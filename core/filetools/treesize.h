#pragma once

#include "core/filetools/errand.h"

namespace Podhatch {

struct TreeSize
{
    QString text() const; // "1.2 MiB in 3 files and 1 folder"

    qint64 bytes = 0; // The lengths of the files. One with several names counts once.
    qint64 files = 0;
    qint64 folders = 0;     // Inside.
    bool isComplete = true; // Otherwise it is at least this.
};

struct Measurement
{
    TreeSize total = {};
    QHash<QByteArray, TreeSize> byPath = {}; // Of those that were asked about.
    Gaps gaps = {};
};

// `links` is about the paths themselves, and those inside are never followed. `listener` gets the total so far.
Job<Measurement> *measureFiles(const FileSystemPtr &system, const QByteArrayList &paths, FileSession::Links links,
                               const Teller<TreeSize> &listener, QObject *owner);

} // namespace Podhatch
