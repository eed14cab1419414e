// The only file that knows libvterm. What it uses is the same in 0.1 and 0.3.
#include "core/terminal/screen.h"

#include <QRegularExpression>

#include <vterm.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

quint32 colourOf(const VTermColor &colour)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour))
        return CellStyle::defaultColour;
    if (VTERM_COLOR_IS_INDEXED(&colour))
        return CellStyle::indexed | colour.indexed.idx;
    return CellStyle::rgb | quint32(colour.rgb.red) << 16 | quint32(colour.rgb.green) << 8 | colour.rgb.blue;
}

VTermColor vtermColour(quint32 colour, VTermColorType asDefault)
{
    VTermColor converted{};
    if (colour == CellStyle::defaultColour)
        converted.type = asDefault;
    else if (colour & CellStyle::indexed)
        vterm_color_indexed(&converted, quint8(colour));
    else
        vterm_color_rgb(&converted, quint8(colour >> 16), quint8(colour >> 8), quint8(colour));
    return converted;
}

Line lineOf(const VTermScreenCell *cells, int columns)
{
    int size = columns;
    while (size > 0 && cells[size - 1].chars[0] == 0 && VTERM_COLOR_IS_DEFAULT_BG(&cells[size - 1].bg)
           && !cells[size - 1].attrs.reverse)
        --size;
    Line line;
    line.codes.reserve(size_t(size));
    for (int column = 0; column < size; ++column) {
        const VTermScreenCell &cell = cells[column];
        const bool isTail = cell.chars[0] == Line::wideTail;
        line.codes.push_back(cell.chars[0]);
        for (int i = 1; cell.chars[0] != 0 && !isTail && i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0; ++i)
            line.combining.emplace_back(column, cell.chars[i]);
        const CellStyle style{colourOf(cell.fg),      colourOf(cell.bg),         cell.attrs.bold != 0,
                              cell.attrs.italic != 0, cell.attrs.underline != 0, cell.attrs.strike != 0,
                              cell.attrs.reverse != 0};
        if (!line.runs.empty() && (isTail || line.runs.back().style == style))
            line.runs.back().end = column + 1;
        else
            line.runs.push_back({column + 1, style});
    }
    // libvterm 0.1 does not record wrapping, so a full line is taken to have wrapped.
    line.wrapped = line.at(columns - 1) != 0;
    return line;
}

void fillCells(const Line &line, VTermScreenCell *cells, int columns)
{
    for (int column = 0; column < columns; ++column) {
        const CellStyle style = line.styleAt(column);
        VTermScreenCell &cell = cells[column] = {};
        cell.chars[0] = line.at(column) == Line::wideTail ? 0 : line.at(column);
        cell.width = line.at(column + 1) == Line::wideTail && column + 1 < columns ? 2 : 1;
        cell.fg = vtermColour(style.foreground, VTERM_COLOR_DEFAULT_FG);
        cell.bg = vtermColour(style.background, VTERM_COLOR_DEFAULT_BG);
        cell.attrs.bold = style.bold;
        cell.attrs.italic = style.italic;
        cell.attrs.underline = style.underline;
        cell.attrs.strike = style.strike;
        cell.attrs.reverse = style.reverse;
    }
    for (const auto &[column, mark] : line.combining) {
        if (column < columns)
            *std::find(cells[column].chars, cells[column].chars + VTERM_MAX_CHARS_PER_CELL - 1, 0U) = mark;
    }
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

} // namespace

struct Screen::Callbacks
{
    static Screen &of(void *user) { return *static_cast<Screen *>(user); }

    static int damage(VTermRect area, void *user)
    {
        of(user).touch(area.start_row, area.end_row);
        return 1;
    }

    static int setProperty(VTermProp property, VTermValue *value, void *user)
    {
        Screen &screen = of(user);
        if (property == VTERM_PROP_CURSORVISIBLE)
            screen.m_cursorVisible = value->boolean;
        else if (property == VTERM_PROP_ALTSCREEN)
            screen.m_alternate = value->boolean;
        else if (property == VTERM_PROP_MOUSE)
            screen.m_wantsMouse = value->number != VTERM_PROP_MOUSE_NONE;
        else if (property == VTERM_PROP_CURSORSHAPE)
            screen.m_cursorShape = CursorShape(std::clamp(value->number - VTERM_PROP_CURSORSHAPE_BLOCK, 0, 2));
        return 1;
    }

    static int pushLine(int columns, const VTermScreenCell *cells, void *user)
    {
        Screen &screen = of(user);
        if (screen.m_scrollback.size() == scrollbackLimit)
            screen.m_scrollback.pop_front();
        screen.m_scrollback.push_back(lineOf(cells, columns));
        ++screen.m_topLine;
        return 1;
    }

    static int popLine(int columns, VTermScreenCell *cells, void *user)
    {
        Screen &screen = of(user);
        if (screen.m_scrollback.empty())
            return 0;
        fillCells(screen.m_scrollback.back(), cells, columns);
        screen.m_scrollback.pop_back();
        --screen.m_topLine;
        return 1;
    }

    static void output(const char *bytes, size_t size, void *user) { of(user).m_input.append(bytes, qsizetype(size)); }
};

Screen::Screen(QObject *parent)
    : QObject(parent)
    , m_terminal(vterm_new(24, 80))
{
    static const VTermScreenCallbacks callbacks = [] {
        VTermScreenCallbacks all{};
        all.damage = Callbacks::damage;
        all.settermprop = Callbacks::setProperty;
        all.sb_pushline = Callbacks::pushLine;
        all.sb_popline = Callbacks::popLine;
        return all;
    }();
    vterm_set_utf8(m_terminal, 1);
    vterm_output_set_callback(m_terminal, Callbacks::output, this);
    m_screen = vterm_obtain_screen(m_terminal);
    vterm_screen_set_callbacks(m_screen, &callbacks, this);
    vterm_screen_set_damage_merge(m_screen, VTERM_DAMAGE_SCROLL);
    vterm_screen_enable_altscreen(m_screen, 1);
    vterm_screen_reset(m_screen, 1);
}

Screen::~Screen()
{
    vterm_free(m_terminal);
}

void Screen::feed(QByteArrayView output)
{
    constexpr qsizetype piece = 1024; // libvterm's working memory grows with each write, and is limited.
    for (qsizetype at = 0; at < output.size(); at += piece) {
        const QByteArray safe = m_filter.filter(output.sliced(at, std::min(piece, output.size() - at)));
        vterm_input_write(m_terminal, safe.constData(), size_t(safe.size()));
    }
    flush();
}

void Screen::resize(QSize cells)
{
    cells = cells.expandedTo({4, 2}).boundedTo({1000, 500});
    const QSize before = std::exchange(m_size, cells);
    if (before == cells)
        return;
    vterm_set_size(m_terminal, cells.height(), cells.width());
    // libvterm can leave the margins and the cursor outside a smaller screen, and would then write there.
    if (before.boundedTo(cells) != before) {
        const CellPosition at = cursor();
        const QByteArray repair = "\x1b[r\x1b[s\x1b[" + QByteArray::number(std::max<qint64>(at.line - m_topLine, 0) + 1)
                                + ';' + QByteArray::number(at.column + 1) + 'H';
        vterm_input_write(m_terminal, repair.constData(), size_t(repair.size()));
    }
    touch(0, cells.height());
    flush();
}

void Screen::reset()
{
    feed(m_alternate ? "\x18\x1b[?1049l" : "\x18");
    feed("\x1b[!p\x1b[?1000l\x1b[?2004l\x1b[?25h");
}

void Screen::touch(int firstRow, int endRow)
{
    m_firstTouched = m_endTouched == 0 ? firstRow : std::min(m_firstTouched, firstRow);
    m_endTouched = std::max(m_endTouched, endRow);
}

void Screen::flush()
{
    vterm_screen_flush_damage(m_screen);
    touch(m_cursorRow, m_cursorRow + 1);
    m_cursorRow = int(cursor().line - m_topLine);
    touch(m_cursorRow, m_cursorRow + 1);
    emit changed(m_firstTouched, std::exchange(m_endTouched, 0));
    if (!m_input.isEmpty())
        emit input(std::exchange(m_input, {}));
}

Line Screen::line(qint64 number) const
{
    if (number < firstLine() || number >= endLine())
        return {};
    if (number < m_topLine)
        return m_scrollback[size_t(number - firstLine())];
    std::vector<VTermScreenCell> cells(size_t(m_size.width()));
    for (int column = 0; column < m_size.width(); ++column)
        vterm_screen_get_cell(m_screen, {int(number - m_topLine), column}, &cells[size_t(column)]);
    Line line = lineOf(cells.data(), m_size.width());
    line.wrapped = line.wrapped && !m_alternate;
    return line;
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
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal), &position);
    return {m_topLine + position.row, position.col};
}

bool Screen::pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text)
{
    if (const VTermKey special = specialKey(key); special != VTERM_KEY_NONE) {
        vterm_keyboard_key(m_terminal, special, modifiersOf(modifiers));
    } else {
        const QByteArray bytes = plainKey(key, modifiers, text);
        if (bytes.isEmpty())
            return false;
        // Ctrl+Alt with a printable result is AltGr, and the character is what was meant.
        const bool isAltGr =
            modifiers.testFlags(Qt::ControlModifier | Qt::AltModifier) && !text.isEmpty() && text.front().isPrint();
        m_input += modifiers & Qt::AltModifier && !isAltGr ? '\x1b' + bytes : bytes;
    }
    flush();
    return true;
}

void Screen::type(const QString &text)
{
    m_input += text.toUtf8();
    flush();
}

void Screen::paste(const QString &text)
{
    // Without control characters, pasted text cannot end the paste early and run as commands.
    static const QRegularExpression controls(uR"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f])"_s);
    vterm_keyboard_start_paste(m_terminal);
    m_input += QString(text).remove(controls).replace("\r\n"_L1, "\r"_L1).replace(u'\n', u'\r').toUtf8();
    vterm_keyboard_end_paste(m_terminal);
    flush();
}

void Screen::moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_move(m_terminal, cell.y(), cell.x(), modifiersOf(modifiers));
    flush();
}

void Screen::pressMouse(int button, bool pressed, Qt::KeyboardModifiers modifiers)
{
    vterm_mouse_button(m_terminal, button, pressed, modifiersOf(modifiers));
    flush();
}

} // namespace Podhatch
