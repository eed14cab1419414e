#pragma once

#include "core/terminal/line.h"

#include <QRegularExpression>

namespace Podhatch {

// One line of a log as it is shown. Colours are kept, other escape sequences are dropped, and control
// characters are spelled out.
struct LogText
{
    struct Run
    {
        qsizetype start;
        CellStyle style;
    };

    static LogText parse(QByteArrayView bytes);

    QString text;
    QList<Run> runs; // Empty if it has no colours.
};

// What the user looks for in a log. Case counts once the text has a capital; /…/ is a regular expression.
class LogPattern
{
public:
    // A filter: a line must hold every word, and none that starts with a !.
    static LogPattern words(const QString &text);
    static LogPattern phrase(const QString &text);

    bool isEmpty() const { return m_terms.isEmpty(); }
    bool matches(const QString &line) const;
    QList<std::pair<qsizetype, qsizetype>> spansIn(const QString &line) const; // Start and length.

private:
    void add(const QString &text, bool isNegated);

    QList<std::pair<QRegularExpression, bool>> m_terms;
};

} // namespace Podhatch
