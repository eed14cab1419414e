#include "ui/screen/terminalview.h"

#include <QScrollBar>

namespace Podhatch {

CommandGroup TerminalView::commands()
{
    const auto byKey = [](const char *id, const QString &text, const char *keys, void (*work)(TerminalView &)) {
        return Command{.id = id,
                       .scope = Scope::Terminal,
                       .text = text,
                       .keys = keys,
                       .isInMenu = false,
                       .run = on<TerminalView>(work)};
    };
    return {
        {.id = copyId,
         .scope = Scope::Terminal,
         .text = tr("Copy"),
         .keys = "Ctrl+Shift+C; Ctrl+Ins",
         .run = on<TerminalView>([](TerminalView &view) { view.copy(QClipboard::Clipboard); })},
        {.id = "terminal.paste",
         .scope = Scope::Terminal,
         .text = tr("Paste"),
         .keys = "Ctrl+Shift+V; Shift+Ins",
         .run = on<TerminalView>([](TerminalView &view) { view.paste(QClipboard::Clipboard); })},
        {.id = "terminal.selectAll",
         .scope = Scope::Terminal,
         .text = tr("Select all"),
         .keys = "Ctrl+Shift+A",
         .run = on<TerminalView>([](TerminalView &view) { view.selectAll(); })},
        byKey("terminal.pageUp", tr("Scroll up a page"), "Shift+PgUp",
              [](TerminalView &view) { view.verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepSub); }),
        byKey("terminal.pageDown", tr("Scroll down a page"), "Shift+PgDown",
              [](TerminalView &view) { view.verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd); }),
        byKey("terminal.zoomIn", tr("Zoom in"), "Ctrl++; Ctrl+=", [](TerminalView &view) { view.zoom(1); }),
        byKey("terminal.zoomOut", tr("Zoom out"), "Ctrl+-", [](TerminalView &view) { view.zoom(-1); }),
        byKey("terminal.zoomBack", tr("Usual size"), "Ctrl+0", [](TerminalView &view) { view.zoom(0); }),
    };
}

} // namespace Podhatch
