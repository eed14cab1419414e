#include "ui/features/help/shortcutsheet.h"

#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/screen/terminalview.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QLatin1String keySeparator(",  ");

// Draws each key of the second column as a cap, and a section's title on a band.
class KeyCells : public BoundedCells
{
public:
    using BoundedCells::BoundedCells;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QString keys = index.column() == 1 ? index.data().toString() : QString();
        const int caps = int(keys.split(keySeparator, Qt::SkipEmptyParts).size());
        return BoundedCells::sizeHint(option, index)
             + QSize(option.fontMetrics.horizontalAdvance(keys) + caps * 4 * Metric::step, 0);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        BoundedCells::paint(painter, option, index);
        if (index.column() != 1)
            return;
        const QStringList keys = index.data().toString().split(keySeparator, Qt::SkipEmptyParts);
        QRect room = option.rect.adjusted(0, Metric::step, -2 * Metric::step, -Metric::step);
        painter->save();
        painter->setPen(colourOf(Token::QuietText));
        for (auto key = keys.crbegin(); key != keys.crend(); ++key) {
            QRect cap = room;
            cap.setLeft(room.right() - option.fontMetrics.horizontalAdvance(*key) - 3 * Metric::step);
            paintCard(*painter, cap, colourOf(Token::Panel), colourOf(Token::Edge), Metric::step);
            painter->drawText(cap, Qt::AlignCenter, *key);
            room.setRight(cap.left() - Metric::step - 1);
        }
        painter->restore();
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        BoundedCells::initStyleOption(option, index);
        if (!index.parent().isValid())
            option->backgroundBrush = colourOf(Token::Hover);
        if (index.column() == 1)
            option->text.clear();
    }
};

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

QString titleOf(Scope scope)
{
    switch (scope) {
    case Scope::Window:
        return ShortcutSheet::tr("Outside a terminal");
    case Scope::Objects:
    case Scope::Table:
        return ShortcutSheet::tr("Table");
    case Scope::Terminal:
        return ShortcutSheet::tr("Terminal");
    case Scope::Files:
        return ShortcutSheet::tr("Files");
    case Scope::Logs:
        return ShortcutSheet::tr("Logs");
    case Scope::Editor:
        return ShortcutSheet::tr("Editor");
    case Scope::Manifest:
        return ShortcutSheet::tr("YAML");
    case Scope::Release:
        return ShortcutSheet::tr("Helm release");
    case Scope::Forwards:
        return ShortcutSheet::tr("Port-forwards");
    }
    return {};
}

void addKeys(QList<ShortcutSheet::Section> &sections, const QString &title, const QString &text,
             const QKeySequence &keys)
{
    if (std::ranges::count(sections, title, &ShortcutSheet::Section::title) == 0)
        sections.append({title, {}});
    QList<ShortcutSheet::Entry> &entries = std::ranges::find(sections, title, &ShortcutSheet::Section::title)->entries;
    if (entries.isEmpty() || entries.last().text != text)
        entries.append({text, {}});
    entries.last().keys.append(keys);
}

} // namespace

QList<ShortcutSheet::Section> ShortcutSheet::sections(const CommandList &commands)
{
    const CommandGroup all = flattened(commands);
    QList<QKeySequence> ofTerminal;
    for (const Command &command : all) {
        if (command.scope == Scope::Terminal)
            ofTerminal += command.keySequences();
    }
    const QString anywhere = tr("Anywhere in the main window");
    QList<Section> found{{anywhere, {}}};
    for (const Command &command : all) {
        const bool isWindowWide = command.scope == Scope::Window || command.followsFocus;
        for (const QKeySequence &keys : command.keySequences()) {
            const bool passesTerminal = TerminalView::leavesToWindow(keys[0]) && !ofTerminal.contains(keys);
            addKeys(found, isWindowWide && passesTerminal ? anywhere : titleOf(command.scope),
                    QString(command.text).remove(u'…'), keys);
        }
    }
    return found;
}

ShortcutSheet::ShortcutSheet(const CommandList &commands, QWidget *parent)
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
    tree->setItemDelegate(new KeyCells(tree));
    tree->setHeaderHidden(true);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->setIndentation(0);
    tree->setAllColumnsShowFocus(true);
    tree->header()->setStretchLastSection(false);
    tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const Section &section : sections(commands)) {
        auto *heading = new QTreeWidgetItem(tree, {section.title});
        heading->setFont(0, bold);
        heading->setFirstColumnSpanned(true);
        for (const Entry &entry : section.entries) {
            QStringList names;
            for (const QKeySequence &keys : entry.keys)
                names.append(keys.toString(QKeySequence::NativeText));
            heading->addChild(new QTreeWidgetItem({entry.text, names.join(keySeparator)}));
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
