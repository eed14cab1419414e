#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/editor/editortab.h"
#include "ui/features/editor/externaledit.h"

#include <QDesktopServices>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void openInOtherProgram(Desk &desk, const Subject &subject)
{
    const FileSystemPtr system = subject.files.system;
    const QByteArray path = subject.files.paths.first();
    if (system->isLocal()) {
        QDesktopServices::openUrl(localUrl(path));
        return;
    }
    auto *row = new ExternalEdit(system, path);
    QObject::connect(row, &ExternalEdit::saved, &desk, [&desk, system] { desk.files().noteChanged(system); });
    desk.addRow(row);
}

void openEditor(Desk &desk, const Subject &subject)
{
    const FileSystemPtr system = subject.files.system;
    const QByteArray path = subject.files.paths.first();
    auto *tab = new EditorTab(desk, system, path);
    QObject::connect(tab, &EditorTab::saved, &desk, [&desk, system] { desk.files().noteChanged(system); });
    QObject::connect(tab, &EditorTab::otherProgramRequested, &desk, [&desk, subject, tab] {
        openInOtherProgram(desk, subject);
        tab->close();
    });
    QString title = FilePath::display(FilePath::name(path));
    if (subject.cluster)
        title += u" · "_s + printable(subject.cluster->id().name);
    desk.openTab(tab, EditorTab::isImage(path) ? "image" : "edit", title,
                 FilePath::display(path) + u'\n' + system->longTitle());
}

} // namespace

Command editFileCommand()
{
    return {
        .id = CommandId::editFile,
        .scope = Scope::Files,
        .text = Tr::tr("Open"),
        .icon = "edit",
        .keys = "F4",
        .needs = Need::File,
        .run = openEditor,
    };
}

Command otherProgramCommand()
{
    return {
        .id = "files.otherProgram",
        .scope = Scope::Files,
        .text = Tr::tr("Open in another program"),
        .keys = "Shift+F4",
        .needs = Need::File,
        .run = openInOtherProgram,
    };
}

CommandGroup EditorTab::commands()
{
    return {
        {.id = "editor.find",
         .scope = Scope::Editor,
         .text = tr("Find"),
         .icon = "search",
         .keys = "Ctrl+F",
         .button = "findButton",
         .isButtonLabelled = false,
         .run = on<EditorTab>([](EditorTab &tab) { tab.findSelectedText(); })},
        {.id = "editor.reload",
         .scope = Scope::Editor,
         .text = tr("Load again"),
         .icon = "refresh",
         .keys = "Ctrl+R",
         .button = "refreshButton",
         .isButtonLabelled = false,
         .run = on<EditorTab>([](EditorTab &tab) { tab.askToReload(); })},
        {.id = "editor.save",
         .scope = Scope::Editor,
         .text = tr("Save"),
         .icon = "save",
         .keys = "Ctrl+S",
         .button = "saveButton",
         .run = on<EditorTab>([](EditorTab &tab) { tab.save(); })},
    };
}

} // namespace Podhatch
