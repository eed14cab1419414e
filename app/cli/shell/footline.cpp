#include "app/cli/shell/footline.h"

#include "core/platform/console.h"

#include <utility>

namespace Podhatch {

void FootLine::show(const QString &text, bool isFullScreen)
{
    const int width = Console::terminalSize().width();
    QString fitting = text.left(width);
    while (!fitting.isEmpty() && Console::widthOf(fitting) >= width)
        fitting.chop(1);
    // ESC 7 saves the cursor. ESC D makes room below it first, by scrolling if need be.
    if (!std::exchange(m_isShown, true))
        Console::printError(isFullScreen ? "\0337\033[999B" : "\033D\033[A\0337\033[B");
    Console::printError(QByteArray("\r\033[0m\033[K\033[7m" + fitting.toUtf8() + "\033[0m"));
}

void FootLine::hide()
{
    if (std::exchange(m_isShown, false))
        Console::printError("\r\033[K\0338");
}

} // namespace Podhatch
