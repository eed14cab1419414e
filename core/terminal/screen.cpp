#include "core/terminal/screen.h"

#include "core/base/text.h"

namespace Podhatch {

namespace {

// "file://host/path". The filter cuts a long command short, and half a path would name another folder.
QByteArray folderIn(const QByteArray &address)
{
    constexpr qsizetype longestAddress = 2000;
    const qsizetype start = address.indexOf('/', qsizetype(qstrlen("file://")));
    if (!address.startsWith("file://") || start < 0 || address.size() > longestAddress)
        return {};
    const QByteArray path = QByteArray::fromPercentEncoding(address.sliced(start));
    return path.contains('\0') ? QByteArray() : path;
}

} // namespace

void Screen::feed(QByteArrayView output)
{
    constexpr qsizetype piece = 8192;
    for (qsizetype at = 0; at < output.size(); at += piece) {
        const bool hadOtherSet = m_filter.hasOtherCharacterSet();
        QByteArray safe = m_filter.filter(output.sliced(at, std::min(piece, output.size() - at)));
        for (const QByteArray &command : m_filter.takeCommands())
            obey(command);
        if (m_drawnLine && !safe.isEmpty())
            safe.remove(0, prepareForRedraw(safe));

        // In a flood, libvterm takes the first two lines, and so shows what it would do with the others.
        QByteArrayView rest = safe;
        const qsizetype probe = safe.indexOf('\n', safe.indexOf('\n') + 1) + 1;
        if (probe > 0 && safe.size() > 256 && !hadOtherSet && !safe.first(probe).contains('\x1b')
            && !safe.contains('\x0e')) {
            write(rest.first(probe - 1));
            m_hasScrolledAll = false;
            write("\n");
            rest = rest.sliced(probe);
            rest = rest.sliced(m_hasScrolledAll && cursor().column == 0 ? appendPlainLines(rest) : 0);
        }
        write(rest);
    }
    showChanges();
    sendInput();
}

// Whole lines of ASCII at the foot of the screen leave libvterm's state as it is, so it need not see them.
qsizetype Screen::appendPlainLines(QByteArrayView safe)
{
    const QRect area = m_grid->area();
    std::vector<QByteArrayView> lines;
    lines.reserve(size_t(safe.size()) / 4);
    const char *at = safe.begin();
    while (true) {
        const char *end = std::find_if(at, safe.end(), [](char byte) { return byte < ' ' || byte > '~'; });
        if (end - at >= area.width() || safe.end() - end < 2 || end[0] != '\r' || end[1] != '\n')
            break;
        lines.emplace_back(at, end);
        at = end + 2;
    }

    const auto room = size_t(area.bottom());
    if (lines.size() > room && !isAlternate() && m_pen.background == CellStyle::defaultColour) {
        // Lines that would leave the screen before it is next painted go straight to the scrollback.
        for (size_t row = 0; row < room; ++row)
            scroll(area, {0, 1});
        for (const QByteArrayView text : std::span(lines).first(lines.size() - room))
            keepAnother().setAscii(text, m_pen);
        for (int row = 0; const QByteArrayView text : std::span(lines).last(room))
            m_grid->putAscii(row++, text, m_pen);
    } else {
        for (const QByteArrayView text : lines) {
            m_grid->putAscii(area.bottom(), text, m_pen);
            scroll(area, {0, 1});
        }
    }
    correctRowSizes();
    return at - safe.begin();
}

// Anything else, such as a request for the clipboard, is ignored.
void Screen::obey(const QByteArray &command)
{
    if (command.startsWith("0;") || command.startsWith("2;")) {
        if (const QString title = printable(QString::fromUtf8(command.mid(2, 400)));
            std::exchange(m_title, title) != title)
            emit titleChanged();
    } else if (command.startsWith("7;")) {
        m_folder = folderIn(command.sliced(2));
    } else if (command == "10;?" || command == "11;?") {
        const QByteArray hex = QByteArray::number(m_defaultColours.at(command == "11;?" ? 1 : 0) | 0xff000000U, 16);
        m_input += "\x1b]" + command.first(3) + "rgb:" + hex.sliced(2, 2).repeated(2) + '/'
                 + hex.sliced(4, 2).repeated(2) + '/' + hex.sliced(6).repeated(2) + "\x1b\\";
    }
}

void Screen::scroll(QRect part, QPoint by)
{
    const QRect area = m_grid->area();
    part &= area;
    if (!isAlternate() && part.top() == 0 && part.width() == area.width()) {
        for (int row = 0; row < std::min(by.y(), part.height()); ++row)
            m_primary.row(row).copyTo(keepAnother());
    }
    m_grid->scroll(part, by, m_pen.background);
    m_hasScrolledAll = part == area && by == QPoint(0, 1);
    touch(part.top(), part.bottom() + 1);
}

void Screen::erase(QRect part)
{
    m_grid->erase(part, m_pen.background);
    touch(part.top(), part.bottom() + 1);
    // What comes after a cleared screen does not continue the line above it.
    const bool isCleared = part.top() <= 1 && part.bottom() == size().height() - 1 && line(m_topLine).textEnd() == 0;
    if (isCleared && !isAlternate() && !m_scrollback.empty())
        m_scrollback.back().wrapped = false;
}

Line &Screen::keepAnother()
{
    ++m_topLine;
    const size_t kept = m_scrollback.size();
    if (kept < scrollbackLimit)
        return m_scrollback.emplace_back();
    if (kept > scrollbackLimit) // After a reflow. It returns to the limit a row at a time.
        m_scrollback.pop_front();
    m_scrollback.push_back(std::move(m_scrollback.front()));
    m_scrollback.pop_front();
    return m_scrollback.back();
}

void Screen::reset()
{
    feed(isAlternate() ? "\x18\x1b[?1049l" : "\x18");
    feed("\x1b[!p\x1b(B\x0f\x1b[?1000l\x1b[?1004l\x1b[?2004l\x1b[?5l\x1b[?25h\x1b]0;\a");
}

void Screen::setDefaultColours(quint32 foreground, quint32 background)
{
    m_defaultColours = {foreground, background};
}

void Screen::touch(int firstRow, int endRow)
{
    m_firstTouched = m_endTouched == 0 ? firstRow : std::min(m_firstTouched, firstRow);
    m_endTouched = std::max(m_endTouched, endRow);
}

void Screen::showChanges()
{
    touch(m_cursorRow, m_cursorRow + 1);
    m_cursorRow = int(cursor().line - m_topLine);
    touch(m_cursorRow, m_cursorRow + 1);
    emit changed(m_firstTouched, std::exchange(m_endTouched, 0));
}

Line Screen::line(qint64 number) const
{
    if (number >= firstLine() && number < m_topLine)
        return m_scrollback[size_t(number - firstLine())];
    Line line;
    if (number >= m_topLine && number < endLine())
        m_grid->row(int(number - m_topLine)).copyTo(line);
    return line;
}

bool Screen::wraps(qint64 number) const
{
    if (number < firstLine() || number >= endLine())
        return false;
    return number < m_topLine ? m_scrollback[size_t(number - firstLine())].wrapped
                              : m_grid->row(int(number - m_topLine)).wrapped;
}

std::pair<qint64, qint64> Screen::rowsOfLine(qint64 number) const
{
    qint64 first = number;
    while (wraps(first - 1))
        --first;
    while (wraps(number))
        ++number;
    return {first, number + 1};
}

QString Screen::text(CellPosition from, CellPosition to) const
{
    QString text;
    for (qint64 number = std::max(from.line, firstLine()); number <= std::min(to.line, endLine() - 1); ++number) {
        const Line row = line(number);
        text += row.text(number == from.line ? from.column : 0, number == to.line ? to.column : row.size());
        if (number == to.line || row.wrapped)
            continue;
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    return text;
}

QString Screen::allText() const
{
    return text({firstLine(), 0}, {endLine(), 0});
}

} // namespace Podhatch
