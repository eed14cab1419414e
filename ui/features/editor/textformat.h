#pragma once

#include "core/base/result.h"
#include "core/base/textfile.h"

class QTextDocument;

namespace Podhatch {

// How a text file was saved: its encoding, its byte order mark and the end of each line. What the user
// does not change goes back byte for byte.
class TextFormat
{
public:
    // Fails for what is not text, and for what would not go back unchanged.
    static Result<TextFormat> load(const QByteArray &bytes, QTextDocument &document);

    // Fails if the encoding cannot hold the text.
    Result<QByteArray> save(const QTextDocument &document) const;
    QString description() const; // "UTF-16LE · CRLF"

private:
    TextFile m_file; // Without its text.
    QByteArray m_padding;
    QString m_lineEnd;
    bool m_isMixed = false;
};

} // namespace Podhatch
