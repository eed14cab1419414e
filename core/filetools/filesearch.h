#pragma once

#include "core/filetools/errand.h"

namespace Podhatch {

struct FileQuery
{
    static constexpr qsizetype mostHits = 5000;
    static constexpr qint64 largestFile = qint64(256) << 20; // Whose content is read.

    QByteArray folder;
    QString name = {}; // As NamePattern takes it.
    QString text = {}; // If set, only files that hold it are found.
    Qt::CaseSensitivity sensitivity = Qt::CaseInsensitive;
};

struct FileHit
{
    FileEntry entry; // Named by its path.
    qint64 line = 0; // The first that holds the text.
    QString excerpt = {};
};

struct SearchNews
{
    QList<FileHit> hits = {}; // Since the last news. The rest counts from the start.
    qint64 examined = 0;
    Gaps gaps = {};
    QString setback = {};
};

enum class SearchEnd { Complete, TooManyHits };

// Looks through a folder and all below it. Content is read through the session, so it needs no grep.
Job<SearchEnd> *searchFiles(const FileSystemPtr &system, const FileQuery &query, const Teller<SearchNews> &listener,
                            QObject *owner);

} // namespace Podhatch
