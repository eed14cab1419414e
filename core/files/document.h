#pragma once

#include "core/files/filesystem.h"

namespace Podhatch {

// A file read whole, to be changed and saved back.
struct Document
{
    QByteArray path; // With its links followed, so that saving keeps them.
    QByteArray content;
};

struct SaveConsent
{
    bool despiteChanges = false; // Otherwise a file that no longer holds what was read gives a Changed error.
    bool inPlace = false;        // Otherwise a file that cannot be replaced with its owner kept gives a Busy error.
};

Result<Document> loadDocument(FileSession &session, const QByteArray &path, qint64 limit);

// Gives a staged file the owner and the mode of the `old` one, and then its place.
Result<Done> replaceFromStaging(FileSession &session, const QByteArray &staged, qint64 size, const QByteArray &path,
                                const Result<FileEntry> &old, bool inPlace);

// Replaces the file in one step, keeping its mode and owner.
Result<Done> saveDocument(const FileSystem &system, FileSession &session, const Document &loaded,
                          const QByteArray &content, SaveConsent consent);

} // namespace Podhatch
