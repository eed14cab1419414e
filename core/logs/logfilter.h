#pragma once

#include "core/logs/logbuffer.h"
#include "core/logs/logfields.h"
#include "core/logs/logtext.h"

namespace Podhatch {

// One line, in each form in which a search may want it. A form is made when it is first asked for.
class LogProbe
{
public:
    // `line` is whole. `cluster` is empty unless the log spans several.
    void reset(const LogBuffer::Line &line, const QString &label = {}, const QString &cluster = {});

    const LogMark &mark() const { return m_line.mark; }
    const QString &cluster() const { return m_cluster; }
    bool mayHold(QByteArrayView bytes) const; // False only if no field can have them, which is quick to tell.
    const LogFields &fields();
    bool holds(const LogPattern &pattern); // As it was written, or with its fields' escapes decoded.

private:
    LogBuffer::Line m_line;
    QString m_label;
    QString m_cluster;
    std::optional<QString> m_text;
    std::optional<QString> m_decoded;
    LogFields m_fields;
    bool m_hasFields = false;
};

// What the user types to narrow a log: words, /expressions/ and comparisons of fields, each perhaps after a !.
// Whatever cannot be compared is looked for as text, so no filter is ever refused.
class LogFilter
{
public:
    using Terms = quint64; // A bit for each.

    LogFilter() = default;
    explicit LogFilter(const QString &text);
    // The term that keeps the lines with this field. Empty if the key cannot be typed.
    static QString termFor(const QString &key, const QString &value);
    // The same filter, in which `cluster=` means a line's context if its value names one of these.
    LogFilter among(const QStringList &contexts) const;

    bool isEmpty() const { return m_terms.isEmpty(); }
    const QString &problem() const { return m_problem; } // Why a term does not mean what it seems to.

    // A line and its stack trace pass together, by the terms that any of them meets.
    Terms termsMetBy(LogProbe &line) const;
    bool passes(Terms met) const { return met == m_wanted; }

    bool isAbout(QByteArrayView key) const;
    QList<std::pair<qsizetype, qsizetype>> spansIn(const QString &text) const; // Start and length.

private:
    enum class Relation { None, Equal, Unequal, Less, AtMost, Greater, AtLeast };
    struct Amount
    {
        double value;
        bool isDuration;
    };
    struct Term
    {
        bool relates(double order) const;
        bool equals(QByteArrayView field) const;
        bool accepts(QByteArrayView field) const;
        std::optional<bool> judgeWithoutReading(const LogProbe &line) const;
        bool isMetBy(LogProbe &line) const;

        LogPattern text;
        Relation relation = Relation::None;
        QByteArray key = {};
        QByteArray value = {};
        bool ignoresCase = false;
        bool isLiteral = false; // Then a field that equals the value holds its very bytes, but for their case.
        bool namesContext = false;
        std::optional<QRegularExpression> form = {}; // For a value that bytes cannot be compared with.
        std::optional<Amount> amount = {};
        LogLevel level = LogLevel::None;
    };

    static std::optional<Amount> amountOf(QByteArrayView text);
    Term termOf(const QString &word);
    void note(const QString &word, const QString &reason);

    QList<Term> m_terms;
    Terms m_wanted = 0;
    QString m_problem;
};

} // namespace Podhatch
