// The part of Screen that drives libvterm. It uses the state layer, as far as that is the same in 0.1 and 0.3.
#include "core/terminal/screen.h"

#include <QScopedValueRollback>

#include <vterm.h>

namespace Podhatch {

namespace {

constexpr QByteArrayView wideStandIn = "\xe4\xb8\x80"; // Any character that libvterm knows to be wide.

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

} // namespace

struct Screen::Callbacks
{
    static Screen &of(void *user) { return *static_cast<Screen *>(user); }

    static int putGlyph(VTermGlyphInfo *glyph, VTermPos at, void *user)
    {
        Screen &screen = of(user);
        const Glyph last = std::exchange(screen.m_lastGlyph, {at.row, at.col, at.col + glyph->width});
        if (screen.m_isPretending)
            return 1;
        // Text that reaches the start of a row without the cursor having been moved has wrapped.
        if (at.col == 0 && last.end >= screen.size().width() - 1)
            screen.m_grid->wrap(at.row - 1, last.end);
        size_t count = 0;
        while (count < VTERM_MAX_CHARS_PER_CELL && glyph->chars[count] != 0)
            ++count;
        const quint32 *characters = screen.m_standsFor != 0 ? &screen.m_standsFor : glyph->chars;
        screen.m_grid->put({at.col, at.row}, {characters, count}, glyph->width, screen.m_pen);
        screen.touch(at.row, at.row + 1);
        return 1;
    }

    static int moveCursor(VTermPos to, VTermPos, int, void *user)
    {
        // It also moves along with the text.
        Screen &screen = of(user);
        const Glyph &last = screen.m_lastGlyph;
        if (to.row != last.row || to.col != (last.end < screen.m_grid->widthOf(last.row) ? last.end : last.start))
            screen.m_lastGlyph = {};
        return 1;
    }

    static int scroll(VTermRect area, int downward, int rightward, void *user)
    {
        if (!of(user).m_isPretending)
            of(user).scroll(rectOf(area), {rightward, downward});
        of(user).correctRowSizes();
        return 1;
    }

    static int erase(VTermRect area, int, void *user)
    {
        of(user).erase(rectOf(area));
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
                screen.m_primaryCaret = screen.caret();
            screen.m_grid = value->boolean ? &screen.m_alternate : &screen.m_primary;
            screen.touch(0, screen.size().height());
        }
        return 1;
    }

    static int setLineInfo(int index, const VTermLineInfo *info, const VTermLineInfo *, void *user)
    {
        if (Grid::Row *row = of(user).m_grid->rowAt(index))
            row->scale = Line::Scale(info->doublewidth ? 1 + std::min<int>(info->doubleheight, 2) : 0);
        of(user).m_hasHadDoubleRows |= info->doublewidth != 0;
        of(user).touch(index, index + 1);
        return 1;
    }

    static void output(const char *bytes, size_t size, void *user) { of(user).m_input.append(bytes, qsizetype(size)); }
};

Screen::Screen(QObject *parent)
    : QObject(parent)
    , m_terminal(vterm_new(largestSize.height(), size().width()))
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

void Screen::write(QByteArrayView safe)
{
    constexpr qsizetype piece = 1024; // libvterm's working memory grows with each write, and is limited.
    while (!safe.isEmpty()) {
        qsizetype size = std::min(piece, safe.size());
        while (size < safe.size() && (safe[size] & 0xc0) == 0x80) // It mis-decodes a character that is split.
            ++size;
        const qsizetype aside = safe.first(size).indexOf(OutputFilter::asideMarker);
        vterm_input_write(m_terminal, safe.data(), size_t(aside < 0 ? size : aside));
        safe = safe.sliced(aside < 0 ? size : aside + 1);
        if (aside >= 0)
            carryOut(m_filter.takeAside());
    }
}

void Screen::carryOut(OutputFilter::Aside aside)
{
    using Kind = OutputFilter::Aside::Kind;
    std::optional<QPoint> &saved = isAlternate() ? m_savedInAlternate : m_savedInPrimary;
    switch (aside.kind) {
    case Kind::Mark: {
        const QPoint at = caret();
        m_grid->addMark({at.x() - 1, at.y()}, aside.code);
        touch(at.y(), at.y() + 1);
        break;
    }
    case Kind::WideCharacter: {
        const QScopedValueRollback<quint32> meaning(m_standsFor, aside.code);
        write(wideStandIn);
        break;
    }
    case Kind::Faint:
    case Kind::NotFaint:
        m_pen.faint = aside.kind == Kind::Faint;
        break;
    case Kind::SaveCursor:
        saved = caret();
        break;
    case Kind::RestoreCursor:
        placeCaret(saved.value_or(caret()));
        break;
    case Kind::ClearScrollback:
        m_scrollback.clear();
        break;
    case Kind::SoftReset:
        vterm_state_reset(m_state, 0);
        break;
    }
}

void Screen::resizeEmulator()
{
    m_lastGlyph = {};
    vterm_set_size(m_terminal, size().height(), size().width());
    write("\x1b[r\x1b[s"); // libvterm can leave the margins outside a smaller screen, and would then write there.
}

CellPosition Screen::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(m_state, &position);
    return {m_topLine + position.row, position.col};
}

QPoint Screen::caret() const
{
    VTermPos at{};
    vterm_state_get_cursorpos(m_state, &at);
    const bool isPastEdge =
        at.row == m_lastGlyph.row && at.col == m_lastGlyph.start && m_lastGlyph.end >= m_grid->widthOf(at.row);
    return {isPastEdge ? m_grid->widthOf(at.row) : at.col, at.row};
}

// libvterm does not see a reflow or a flood move rows, and 0.1 leaves a row's size behind when it scrolls.
// It has no call to set them.
void Screen::correctRowSizes()
{
    for (int row = 0; m_hasHadDoubleRows && row < size().height(); ++row) {
        const auto scale = unsigned(m_grid->row(row).scale);
        auto *info = const_cast<VTermLineInfo *>(vterm_state_get_lineinfo(m_state, row));
        info->doublewidth = scale > 0 ? 1 : 0;
        info->doubleheight = scale > 0 ? scale - 1 : 0;
    }
}

void Screen::placeCaret(QPoint to)
{
    correctRowSizes();
    const int row = std::clamp(to.y(), 0, size().height() - 1);
    const int width = m_grid->widthOf(row);
    const std::vector<Grid::Cell> &cells = m_grid->row(row).cells;
    const bool endsWide =
        to.x() == width && int(cells.size()) >= width && cells[size_t(width) - 1].code == Line::wideTail;
    const int column = std::min(to.x(), width - (endsWide ? 2 : 1));
    // These movements mean the same whatever the margins and the origin are.
    if (const int down = row - caret().y(); down != 0)
        write(QByteArray("\x1b[" + QByteArray::number(std::abs(down)) + (down > 0 ? 'B' : 'A')));
    write(QByteArray("\x1b[" + QByteArray::number(column + 1) + 'G'));
    m_lastGlyph = {row, column, column};
    if (to.x() == width) {
        // Only a character in the last column makes libvterm wrap before the next one.
        const QScopedValueRollback pretending(m_isPretending, true);
        write(endsWide ? wideStandIn : QByteArrayView(" "));
    }
}

} // namespace Podhatch
