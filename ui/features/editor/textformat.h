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
    // Those that the user can choose from, as their names and what they are used for.
    static QList<std::pair<QByteArray, QString>> encodings();

    // Fails as Damaged for what is not text in its encoding, and as Invalid for text past the editor's limits.
    static Result<TextFormat> load(const QByteArray &bytes, QTextDocument &document,
                                   const QByteArray &chosenEncoding = {});

    // Fails if the encoding cannot hold the text.
    Result<QByteArray> save(const QTextDocument &document) const;
    QString description() const; // "UTF-16LE · CRLF"

private:
    Error lossIn(const QTextDocument &document) const;
    QString lineEndName() const;

    TextFile m_file; // Without its text.
    QByteArray m_padding;
    QString m_lineEnd;
    bool m_isMixed = false;
};

} // namespace Podhatch
