// The only file that knows libvterm. It uses the state layer, as far as that is the same in 0.1 and 0.3.
#include "core/terminal/screen.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <vterm.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QSize largestScreen(1000, 500);

quint32 colourOf(const VTermColor &colour)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour))
        return CellStyle::defaultColour;
    if (VTERM_COLOR_IS_INDEXED(&colour))
        return CellStyle::indexed | colour.indexed.idx;
    return CellStyle::rgb | quint32(colour.rgb.red) << 16 | quint32(colour.rgb.green) << 8 | colour.rgb.blue;
}

QRect rectOf(VTermRect area)
{
    return {area.start_col, area.start_row, std::max(area.end_col - area.start_col, 0),
            std::max(area.end_row - area.start_row, 0)};
}

VTermModifier modifiersOf(Qt::KeyboardModifiers modifiers)
{
    return VTermModifier((modifiers & Qt::ShiftModifier ? VTERM_MOD_SHIFT : 0)
                         | (modifiers & Qt::AltModifier ? VTERM_MOD_ALT : 0)
                         | (modifiers & Qt::ControlModifier ? VTERM_MOD_CTRL : 0));
}

VTermKey specialKey(int key)
{
    static const QHash<int, VTermKey> keys{{Qt::Key_Up, VTERM_KEY_UP},         {Qt::Key_Down, VTERM_KEY_DOWN},
                                           {Qt::Key_Left, VTERM_KEY_LEFT},     {Qt::Key_Right, VTERM_KEY_RIGHT},
                                           {Qt::Key_Insert, VTERM_KEY_INS},    {Qt::Key_Delete, VTERM_KEY_DEL},
                                           {Qt::Key_Home, VTERM_KEY_HOME},     {Qt::Key_End, VTERM_KEY_END},
                                           {Qt::Key_PageUp, VTERM_KEY_PAGEUP}, {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN}};
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12)
        return VTermKey(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    return keys.value(key, VTERM_KEY_NONE);
}

// libvterm would send these in a form that shells do not know whenever a modifier is held.
QByteArray plainKey(int key, Qt::KeyboardModifiers modifiers, const QString &text)
{
    const bool control = modifiers.testFlag(Qt::ControlModifier);
    switch (key) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return "\r";
    case Qt::Key_Backspace:
        return control ? "\b" : "\x7f";
    case Qt::Key_Tab:
        return "\t";
    case Qt::Key_Backtab:
        return "\x1b[Z";
    case Qt::Key_Escape:
        return "\x1b";
    default:
        if (control && !(modifiers & Qt::AltModifier) && (key == Qt::Key_Space || key == Qt::Key_At))
            return {1, '\0'};
        if (control && text.isEmpty() && key >= Qt::Key_A && key <= Qt::Key_Underscore)
            return {1, char(key - Qt::Key_At)};
        return text.toUtf8();
    }
}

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

struct Screen::Callbacks
{
    static Screen &of(void *user) { return *static_cast<Screen *>(user); }

    static int putGlyph(VTermGlyphInfo *glyph, VTermPos at, void *user)
    {
        Screen &screen = of(user);
        // Text that reaches the start of a row without the cursor having been moved has wrapped.
        if (Grid::Row *above = screen.m_grid->rowAt(at.row - 1);
            above && at.col == 0 && screen.m_lastGlyphEnd >= screen.size().width() - 1)
            above->wrapped = true;
        size_t count = 0;
        while (count < VTERM_MAX_CHARS_PER_CELL && glyph->chars[count] != 0)
            ++count;
        screen.m_grid->put({at.col, at.row}, {glyph->chars, count}, glyph->width, screen.m_pen);
        screen.m_lastGlyphEnd = at.col + glyph->width;
        screen.m_lastGlyphRow = at.row;
        screen.touch(at.row, at.row + 1);
        return 1;
    }

    static int moveCursor(VTermPos to, VTermPos, int, void *user)
    {
        // It also moves along with the text.
        Screen &screen = of(user);
        if (to.row != screen.m_lastGlyphRow || to.col < screen.m_lastGlyphEnd - 2)
            screen.m_lastGlyphEnd = -1;
        return 1;
    }

    static int scroll(VTermRect area, int downward, int rightward, void *user)
    {
        of(user).scroll(rectOf(area), {rightward, downward});
        return 1;
    }

    static int erase(VTermRect area, int, void *user)
    {
        of(user).m_grid->erase(rectOf(area), of(user).m_pen.background);
        of(user).touch(area.start_row, area.end_row);
        return 1;
    }

    static int setPen(VTermAttr attribute, VTermValue *value, void *user)
    {
        CellStyle &pen = of(user).m_pen;
        if (attribute == VTERM_ATTR_BOLD)
            pen.bold = value->boolean;
        else if (attribute == VTERM_ATTR_ITALIC)
            pen.italic = value->boolean;
        else if (attribute == VTERM_ATTR_UNDERLINE)
            pen.underline = value->number != 0;
        else if (attribute == VTERM_ATTR_STRIKE)
            pen.strike = value->boolean;
        else if (attribute == VTERM_ATTR_REVERSE)
            pen.reverse = value->boolean;
        else if (attribute == VTERM_ATTR_FOREGROUND)
            pen.foreground = colourOf(value->color);
        else if (attribute == VTERM_ATTR_BACKGROUND)
            pen.background = colourOf(value->color);
        return 1;
    }

    static int setProperty(VTermProp property, VTermValue *value, void *user)
    {
        Screen &screen = of(user);
        if (property == VTERM_PROP_CURSORVISIBLE) {
            screen.m_cursorVisible = value->boolean;
        } else if (property == VTERM_PROP_MOUSE) {
            screen.m_wantsMouse = value->number != VTERM_PROP_MOUSE_NONE;
        } else if (property == VTERM_PROP_CURSORSHAPE) {
            screen.m_cursorShape = CursorShape(std::clamp(value->number - VTERM_PROP_CURSORSHAPE_BLOCK, 0, 2));
        } else if (property == VTERM_PROP_REVERSE) {
            screen.m_reversed = value->boolean;
            screen.touch(0, screen.size().height());
        } else if (property == VTERM_PROP_ALTSCREEN) {
            if (!screen.isAlternate())
                screen.m_primaryCursorRow = int(screen.cursor().line - screen.m_topLine);
            screen.m_grid = value->boolean ? &screen.m_alternate : &screen.m_primary;
            screen.touch(0, screen.size().height());
        }
        return 1;
    }

    static int setLineInfo(int index, const VTermLineInfo *info, const VTermLineInfo *, void *user)
    {
        if (Grid::Row *row = of(user).m_grid->rowAt(index))
            row->scale = Line::Scale(info->doublewidth ? 1 + std::min<int>(info->doubleheight, 2) : 0);
        of(user).touch(index, index + 1);
        return 1;
    }

    static void output(const char *bytes, size_t size, void *user) { of(user).m_input.append(bytes, qsizetype(size)); }
};

Screen::Screen(QObject *parent)
    : QObject(parent)
    , m_terminal(vterm_new(largestScreen.height(), size().width()))
{
    static const VTermStateCallbacks callbacks = [] {
        VTermStateCallbacks all{};
        all.putglyph = Callbacks::putGlyph;
        all.movecursor = Callbacks::moveCursor;
        all.scrollrect = Callbacks::scroll;
        all.erase = Callbacks::erase;
        all.setpenattr = Callbacks::setPen;
        all.settermprop = Callbacks::setProperty;
        all.setlineinfo = Callbacks::setLineInfo;
        return all;
    }();
    vterm_set_utf8(m_terminal, 1);
    vterm_output_set_callback(m_terminal, Callbacks::output, this);
    m_state = vterm_obtain_state(m_terminal);
    vterm_state_set_callbacks(m_state, &callbacks, this);
    // libvterm 0.3 never enlarges its list of rows, so it starts with room for all.
    vterm_state_reset(m_state, 1);
    vterm_set_size(m_terminal, size().height(), size().width());
}

Screen::~Screen()
{
    vterm_free(m_terminal);
}

void Screen::feed(QByteArrayView output)
{
    constexpr qsizetype piece = 8192;
    for (qsizetype at = 0; at < output.size(); at += piece) {
        const bool hadOtherSet = m_filter.hasOtherCharacterSet();
        const QByteArray safe = m_filter.filter(output.sliced(at, std::min(piece, output.size() - at)));
        for (const QByteArray &command : m_filter.takeCommands())
            obey(command);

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

void Screen::write(QByteArrayView safe)
{
    constexpr qsizetype piece = 1024; // libvterm's working memory grows with each write, and is limited.
    while (!safe.isEmpty()) {
        qsizetype size = std::min(piece, safe.size());
        while (size < safe.size() && (safe[size] & 0xc0) == 0x80) // It mis-decodes a character that is split.
            ++size;
        vterm_input_write(m_terminal, safe.data(), size_t(size));
        safe = safe.sliced(size);
    }
}

// Whole lines of ASCII at the foot of the screen leave libvterm's state as it is, so it need not see them.
qsizetype Screen::appendPlainLines(QByteArrayView safe)
{
    const QRect area = m_grid->area();
    std::vector<QByteArrayView> lines;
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
    return at - safe.begin();
}

// Anything else, such as a request for the clipboard, is ignored.
void Screen::obey(const QByteArray &command)
{
    if (command == OutputFilter::clearScrollback) {
        m_scrollback.clear();
    } else if (command.startsWith("0;") || command.startsWith("2;")) {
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

Line &Screen::keepAnother()
{
    ++m_topLine;
    if (m_scrollback.size() < scrollbackLimit)
        return m_scrollback.emplace_back();
    m_scrollback.push_back(std::move(m_scrollback.front()));
    m_scrollback.pop_front();
    return m_scrollback.back();
}

void Screen::resize(QSize cells)
{
    cells = cells.expandedTo({4, 2}).boundedTo(largestScreen);
    const QSize before = size();
    if (before == cells)
        return;

    // The cursor's row stays in view, and lines that had to leave come back when there is room.
    const CellPosition at = cursor();
    int alternateRow = int(at.line - m_topLine);
    int &primaryRow = isAlternate() ? m_primaryCursorRow : alternateRow;
    for (; primaryRow >= cells.height(); --primaryRow) {
        m_primary.row(0).copyTo(keepAnother());
        m_primary.dropTop();
    }
    for (int room = cells.height() - before.height(); room > 0 && !isAlternate() && !m_scrollback.empty();
         --room, ++primaryRow) {
        m_primary.addTop(Grid::Row::from(m_scrollback.back()));
        m_scrollback.pop_back();
        --m_topLine;
    }
    m_primary.resize(cells);
    m_alternate.resize(cells);
    vterm_set_size(m_terminal, cells.height(), cells.width());
    // libvterm can leave the margins and the cursor outside a smaller screen, and would then write there.
    write(QByteArray("\x1b[r\x1b[s\x1b[" + QByteArray::number(alternateRow + 1) + ';'
                     + QByteArray::number(at.column + 1) + 'H'));
    touch(0, cells.height());
    showChanges();
}

void Screen::reset()
{
    feed(isAlternate() ? "\x18\x1b[?1049l" : "\x18");
    feed("\x1b[!p\x1b(B\x0f\x1b[?1000l\x1b[?1004l\x1b[?2004l\x1b[?5l\x1b[?25h\x1b]0;\a");
}

void Screen::keepAlternate()
{
    if (!isAlternate())
        return;
    std::vector<Line> lines;
    for (qint64 number = m_topLine; number < endLine(); ++number)
        lines.push_back(line(number));
    while (!lines.empty() && lines.back().text(0, lines.back().size()).trimmed().isEmpty())
        lines.pop_back();
    feed("\x18\x1b[?1049l\x1b[!p");
    write(cursor().column > 0 ? "\r\n\x1b[J" : "\x1b[J");
    for (Line &kept : lines) {
        kept.wrapped = false;
        *m_primary.rowAt(int(cursor().line - m_topLine)) = Grid::Row::from(kept);
        write("\r\n");
    }
    touch(0, size().height());
    showChanges();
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

void Screen::sendInput()
{
    if (!m_input.isEmpty())
        emit input(std::exchange(m_input, {}));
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

QString Screen::text(CellPosition from, CellPosition to) const
{
    QString text;
    for (qint64 number = std::max(from.line, firstLine()); number <= std::min(to.line, endLine() - 1); ++number) {
        const Line row = line(number);
        QString part = row.text(number == from.line ? from.column : 0, number == to.line ? to.column : row.size());
        const bool endsHere = number < to.line && !row.wrapped;
        while (endsHere && part.endsWith(u' '))
            part.chop(1);
        text += endsHere ? part + u'\n' : part;
    }
    return text;
}

QString Screen::allText() const
{
    return text({firstLine(), 0}, {endLine(), 0});
}

CellPosition Screen::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(m_state, &position);
    return {m_topLine + position.row, position.col};
}

bool Screen::bracketsPaste()
{
    // libvterm tells only by what it sends.
    const qsizetype before = m_input.size();
    vterm_keyboard_start_paste(m_terminal);
    const bool brackets = m_input.size() > before;
    m_input.truncate(before);
    return brackets;
}

bool Screen::isMeaningful(int key, Qt::KeyboardModifiers modifiers, const QString &text)
{
    return specialKey(key) != VTERM_KEY_NONE || !plainKey(key, modifiers, text).isEmpty();
}

void Screen::pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text)
{
    if (const VTermKey special = specialKey(key); special != VTERM_KEY_NONE) {
        vterm_keyboard_key(m_terminal, special, modifiersOf(modifiers));
    } else {
        const QByteArray bytes = plainKey(key, modifiers, text);
        // Ctrl+Alt with a printable result is AltGr, and the character is what was meant.
        const bool isAltGr =
            modifiers.testFlags(Qt::ControlModifier | Qt::AltModifier) && !text.isEmpty() && text.front().isPrint();
        m_input += modifiers & Qt::AltModifier && !isAltGr && !bytes.isEmpty() ? '\x1b' + bytes : bytes;
    }
    sendInput();
}

void Screen::type(const QString &text)
{
    m_input += text.toUtf8();
    sendInput();
}

void Screen::paste(const QString &text)
{
    // Without control characters, pasted text cannot end the paste early and run as commands.
    static const QRegularExpression controls(uR"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f])"_s);
    vterm_keyboard_start_paste(m_terminal);
    m_input += QString(text).remove(controls).replace("\r\n"_L1, "\r"_L1).replace(u'\n', u'\r').toUtf8();
    vterm_keyboard_end_paste(m_terminal);
    sendInput();
}

void Screen::setFocused(bool focused)
{
    focused ? vterm_state_focus_in(m_state) : vterm_state_focus_out(m_state);
    sendInput();
}

void Screen::moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_move(m_terminal, cell.y(), cell.x(), modifiersOf(modifiers));
    sendInput();
}

void Screen::pressMouse(int button, bool pressed, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_button(m_terminal, button, pressed, modifiersOf(modifiers));
    sendInput();
}

} // namespace Podhatch
