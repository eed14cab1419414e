#pragma once

#include "core/base/result.h"

namespace Podhatch {

// A text file, in UTF-8 unless a byte order mark names another encoding. Nothing is guessed.
struct TextFile
{
    static constexpr qint64 maximumSize = qint64(16) << 20;

    // What is not valid in the encoding becomes U+FFFD, which does no harm in a comment.
    static Result<TextFile> read(const QString &path);
    // Refuses such a file. For text that is stored again, or sent on.
    static Result<TextFile> readExactly(const QString &path);
    // A `chosenEncoding` is the user's, and overrides the mark.
    static TextFile decode(const QByteArray &bytes, const QByteArray &chosenEncoding = {});

    QByteArray utf8() const;    // Every line ends in \n.
    QByteArray encoded() const; // As it was saved.
    bool canHold(const QString &characters) const;

    QString text;                  // With its own line ends.
    QByteArray encoding = "UTF-8"; // A name that QStringConverter knows.
    bool hasByteOrderMark = false;
    bool isValid = true;
};

// Replaces `path` in one step, or leaves it as it was. A link is followed and permissions are kept.
Result<Done> writeAtomically(const QString &path, const QByteArray &content);

} // namespace Podhatch
