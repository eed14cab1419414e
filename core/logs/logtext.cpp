#include "core/logs/logtext.h"

#include "core/base/text.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void applyGraphics(QByteArrayView parameters, CellStyle &style)
{
    QList<quint32> codes;
    for (const QByteArray &code : parameters.toByteArray().replace("::", ";").replace(':', ';').split(';'))
        codes.append(code.toUInt());
    for (qsizetype at = 0; at < codes.size(); ++at) {
        const quint32 code = codes[at];
        const auto next = [&] { return codes.value(++at) & 0xff; };
        quint32 &colour = code / 10 == 4 || code >= 100 ? style.background : style.foreground;
        if (code == 0) {
            style = {};
        } else if (code == 1 || code == 22) {
            style.bold = code == 1;
        } else if (code == 3 || code == 23) {
            style.italic = code == 3;
        } else if (code == 4 || code == 24) {
            style.underline = code == 4;
        } else if (code == 7 || code == 27) {
            style.reverse = code == 7;
        } else if (code == 39 || code == 49) {
            colour = CellStyle::defaultColour;
        } else if ((code == 38 || code == 48) && next() == 5) {
            colour = CellStyle::indexed | next();
        } else if (code == 38 || code == 48) {
            colour = CellStyle::rgb;
            for (const int shift : {16, 8, 0})
                colour |= next() << shift;
        } else if ((code >= 30 && code < 50) || (code >= 90 && code < 108 && code % 10 < 8)) {
            colour = CellStyle::indexed | (code % 10 + (code >= 90 ? 8 : 0));
        }
    }
}

// The size of the sequence that starts with the ESC at the front.
qsizetype sequenceSize(QByteArrayView bytes)
{
    const char kind = bytes.size() > 1 ? bytes[1] : '\0';
    qsizetype at = 2;
    if (kind == '[') {
        while (at < bytes.size() && bytes[at] >= 0x20 && bytes[at] < 0x40)
            ++at;
    } else if (kind == ']') {
        while (at < bytes.size() && bytes[at] != '\a' && bytes[at - 1] != '\x1b')
            ++at;
    } else if (kind != '(') {
        at = 1;
    }
    return std::min(at + 1, bytes.size());
}

QString shownText(QByteArrayView bytes)
{
    if (std::ranges::all_of(bytes, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return QString::fromLatin1(bytes);
    QStringList parts = QString::fromUtf8(bytes).replace(u'\r', u' ').split(u'\t');
    for (QString &part : parts)
        part = printable(part);
    return parts.join(u'\t');
}

} // namespace

LogText LogText::parse(QByteArrayView bytes)
{
    LogText line;
    CellStyle style;
    for (qsizetype escape = 0; (escape = bytes.indexOf('\x1b')) >= 0;) {
        line.text += shownText(bytes.first(escape));
        const QByteArrayView sequence = bytes.sliced(escape, sequenceSize(bytes.sliced(escape)));
        bytes = bytes.sliced(escape + sequence.size());
        if (sequence.startsWith("\x1b[") && sequence.endsWith('m')) {
            applyGraphics(sequence.sliced(2).chopped(1), style);
            line.runs.append({line.text.size(), style});
        }
    }
    line.text += shownText(bytes);
    return line;
}

LogPattern LogPattern::phrase(const QString &text)
{
    LogPattern pattern;
    if (text.isEmpty())
        return pattern;
    const auto options =
        text == text.toLower() ? QRegularExpression::CaseInsensitiveOption : QRegularExpression::NoPatternOption;
    const bool isExpression = text.size() > 2 && text.startsWith(u'/') && text.endsWith(u'/');
    // The limit keeps an expression that backtracks without end from holding up a million lines.
    QRegularExpression expression("(*LIMIT_MATCH=100000)"_L1 + text.mid(1, text.size() - 2), options);
    if (isExpression && !expression.isValid())
        pattern.m_problem = expression.errorString();
    if (!isExpression || !expression.isValid())
        expression.setPattern(QRegularExpression::escape(text));
    pattern.m_expression = expression;
    return pattern;
}

QList<std::pair<qsizetype, qsizetype>> LogPattern::spansIn(const QString &line) const
{
    QList<std::pair<qsizetype, qsizetype>> spans;
    if (!m_expression)
        return spans;
    for (auto found = m_expression->globalMatch(line); found.hasNext() && spans.size() < 200;) {
        const QRegularExpressionMatch match = found.next();
        spans.emplaceBack(match.capturedStart(), match.capturedLength());
    }
    return spans;
}

} // namespace Podhatch
