#pragma once

#include "core/base/result.h"

#include <QStringConverter>

namespace Podhatch {

// A text file as people save it: UTF-8, -16 or -32 with or without a byte order mark, or Latin-1.
struct TextFile
{
    static constexpr qint64 maximumSize = qint64(16) << 20;

    static Result<TextFile> read(const QString &path);
    static TextFile decode(const QByteArray &bytes);

    QByteArray utf8() const;    // Every line ends in \n.
    QByteArray encoded() const; // As it was saved.

    QString text; // With its own line ends.
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasByteOrderMark = false;
};

// Replaces `path` in one step, or leaves it as it was. A link is followed and permissions are kept.
Result<Done> writeAtomically(const QString &path, const QByteArray &content);

} // namespace Podhatch
