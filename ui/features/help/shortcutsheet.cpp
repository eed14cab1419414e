#include "ui/features/help/shortcutsheet.h"

#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void showMatching(QTreeWidget *tree, const QString &wanted)
{
    const auto matches = [&wanted](const QTreeWidgetItem *item) {
        return item->text(0).contains(wanted, Qt::CaseInsensitive)
            || item->text(1).contains(wanted, Qt::CaseInsensitive);
    };
    for (int i = 0; i < tree->topLevelItemCount(); ++i) {
        QTreeWidgetItem *section = tree->topLevelItem(i);
        bool hasMatch = false;
        for (int j = 0; j < section->childCount(); ++j) {
            const bool isShown = matches(section) || matches(section->child(j));
            section->child(j)->setHidden(!isShown);
            hasMatch |= isShown;
        }
        section->setHidden(!hasMatch);
    }
}

} // namespace

QList<ShortcutSheet::Section> ShortcutSheet::sections()
{
    const auto keys = [](const char *portable) { return QKeySequence::listFromString(QLatin1String(portable)); };
    return {
        {tr("Anywhere in the main window"),
         {{tr("Go to anything, or run an action"), keys("Ctrl+Shift+P")},
          {tr("Shell in the tab's pod, or in each selected one"), keys("Ctrl+Shift+T")},
          {tr("Files of the tab's pod, or of the selected one"), keys("Ctrl+Shift+E")},
          {tr("Run a command in the tab's pod, or in each selected one"), keys("Ctrl+Shift+G")},
          {tr("Switch context"), keys("Ctrl+Shift+K")},
          {tr("Connection doctor"), keys("Ctrl+Shift+D")},
          {tr("Add a kubeconfig file"), keys("Ctrl+Shift+O")},
          {tr("Previous tab, next tab"), keys("Ctrl+PgUp; Ctrl+PgDown")},
          {tr("Detach the tab, or bring it back"), keys("Ctrl+Shift+L")},
          {tr("Close the tab"), keys("Ctrl+Shift+W")},
          {tr("Keyboard shortcuts"), keys("Ctrl+Shift+H")},
          {tr("Quit"), keys("Ctrl+Shift+Q")}}},
        {tr("Outside a terminal"),
         {{tr("Filter the table"), keys("Ctrl+Shift+F")},
          {tr("Preferences"), keys("Ctrl+,")},
          {tr("Keyboard shortcuts"), keys("F1")}}},
        {tr("Table"),
         {{tr("Filter"), keys("Ctrl+F")},
          {tr("Logs"), keys("Ctrl+L")},
          {tr("YAML"), keys("Ctrl+E")},
          {tr("Forward a port"), keys("Ctrl+T")},
          {tr("Go to its pods"), keys("Ctrl+P")},
          {tr("Go to its owner"), keys("Ctrl+O")},
          {tr("Back"), keys("Alt+Left")},
          {tr("Copy the names"), keys("Ctrl+C")},
          {tr("Scale"), keys("Ctrl+S")},
          {tr("Restart"), keys("Ctrl+R")},
          {tr("Delete"), keys("Del")}}},
        {tr("Terminal"),
         {{tr("Copy"), keys("Ctrl+Shift+C; Ctrl+Ins")},
          {tr("Paste"), keys("Ctrl+Shift+V; Shift+Ins")},
          {tr("Select all"), keys("Ctrl+Shift+A")},
          {tr("Find"), keys("Ctrl+Shift+F")},
          {tr("Save the output"), keys("Ctrl+Shift+S")},
          {tr("Scroll by a page"), keys("Shift+PgUp; Shift+PgDown")},
          {tr("Zoom in, out, back"), keys("Ctrl++; Ctrl+-; Ctrl+0")},
          {tr("Split to the right"), keys("Ctrl+Shift+R")},
          {tr("Split below"), keys("Ctrl+Shift+B")},
          {tr("Next pane"), keys("Ctrl+Shift+N")},
          {tr("Close the pane"), keys("Ctrl+Shift+X")},
          {tr("Type into all panes"), keys("Ctrl+Shift+I")}}},
        {tr("Files"),
         {{tr("Open"), keys("F4")},
          {tr("Open in another program"), keys("Shift+F4")},
          {tr("Copy to the other pane"), keys("F5")},
          {tr("Go to the other pane"), keys("F6")},
          {tr("Sync to the other pane"), keys("F9")},
          {tr("Copy, paste"), keys("Ctrl+C; Ctrl+V")},
          {tr("Download"), keys("Ctrl+S")},
          {tr("Upload files, a folder"), keys("Ctrl+U; Ctrl+Alt+U")},
          {tr("New folder"), keys("F7")},
          {tr("Rename"), keys("F2")},
          {tr("Permissions"), keys("Alt+Return")},
          {tr("Delete"), keys("Del")},
          {tr("Back, forward"), keys("Alt+Left; Alt+Right")},
          {tr("Parent folder"), keys("Alt+Up; Backspace")},
          {tr("Edit the path"), keys("Ctrl+L")},
          {tr("Filter"), keys("Ctrl+F")},
          {tr("Bookmark this folder"), keys("Ctrl+D")},
          {tr("Show hidden files"), keys("Ctrl+H")},
          {tr("Refresh"), keys("Ctrl+R")},
          {tr("Open a shell here"), keys("Ctrl+T")}}},
        {tr("Logs"),
         {{tr("Find"), keys("Ctrl+F")},
          {tr("Next match, previous match"), keys("F3; Shift+F3")},
          {tr("Follow"), keys("Alt+F")},
          {tr("Wrap"), keys("Alt+W")},
          {tr("Timestamps"), keys("Alt+T")},
          {tr("Previous run"), keys("Alt+P")},
          {tr("Copy, select all"), keys("Ctrl+C; Ctrl+A")},
          {tr("Save what is shown"), keys("Ctrl+S")},
          {tr("Clear"), keys("Ctrl+K")}}},
        {tr("Editor and YAML"),
         {{tr("Save, or review and apply"), keys("Ctrl+S")},
          {tr("Find"), keys("Ctrl+F")},
          {tr("Next match, previous match"), keys("F3; Shift+F3")},
          {tr("Load again"), keys("Ctrl+R")}}},
    };
}

ShortcutSheet::ShortcutSheet(QWidget *parent)
    : QDialog(parent)
{
    setObjectName("shortcutSheet");
    setWindowTitle(tr("Keyboard shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(540, 600);
    QLineEdit *filter = filterField(tr("Find an action or a key"), "shortcutFilter");
    auto *tree = new QTreeWidget;
    tree->setObjectName("shortcutList");
    tree->setAccessibleName(windowTitle());
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->setIndentation(10);
    tree->header()->setStretchLastSection(false);
    tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    QFont bold = font();
    bold.setBold(true);
    for (const Section &section : sections()) {
        auto *heading = new QTreeWidgetItem(tree, {section.title});
        heading->setFont(0, bold);
        for (const Entry &entry : section.entries) {
            QStringList names;
            for (const QKeySequence &keys : entry.keys)
                names.append(keys.toString(QKeySequence::NativeText));
            heading->addChild(new QTreeWidgetItem({entry.text, names.join(",  "_L1)}));
        }
    }
    tree->expandAll();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(filter);
    layout->addWidget(tree, 1);
    layout->addWidget(buttons);
    connect(filter, &QLineEdit::textChanged, tree, [tree](const QString &text) { showMatching(tree, text.trimmed()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace Podhatch
