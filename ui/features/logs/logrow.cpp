#include "ui/features/logs/logrow.h"

#include "core/base/tr.h"
#include "core/logs/logmeaning.h"
#include "ui/screen/terminalcolours.h"

#include <QApplication>
#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestLogRow = 48'000; // In characters. Laying out more would be felt.
constexpr qsizetype mostLogRowLines = 1000;
constexpr qsizetype logLevelWidth = 5;

QTextCharFormat formatOf(const CellStyle &style)
{
    QTextCharFormat format;
    const QColor ink = resolveColour(style.foreground, colourOf(Tone::Text), isDark());
    const QColor paper = resolveColour(style.background, QApplication::palette().color(QPalette::Base), isDark());
    format.setForeground(style.reverse ? paper : ink);
    if (style.reverse || style.background != CellStyle::defaultColour)
        format.setBackground(style.reverse ? ink : paper);
    format.setFontWeight(style.bold ? QFont::Bold : QFont::Normal);
    format.setFontItalic(style.italic);
    format.setFontUnderline(style.underline);
    return format;
}

QList<QByteArrayView> linesOfField(QByteArrayView text)
{
    QList<QByteArrayView> lines;
    while (!text.isEmpty()) {
        const qsizetype end = text.indexOf('\n');
        lines.append(end < 0 ? text : text.first(end));
        text = text.sliced(std::min(lines.last().size() + 1, text.size()));
    }
    return lines;
}

class LogRowWriter
{
public:
    LogRowWriter(const LogDocument &document, const LogLook &look, qint64 number)
        : m_document(document)
        , m_look(look)
        , m_number(number)
        , m_line(document.buffer().at(number))
    {
    }

    LogRow write()
    {
        m_row.mark = m_line.mark;
        writePrefix();
        const qsizetype start = m_row.text.size();
        m_row.prefixSize = int(start);
        if (m_look.isRaw || m_line.mark.shape == LogShape::Plain)
            writeAsItIs();
        else if (m_line.mark.shape == LogShape::Fields)
            writeRecord();
        else
            writeRefusal();
        const QString body = m_row.text.sliced(start);
        for (const auto &[at, length] : m_document.filter().spansIn(body))
            colour(start + at, length, inked(colourOf(Tone::Text), colourOf(Token::TextSelection)));
        const Token ground = m_number == m_look.match ? Token::CurrentMatch : Token::Match;
        for (const auto &[at, length] : m_look.highlight.spansIn(body))
            colour(start + at, length, inked(colourOf(Token::OnMatch), colourOf(ground)));
        return m_row;
    }

private:
    void colour(qsizetype start, qsizetype length, const QTextCharFormat &format)
    {
        m_row.formats.append({int(start), int(length), format});
    }

    void add(const QString &text, const QTextCharFormat &format)
    {
        colour(m_row.text.size(), text.size(), format);
        m_row.text += text;
    }

    void add(const QString &text, Tone tone) { add(text, inked(colourOf(tone))); }

    void addColoured(const LogText &shown)
    {
        for (qsizetype i = 0; i < shown.runs.size() && m_row.formats.size() < 400; ++i) {
            const qsizetype end = i + 1 < shown.runs.size() ? shown.runs[i + 1].start : shown.text.size();
            colour(m_row.text.size() + shown.runs[i].start, end - shown.runs[i].start, formatOf(shown.runs[i].style));
        }
        m_row.text += shown.text;
    }

    void startLine(qsizetype further = 0)
    {
        m_row.text += QChar(QChar::LineSeparator)
                    + QString(std::clamp(m_row.levelStart, LogRow::indent, 3 * LogRow::indent) + further, u' ');
        ++m_lineCount;
    }

    bool isFull() const { return m_row.text.size() > longestLogRow || m_lineCount > mostLogRowLines; }

    bool isSought(const QString &text) const
    {
        return !m_document.filter().spansIn(text).isEmpty()
            || (!m_look.highlight.isEmpty() && m_look.highlight.matches(text));
    }

    void writePrefix()
    {
        const LogDocument::Prefix &prefix = m_document.prefix();
        add(prefix.timeOf(m_line), Tone::Muted);
        const QString cluster = prefix.clusterOf(m_line.source);
        if (const QColor tint = m_look.clusterColours.value(m_line.source); tint.isValid() && !cluster.isEmpty()) {
            add(cluster.chopped(1), inked(colourOf(Tone::Text), blend(colourOf(Token::Page), tint, 0.24)));
            m_row.text += u' ';
        } else {
            add(cluster, Tone::Muted);
        }
        add(prefix.labelOf(m_line.source).sliced(cluster.size()), inked(seriesColour(m_line.source)));
    }

    void writeAsItIs()
    {
        const LogText shown = LogText::parse(m_line.text);
        if (m_line.isRemark)
            add(shown.text, inked(colourOf(Tone::Warning), tintOf(Tone::Warning)));
        else
            addColoured(shown);
    }

    void writeTimeAndLevel(qint64 time)
    {
        if (!m_document.prefix().hasTime) {
            const QString clock = QDateTime::fromMSecsSinceEpoch(time / 1'000'000).toString(u"HH:mm:ss.zzz");
            add((time > 0 ? clock : QString()).leftJustified(LogRow::indent), Tone::Muted);
        }
        m_row.levelStart = int(m_row.text.size());
        QTextCharFormat format = inked(colourOf(toneOf(m_line.mark.level)));
        format.setFontWeight(m_line.mark.level >= LogLevel::Warning ? QFont::Bold : QFont::Normal);
        add(QString::fromLatin1(nameOf(m_line.mark.level)).leftJustified(logLevelWidth), format);
        m_row.text += "  "_L1;
    }

    void writeRefusal()
    {
        writeTimeAndLevel(m_line.time);
        const QString reason = m_line.mark.shape == LogShape::TooDeep
                                 ? Tr::tr("This JSON is nested more than %1 levels deep.").arg(LogFields::deepest)
                                 : Tr::tr("This JSON has more than %1 MiB or %L2 fields.")
                                       .arg(LogFields::longestLine >> 20)
                                       .arg(LogFields::mostFields);
        add(reason + u' ' + Tr::tr("Raw text shows it."), inked(colourOf(Tone::Warning), tintOf(Tone::Warning)));
        add("  "_L1 + fieldText(m_line.text, 24), Tone::Muted);
    }

    void writeRecord()
    {
        m_fields.read(m_document.buffer().wholeAt(m_number).text);
        const LogRoles roles = LogRoles::of(m_fields);
        m_row.canOpen = true;
        writeTimeAndLevel(
            (roles.time < 0 ? std::nullopt : timeOfField(m_fields.value(roles.time))).value_or(m_line.time));
        for (const LogColumn &column : m_look.columns)
            m_row.text += column.cellOf(m_fields).leftJustified(column.width) + "  "_L1;

        const QByteArray message = messageOf(m_fields, roles.message);
        QList<QByteArrayView> below = linesOfField(message);
        const QByteArrayView first = below.isEmpty() ? QByteArrayView() : below.takeFirst();
        if (first.size() > LogBuffer::longestLine / 2)
            m_row.text += fieldText(first, LogBuffer::longestLine / 2);
        else
            addColoured(LogText::parse(first));

        const qsizetype limit = m_row.text.size() + 2000;
        for (qsizetype index = 0; index < std::min(m_fields.count(), mostLogRowLines); ++index) {
            const QByteArrayView key = m_fields.key(index);
            if (index == roles.message || index == roles.level || index == roles.time)
                continue;
            if ((isTraceKey(key) || isErrorKey(key)) && m_fields.value(index).contains('\n'))
                below += linesOfField(m_fields.value(index));
            else if (m_row.text.size() < limit)
                writeBeside(index, first.isEmpty());
        }
        if (m_look.opened.contains(m_number))
            writeFields();
        else
            writeExcerpt(below);
    }

    // A field stands beside the message if it says what went wrong, or why the line was found.
    void writeBeside(qsizetype index, bool isAlways)
    {
        const QByteArrayView key = m_fields.key(index);
        const QByteArrayView value = m_fields.value(index);
        if (std::ranges::any_of(m_look.columns,
                                [key](const LogColumn &each) { return key == QByteArrayView(each.key); }))
            return;
        const bool isError = isErrorKey(key) && !value.isEmpty() && value != QByteArrayView("null");
        if (!isAlways && !isError && m_document.filter().isEmpty() && m_look.highlight.isEmpty())
            return;
        const QString name = fieldText(key, 100) + u'=';
        const QString text = fieldText(value, 500);
        if (!isAlways && !isError && !m_document.filter().isAbout(key) && !isSought(name + text) && !isSought(text))
            return;
        if (!m_row.text.endsWith("  "_L1))
            m_row.text += "  "_L1;
        add(name, Tone::Muted);
        add(text, isError ? Tone::Bad : Tone::Text);
    }

    // Where a trace starts and ends, since languages differ in which of them tells the most.
    void writeExcerpt(const QList<QByteArrayView> &lines)
    {
        qsizetype skipped = 0;
        for (qsizetype index = 0; index < lines.size(); ++index) {
            const bool isDue = index < 3 || index == lines.size() - 1 || lines.size() <= 5;
            const bool mayBeSought = m_lineCount < 16 && index < mostLogRowLines;
            const QString text = isDue || mayBeSought ? fieldText(lines[index], 500) : QString();
            if (!isDue && !(mayBeSought && isSought(text))) {
                ++skipped;
                continue;
            }
            if (const qsizetype count = std::exchange(skipped, 0); count > 0) {
                startLine();
                add(count == 1 ? Tr::tr("… 1 more line") : Tr::tr("… %L1 more lines").arg(count), Tone::Accent);
            }
            startLine();
            add(text, Tone::Muted);
        }
    }

    void writeFields()
    {
        qsizetype width = 0;
        for (qsizetype index = 0; index < m_fields.count(); ++index)
            width = std::clamp<qsizetype>(m_fields.key(index).size(), width, 32);
        bool isCut = false;
        for (qsizetype index = 0; index < m_fields.count() && !(isCut = isFull()); ++index) {
            const auto start = int(m_row.text.size() + 1);
            startLine();
            add(fieldText(m_fields.key(index), 200).leftJustified(width) + "  "_L1, Tone::Muted);
            const QList<QByteArrayView> lines = linesOfField(m_fields.value(index));
            for (qsizetype line = 0; line < lines.size() && !(isCut = isFull()); ++line) {
                if (line > 0)
                    startLine(width + 2);
                m_row.text += fieldText(lines[line], LogBuffer::longestLine / 2);
            }
            m_row.fields.append({start, int(m_row.text.size()), m_fields.key(index).toByteArray(),
                                 m_fields.value(index).toByteArray()});
        }
        if (isCut) {
            startLine();
            add(Tr::tr("… Raw text shows the rest."), Tone::Accent);
        }
    }

    const LogDocument &m_document;
    const LogLook &m_look;
    const qint64 m_number;
    const LogBuffer::Line m_line;
    LogFields m_fields;
    LogRow m_row;
    qsizetype m_lineCount = 0;
};

} // namespace

QString LogColumn::cellOf(const LogFields &fields) const
{
    const qsizetype index = fields.indexOf(key);
    return index < 0 ? QString() : fieldText(fields.value(index), widest).replace(u'\t', u' ');
}

LogRow LogRow::of(const LogDocument &document, const LogLook &look, qint64 number)
{
    return LogRowWriter(document, look, number).write();
}

QString LogRow::header(const LogDocument::Prefix &prefix, const QList<LogColumn> &columns)
{
    const auto cell = [](const QString &title, qsizetype width) { return title.leftJustified(width, u' ', true); };
    const qsizetype cluster = prefix.clusterOf(0).size();
    QString text = cell(Tr::tr("Time"), prefix.timeOf({}).size()) + cell(Tr::tr("Cluster"), cluster)
                 + cell(Tr::tr("Source"), prefix.labelOf(0).size() - cluster)
                 + cell(Tr::tr("Time"), prefix.hasTime ? 0 : indent) + cell(Tr::tr("Level"), logLevelWidth + 2);
    for (const LogColumn &column : columns)
        text += cell(fieldText(column.key, LogColumn::widest), column.width + 2);
    return text + Tr::tr("Message");
}

const LogRow::Field *LogRow::fieldAt(int offset) const
{
    const auto found = std::ranges::find_if(
        fields, [offset](const Field &field) { return offset >= field.start && offset <= field.end; });
    return found == fields.end() ? nullptr : &*found;
}

QString fieldText(QByteArrayView bytes, qsizetype most)
{
    const QByteArrayView front = bytes.first(std::min(bytes.size(), 4 * most));
    QString text = LogText::parse(front).text;
    if (text.size() <= most && front.size() == bytes.size())
        return text;
    text.truncate(most - 1);
    text.chop(!text.isEmpty() && text.back().isHighSurrogate() ? 1 : 0);
    return text + u'…';
}

QTextCharFormat inked(const QColor &ink, const QColor &paper)
{
    QTextCharFormat format;
    format.setForeground(ink);
    if (paper.isValid())
        format.setBackground(paper);
    return format;
}

Tone toneOf(LogLevel level)
{
    if (level >= LogLevel::Error)
        return Tone::Bad;
    if (level == LogLevel::Warning)
        return Tone::Warning;
    return level == LogLevel::Info ? Tone::Accent : Tone::Muted;
}

} // namespace Podhatch
