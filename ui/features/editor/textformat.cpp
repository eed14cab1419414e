#include "ui/features/editor/textformat.h"

#include "core/base/boundedtext.h"
#include "core/base/tr.h"

#include <QTextBlock>
#include <QTextDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A line that does not end as most do carries its ending in its format, which undo restores too.
constexpr int ownLineEnd = QTextFormat::UserProperty;
constexpr qsizetype longestLine = 200'000; // Qt lays a line out whole, on every key.

struct Lines
{
    QString text; // With \n for every ending.
    QList<QStringView> endings;
    qsizetype longest = 0;
};

Lines splitLines(const QString &text)
{
    Lines lines;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        const bool isLast = at == text.size();
        if (!isLast && text[at] != u'\n' && text[at] != u'\r' && text[at] != QChar::ParagraphSeparator)
            continue;
        lines.text += QStringView(text).sliced(start, at - start);
        lines.longest = std::max(lines.longest, at - start);
        if (isLast)
            break;
        lines.endings.append(QStringView(text).sliced(at, QStringView(text).sliced(at).startsWith(u"\r\n") ? 2 : 1));
        lines.text += u'\n';
        start = at + lines.endings.last().size();
        at = start - 1;
    }
    return lines;
}

} // namespace

Result<TextFormat> TextFormat::load(const QByteArray &bytes, QTextDocument &document)
{
    TextFormat format;
    format.m_file = TextFile::decode(bytes);
    const Error notText(Error::Kind::Invalid, Tr::tr("This is not a text file, so the editor would damage it."));
    // Padding at the end is not shown, but it is kept.
    const QByteArray unpadded = format.m_file.encoded();
    if (!bytes.startsWith(unpadded) || format.m_file.text.contains(u'\0'))
        return notText;
    format.m_padding = bytes.sliced(unpadded.size());
    const QString text = std::exchange(format.m_file.text, {});
    const Lines lines = splitLines(text);
    if (lines.longest > longestLine)
        return Error(Error::Kind::Invalid,
                     Tr::tr("This file has a line longer than the editor's limit of %1 characters.").arg(longestLine));
    if (hasExcessAccents(text))
        return Error(Error::Kind::Invalid,
                     Tr::tr("This file has a character with more accents than the editor's limit of %1.")
                         .arg(longestCharacter - 1));
    format.m_lineEnd = u"\n"_s;
    for (const QString &ending : {u"\r\n"_s, u"\r"_s}) {
        if (lines.endings.count(ending) > lines.endings.count(format.m_lineEnd))
            format.m_lineEnd = ending;
    }

    document.setUndoRedoEnabled(false);
    document.setPlainText(lines.text);
    QTextBlock block = document.begin();
    for (const QStringView ending : lines.endings) {
        if (ending != format.m_lineEnd) {
            QTextBlockFormat own;
            own.setProperty(ownLineEnd, ending.toString());
            QTextCursor(block).setBlockFormat(own);
            format.m_isMixed = true;
        }
        block = block.next();
    }
    document.setUndoRedoEnabled(true);
    document.setModified(false);
    if (const Result<QByteArray> saved = format.save(document); !saved || *saved != bytes)
        return notText;
    return format;
}

Result<QByteArray> TextFormat::save(const QTextDocument &document) const
{
    TextFile file = m_file;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const QString line = block.text();
        if (file.encoding == QStringConverter::Latin1
            && std::ranges::any_of(line, [](QChar each) { return each.unicode() > 0xff; })) {
            return Error(Error::Kind::Invalid,
                         Tr::tr("Line %1 has a character that the file's encoding, Latin-1, cannot hold.")
                             .arg(block.blockNumber() + 1));
        }
        file.text += line;
        if (const QString own = m_isMixed ? block.blockFormat().stringProperty(ownLineEnd) : QString();
            block.next().isValid())
            file.text += own.isEmpty() ? m_lineEnd : own;
    }
    return file.encoded() + m_padding;
}

QString TextFormat::description() const
{
    const QString encoding = QLatin1String(QStringConverter::nameForEncoding(m_file.encoding));
    const QString ending = m_isMixed          ? Tr::tr("mixed line ends")
                         : m_lineEnd == u"\n" ? u"LF"_s
                         : m_lineEnd == u"\r" ? u"CR"_s
                                              : u"CRLF"_s;
    return (m_file.hasByteOrderMark ? Tr::tr("%1 with BOM").arg(encoding) : encoding) + u" · "_s + ending;
}

} // namespace Podhatch
