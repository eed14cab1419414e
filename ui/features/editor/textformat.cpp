#include "ui/features/editor/textformat.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QStringDecoder>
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

QList<std::pair<QByteArray, QString>> TextFormat::encodings()
{
    QList<std::pair<QByteArray, QString>> all{
        {"windows-1252", Tr::tr("Western European")},
        {"ISO-8859-1", Tr::tr("Western European, Latin-1")},
        {"ISO-8859-15", Tr::tr("Western European, Latin-9")},
        {"windows-1250", Tr::tr("Central European")},
        {"ISO-8859-2", Tr::tr("Central European, Latin-2")},
        {"windows-1251", Tr::tr("Cyrillic")},
        {"KOI8-R", Tr::tr("Russian")},
        {"windows-1253", Tr::tr("Greek")},
        {"windows-1254", Tr::tr("Turkish")},
        {"windows-1255", Tr::tr("Hebrew")},
        {"windows-1256", Tr::tr("Arabic")},
        {"GB18030", Tr::tr("Simplified Chinese")},
        {"Big5", Tr::tr("Traditional Chinese")},
        {"Shift_JIS", Tr::tr("Japanese")},
        {"EUC-JP", Tr::tr("Japanese")},
        {"EUC-KR", Tr::tr("Korean")},
        {"UTF-16LE", Tr::tr("Unicode")},
        {"UTF-16BE", Tr::tr("Unicode")},
    };
    // Qt takes most of them from ICU, and may be built without it.
    all.removeIf([](const auto &entry) { return !QStringDecoder(entry.first.constData()).isValid(); });
    return all;
}

Result<TextFormat> TextFormat::load(const QByteArray &bytes, QTextDocument &document, const QByteArray &chosenEncoding)
{
    TextFormat format;
    format.m_file = TextFile::decode(bytes, chosenEncoding);
    const Error notText(Error::Kind::Damaged, Tr::tr("This file is not valid %1 text, so the editor would damage it.")
                                                  .arg(QLatin1String(format.m_file.encoding)));
    if (!format.m_file.isValid || format.m_file.text.contains(u'\0'))
        return notText;
    // Padding at the end is not shown, but it is kept.
    const QByteArray unpadded = format.m_file.encoded();
    format.m_padding = bytes.mid(unpadded.size());
    const auto isPadding = [](char byte) { return byte == '\0' || byte == '\x1a'; };
    if (!bytes.startsWith(unpadded) || !std::ranges::all_of(format.m_padding, isPadding))
        return notText;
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
        file.text += block.text();
        if (const QString own = m_isMixed ? block.blockFormat().stringProperty(ownLineEnd) : QString();
            block.next().isValid())
            file.text += own.isEmpty() ? m_lineEnd : own;
    }
    if (!file.canHold(file.text))
        return lossIn(document);
    return file.encoded() + m_padding;
}

Error TextFormat::lossIn(const QTextDocument &document) const
{
    QTextBlock block = document.begin();
    while (block.next().isValid() && m_file.canHold(block.text()))
        block = block.next();
    QString character;
    for (const char32_t code : block.text().toUcs4()) {
        character = QString::fromUcs4(&code, 1);
        if (!m_file.canHold(character))
            break;
    }
    return {Error::Kind::Invalid,
            Tr::tr("Line %1 has the character \"%2\", which the file's encoding, %3, cannot hold.")
                .arg(QString::number(block.blockNumber() + 1), printable(character), QLatin1String(m_file.encoding)),
            Tr::tr("Remove or replace it, and save again.")};
}

QString TextFormat::lineEndName() const
{
    if (m_isMixed)
        return Tr::tr("mixed line ends");
    return QString(m_lineEnd).replace(u'\r', "CR"_L1).replace(u'\n', "LF"_L1);
}

QString TextFormat::description() const
{
    const QString encoding = QLatin1String(m_file.encoding);
    return (m_file.hasByteOrderMark ? Tr::tr("%1 with BOM").arg(encoding) : encoding) + u" · "_s + lineEndName();
}

} // namespace Podhatch
