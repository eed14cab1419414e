#pragma once

#include "core/files/filesystem.h"

#include <QMimeData>
#include <QUrl>

namespace Podhatch {

// Files on their way to a copy: from a pane, or from the desktop.
struct FileSelection
{
    static FileSelection in(const QMimeData *data); // Without paths if it names no files.
    static bool mayBeIn(const QMimeData *data);     // Without asking the other program for anything.

    FileSystemPtr system;
    QByteArrayList paths;
};

// A pane's files in a drag or on the clipboard. Those of a container exist only for this program, so this
// has no URLs for them.
class FileMimeData : public QMimeData
{
public:
    static constexpr QLatin1String mimeType{"application/x-podhatch-files"};

    explicit FileMimeData(FileSelection files);

    const FileSelection selection;
};

QUrl localUrl(const QByteArray &path);

} // namespace Podhatch
