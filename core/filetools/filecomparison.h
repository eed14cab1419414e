#pragma once

#include "core/files/filesystem.h"
#include "core/operations/linediff.h"

namespace Podhatch {

struct FileComparison
{
    static constexpr qint64 largestText = qint64(8) << 20;
    static constexpr qsizetype mostLines = 200'000;

    enum class Verdict {
        Same,
        Lines,    // They differ in `lines`.
        Spelling, // Only in the ends of their lines, or in their encoding.
        Binary,   // These two differ too, but have no lines to show.
        TooLarge,
    };

    static FileComparison of(const QByteArray &before, const QByteArray &after);

    Verdict verdict = Verdict::Same;
    qint64 sizeBefore = 0;
    qint64 sizeAfter = 0;
    QList<DiffLine> lines = {}; // Printable.
};

// A file of any place, taken as the old one, with a file of this computer. Large ones are compared by checksum.
Job<FileComparison> *compareFiles(const FileSystemPtr &system, const QByteArray &path, const QByteArray &localPath,
                                  QObject *owner);

} // namespace Podhatch
