// The part of Screen that turns keys, pastes and the mouse into bytes for the program.
#include "core/terminal/screen.h"

#include <QHash>
#include <QRegularExpression>

#include <vterm.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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

void Screen::sendInput()
{
    if (!m_input.isEmpty())
        emit input(std::exchange(m_input, {}));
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
