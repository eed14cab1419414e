#pragma once

#include "core/terminal/line.h"

#include <QRegularExpression>

#include <optional>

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
    static LogPattern phrase(const QString &text);

    bool isEmpty() const { return !m_expression; }
    const QString &problem() const { return m_problem; } // Why a /…/ was taken as plain text.
    bool matches(const QString &line) const { return !m_expression || m_expression->match(line).hasMatch(); }
    QList<std::pair<qsizetype, qsizetype>> spansIn(const QString &line) const; // Start and length.

private:
    std::optional<QRegularExpression> m_expression;
    QString m_problem;
};

} // namespace Podhatch
