#include "ui/window/commandpalette.h"

#include "ui/kit/widgets.h"

#include <QAction>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QTreeWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Lower is better; -1 if the word is not there.
int distanceOf(const CommandPalette::Entry &entry, const QString &word)
{
    if (entry.text.compare(word, Qt::CaseInsensitive) == 0 || entry.aliases.contains(word, Qt::CaseInsensitive))
        return 0;
    if (entry.text.startsWith(word, Qt::CaseInsensitive))
        return 1;
    if (const qsizetype at = entry.text.indexOf(word, 0, Qt::CaseInsensitive); at > 0)
        return entry.text[at - 1].isLetterOrNumber() ? 3 : 2;
    if (entry.category.startsWith(word, Qt::CaseInsensitive) || entry.note.contains(word, Qt::CaseInsensitive))
        return 2;
    qsizetype at = -1;
    for (const QChar letter : word) {
        if ((at = entry.text.indexOf(letter, at + 1, Qt::CaseInsensitive)) < 0)
            return -1;
    }
    return 8;
}

} // namespace

CommandPalette::CommandPalette(QWidget *window)
    : QFrame(window, Qt::Popup)
    , m_field(new QLineEdit)
    , m_list(new QTreeWidget)
{
    setObjectName("commandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(StyledPanel);
    m_field->setObjectName("paletteField");
    m_field->setAccessibleName(tr("Go to or run"));
    m_field->setPlaceholderText(tr("A pod, a kind, a namespace, a context or an action"));
    m_field->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    m_field->installEventFilter(this);
    m_list->setObjectName("paletteList");
    m_list->setAccessibleName(tr("Matches"));
    styleAsTable(m_list);
    m_list->setSortingEnabled(false);
    m_list->setAlternatingRowColors(false);
    m_list->setHeaderHidden(true);
    m_list->setColumnCount(2);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnWidth(0, 370);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_field);
    layout->addWidget(m_list);
    connect(m_field, &QLineEdit::textChanged, this, &CommandPalette::search);
    connect(m_field, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    resize(640, std::min(400, window->height() - 60));
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 44)));
    m_field->setFocus();
}

void CommandPalette::addEntries(const QList<Entry> &entries)
{
    m_entries += entries;
    search();
}

void CommandPalette::addCommands(const QList<QAction *> &actions)
{
    for (QAction *action : actions) {
        if (action->menu())
            addCommands(action->menu()->actions());
        else if (action->isEnabled() && action->isVisible() && !action->isSeparator())
            m_entries.append({action->text(),
                              tr("Action"),
                              "run",
                              [kept = QPointer(action)] { kept ? kept->trigger() : void(); },
                              {},
                              action->shortcut().toString(QKeySequence::NativeText)});
    }
    search();
}

void CommandPalette::search()
{
    const QStringList words = m_field->text().split(u' ', Qt::SkipEmptyParts);
    std::vector<std::pair<int, int>> found;
    for (int index = 0; index < m_entries.size(); ++index) {
        int sum = 0;
        for (qsizetype word = 0; word < words.size() && sum >= 0; ++word) {
            const int distance = distanceOf(m_entries.at(index), words[word]);
            sum = distance < 0 ? -1 : sum + distance;
        }
        if (sum >= 0)
            found.emplace_back(sum, index);
    }
    const auto last = found.begin() + std::min<std::ptrdiff_t>(std::ssize(found), 80);
    std::partial_sort(found.begin(), last, found.end());
    m_list->clear();
    for (auto match = found.begin(); match != last; ++match) {
        const Entry &entry = m_entries.at(match->second);
        auto *item = new QTreeWidgetItem(
            m_list, {entry.text, entry.note.isEmpty() ? entry.category : u"%1 · %2"_s.arg(entry.category, entry.note)});
        item->setIcon(0, icon(entry.iconName, Tone::Muted));
        item->setForeground(1, colourOf(Tone::Muted));
        item->setData(0, Qt::UserRole, match->second);
    }
    if (found.empty())
        (new QTreeWidgetItem(m_list, {tr("Nothing matches")}))->setFlags({});
    else
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::runCurrent()
{
    if (!m_list->currentItem())
        return;
    const std::function<void()> run = m_entries.at(m_list->currentItem()->data(0, Qt::UserRole).toInt()).run;
    close();
    run();
}

bool CommandPalette::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QCoreApplication::sendEvent(m_list, event);
    return QFrame::eventFilter(watched, event);
}

} // namespace Podhatch
