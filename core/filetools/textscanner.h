#pragma once

#include <QStringDecoder>
#include <QStringMatcher>

namespace Podhatch {

// Finds the first place of a text in a file of UTF-8 that comes in pieces. Its memory does not grow with the file, or
// with a line.
class TextScanner
{
public:
    TextScanner(const QString &text, Qt::CaseSensitivity sensitivity);

    void feed(QByteArrayView bytes);

    bool hasFound() const { return m_hasFound; }
    qint64 line() const { return m_line; } // From 1.
    // The line around the text, printable. Empty if that part of the file is not text.
    const QString &excerpt() const { return m_excerpt; }

private:
    const QStringMatcher m_matcher;
    const qsizetype m_length;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_window;
    qint64 m_line = 1; // Where the window starts, until the text is found.
    bool m_hasFound = false;
    QString m_excerpt;
};

} // namespace Podhatch
