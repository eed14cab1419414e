#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/findtab.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void openSearch(Desk &desk, const Subject &subject)
{
    auto *pane = toolOf<FilePane>(subject);
    if (!pane)
        return;
    const QString folder = FilePath::display(pane->folder());
    const QString name = FilePath::display(FilePath::name(pane->folder()));
    QString title = Tr::tr("Find in %1").arg(name.isEmpty() ? folder : name);
    if (const ClusterPtr cluster = pane->system()->cluster())
        title += u" · "_s + printable(cluster->id().name);
    desk.openTab(new FindTab(desk, *pane), "search", title, folder + u'\n' + pane->system()->longTitle());
}

} // namespace

Command findFilesCommand()
{
    return {
        .id = "files.find",
        .scope = Scope::Files,
        .text = Tr::tr("Find files…"),
        .icon = "search",
        .keys = "F3",
        .needs = Need::Folder,
        .run = openSearch,
    };
}

// Their keys are those that do the same in a pane.
CommandGroup FindTab::commands()
{
    return {
        {.id = "found.show",
         .scope = Scope::Files,
         .text = tr("Show in its folder"),
         .icon = "folder",
         .needs = Need::Single,
         .run = on<FindTab>([](FindTab &tab) { tab.showInPane(); })},
        {.id = "found.open",
         .scope = Scope::Files,
         .text = tr("Open"),
         .icon = "edit",
         .keys = "F4",
         .needs = Need::File,
         .run = on<FindTab>([](FindTab &tab) {
             Subject subject = tab.subject().from(&tab);
             subject.files = {tab.m_system, {tab.currentPath()}};
             tab.m_desk.run(CommandId::editFile, subject);
         })},
        {.id = "found.copyPath",
         .scope = Scope::Files,
         .text = tr("Copy the path"),
         .icon = "copy",
         .keys = "Ctrl+Alt+C",
         .needs = Need::Single,
         .run = on<FindTab>(
             [](FindTab &tab) { QGuiApplication::clipboard()->setText(FilePath::display(tab.currentPath())); })},
        {.id = "found.again",
         .scope = Scope::Files,
         .text = tr("Change the search"),
         .icon = "search",
         .keys = "F3",
         .run = on<FindTab>([](FindTab &tab) { tab.m_name->setFocus(Qt::ShortcutFocusReason); })},
    };
}

} // namespace Podhatch
