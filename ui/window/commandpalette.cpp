#include "ui/window/commandpalette.h"

#include "core/base/text.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <set>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int noteDistance = 4;
constexpr int scatteredDistance = 100; // The word's letters are there in order, but not together.
constexpr qsizetype mostScattered = 5;
constexpr qsizetype mostWeakWhileSearching = 2;
constexpr size_t mostAtFirst = 80;
constexpr size_t mostAtOnceLater = 30;
constexpr qsizetype mostMatches = 300;

struct Searched
{
    const QString &text;
    const QString &category;
    const QString &note;
    const QStringList &aliases;
};

// Lower is better; -1 if the word is not there.
int distanceOf(const Searched &entry, const QString &word)
{
    if (entry.text.compare(word, Qt::CaseInsensitive) == 0 || entry.aliases.contains(word, Qt::CaseInsensitive))
        return 0;
    if (entry.text.startsWith(word, Qt::CaseInsensitive))
        return 1;
    if (const qsizetype at = entry.text.indexOf(word, 0, Qt::CaseInsensitive); at > 0)
        return entry.text[at - 1].isLetterOrNumber() ? 3 : 2;
    if (entry.category.startsWith(word, Qt::CaseInsensitive))
        return 2;
    if (entry.note.contains(word, Qt::CaseInsensitive))
        return noteDistance;
    qsizetype at = -1;
    for (const QChar letter : word) {
        if ((at = entry.text.indexOf(letter, at + 1, Qt::CaseInsensitive)) < 0)
            return -1;
    }
    return scatteredDistance;
}

int distanceOf(const Searched &entry, const QStringList &words)
{
    int sum = 0;
    for (const QString &word : words) {
        const int distance = distanceOf(entry, word);
        if (distance < 0)
            return -1;
        sum += distance;
    }
    return sum;
}

// An icon and a name, and at the far end what it is.
class MatchCells : public BoundedCells
{
public:
    using BoundedCells::BoundedCells;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {0, std::max(Metric::row + 2, option.fontMetrics.height() + 2 * Metric::step)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        painter->save();
        painter->fillRect(option.rect, colourOf(Token::Panel));
        if (option.state & QStyle::State_Selected)
            paintCard(*painter, option.rect, colourOf(Token::Selection));
        else if (option.state & QStyle::State_MouseOver)
            paintCard(*painter, option.rect, colourOf(Token::Hover));
        QRect room = option.rect.adjusted(2 * Metric::step, 0, -3 * Metric::step, 0);
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, {room.left(), room.center().y() - 7, 16, 16});
        room.setLeft(room.left() + 7 * Metric::step);
        const auto write = [&](int role, Token token, Qt::Alignment side, int most) {
            const QString text =
                option.fontMetrics.elidedText(displayText(index.data(role), {}), Qt::ElideMiddle, most);
            painter->setPen(colourOf(token));
            painter->drawText(room, int(side | Qt::AlignVCenter) | Qt::TextSingleLine, text);
            return option.fontMetrics.horizontalAdvance(text);
        };
        const int taken = write(Qt::AccessibleDescriptionRole, Token::QuietText, Qt::AlignRight, room.width() / 2);
        write(Qt::DisplayRole, Token::Text, Qt::AlignLeft, room.width() - taken - 4 * Metric::step);
        painter->restore();
    }
};

} // namespace

CommandPalette::CommandPalette(QWidget *window)
    : QFrame(window, Qt::Popup)
    , m_field(new QLineEdit)
    , m_list(new QTreeWidget)
    , m_emptiness(new TextLabel({}, Tone::Muted))
    , m_remark((new TextLabel({}, Tone::Muted))->elidedAtEnd())
{
    setObjectName("commandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    m_field->setObjectName("paletteField");
    m_field->setAccessibleName(tr("Go to or run"));
    m_field->setPlaceholderText(tr("An object, a kind, a namespace, a context or an action"));
    m_field->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    m_field->setMinimumHeight(Metric::control + 2 * Metric::step);
    m_field->setMaxLength(300);
    m_field->installEventFilter(this);
    m_list->setObjectName("paletteList");
    m_list->setAccessibleName(tr("Matches"));
    m_list->setItemDelegate(new MatchCells(m_list));
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setHeaderHidden(true);
    m_list->setFrameShape(NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->viewport()->setAutoFillBackground(false);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_emptiness->setObjectName("paletteEmpty");
    (new QVBoxLayout(m_list->viewport()))->addWidget(m_emptiness, 0, Qt::AlignCenter);
    m_remark->setObjectName("paletteRemark");
    m_remark->setContentsMargins(2 * Metric::step, 0, 2 * Metric::step, 0);
    m_remark->setText(tr("Up and Down choose, Enter opens, Esc closes"));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2 * Metric::step, 2 * Metric::step, 2 * Metric::step, 2 * Metric::step);
    layout->setSpacing(2 * Metric::step);
    layout->addWidget(m_field);
    layout->addWidget(m_list);
    layout->addWidget(m_remark);
    connect(m_field, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_runsFirstMatch = false;
        if (!text.trimmed().isEmpty() && !std::exchange(m_hasTyped, true))
            emit typingBegan();
        search();
    });
    connect(m_field, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    resize(std::min(640, window->width()), std::min(438, window->height() - 60));
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 52)));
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
                              action->shortcut().toString(QKeySequence::NativeText),
                              action->icon()});
    }
    search();
}

void CommandPalette::addObjects(const Objects &objects)
{
    m_objects.append(objects);
    std::vector<Match> found;
    findIn(int(m_objects.size() - 1), found);
    append(std::move(found), mostAtOnceLater);
}

void CommandPalette::setProgress(bool isSearching, const QString &remark, Tone tone)
{
    if (std::exchange(m_isSearching, isSearching) && !isSearching) {
        std::vector<Match> rest = allMatches();
        const std::set<Match> shown(m_shown.begin(), m_shown.end());
        std::erase_if(rest, [&shown](const Match &match) { return shown.contains(match); });
        append(std::move(rest), mostAtOnceLater);
    }
    m_remark->setText(remark);
    m_remark->setToolTip(plainToolTip(remark));
    m_remark->setTone(tone);
    updateEmptiness();
}

void CommandPalette::search()
{
    m_list->clear();
    m_shown.clear();
    append(allMatches(), mostAtFirst);
}

std::vector<CommandPalette::Match> CommandPalette::allMatches() const
{
    std::vector<Match> found;
    for (int group = -1; group < m_objects.size(); ++group)
        findIn(group, found);
    return found;
}

void CommandPalette::findIn(int group, std::vector<Match> &found) const
{
    const QStringList words = m_field->text().split(u' ', Qt::SkipEmptyParts);
    const auto consider = [&](int index, const Searched &searched) {
        if (const int distance = distanceOf(searched, words); distance >= 0)
            found.push_back({distance, group, index});
    };
    if (group < 0) {
        for (int index = 0; index < m_entries.size(); ++index) {
            const Entry &entry = m_entries[index];
            consider(index, {entry.text, entry.category, entry.note, entry.aliases});
        }
        return;
    }
    const Objects &objects = m_objects[group];
    const QStringList noAliases;
    for (int index = 0; index < objects.names.size() && !words.isEmpty(); ++index)
        consider(index, {objects.names[index].name, objects.category, objects.names[index].namespaceName, noAliases});
}

// Most weak matches wait for the end of the search, so that they do not bury the better ones that may still arrive.
void CommandPalette::append(std::vector<Match> found, size_t most)
{
    const auto isScattered = [](const Match &match) { return match.distance >= scatteredDistance; };
    const qsizetype wordCount = m_field->text().split(u' ', Qt::SkipEmptyParts).size();
    const auto isWeak = [wordCount](const Match &match) {
        return match.distance >= noteDistance * std::max<qsizetype>(wordCount, 1);
    };
    const auto last = found.begin() + std::ptrdiff_t(std::min(found.size(), most));
    std::partial_sort(found.begin(), last, found.end());
    for (auto match = found.begin(); match != last && m_shown.size() < mostMatches; ++match) {
        if (isScattered(*match) && std::ranges::count_if(m_shown, isScattered) >= mostScattered)
            break;
        if (m_isSearching && isWeak(*match) && std::ranges::count_if(m_shown, isWeak) >= mostWeakWhileSearching)
            break;
        const Entry entry = entryOf(*match);
        auto *item = new QTreeWidgetItem({entry.text});
        item->setIcon(0, entry.icon.isNull() ? icon(entry.iconName.constData(), Tone::Muted) : entry.icon);
        item->setData(0, Qt::AccessibleDescriptionRole,
                      entry.note.isEmpty() ? entry.category : u"%1 · %2"_s.arg(entry.category, entry.note));
        m_list->addTopLevelItem(item);
        m_shown.append(*match);
    }
    if (!m_list->currentItem())
        m_list->setCurrentItem(m_list->topLevelItem(0));
    updateEmptiness();
}

CommandPalette::Entry CommandPalette::entryOf(const Match &match) const
{
    if (match.group < 0)
        return m_entries[match.index];
    const Objects &objects = m_objects[match.group];
    const NameList::Name &name = objects.names[match.index];
    return {.text = printable(name.name),
            .category = objects.category,
            .iconName = objects.iconName,
            .run = [open = objects.open, name] { open(name); },
            .note = printable(name.namespaceName)};
}

void CommandPalette::updateEmptiness()
{
    m_emptiness->setText(m_isSearching ? tr("Searching…") : tr("Nothing matches"));
    m_emptiness->setVisible(m_shown.isEmpty());
    if (!m_shown.isEmpty() && m_shown.first().distance < scatteredDistance && std::exchange(m_runsFirstMatch, false))
        QMetaObject::invokeMethod(this, &CommandPalette::runCurrent, Qt::QueuedConnection);
}

void CommandPalette::runCurrent()
{
    // Enter may be quicker than the cluster. It then opens the first match that arrives.
    m_runsFirstMatch = !m_list->currentItem() && m_isSearching;
    if (!m_list->currentItem() || !isVisible())
        return;
    const std::function<void()> run = entryOf(m_shown.at(m_list->currentIndex().row())).run;
    close();
    run();
}

void CommandPalette::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Token::Edge));
    painter.fillRect(rect().adjusted(1, 1, -1, -1), colourOf(Token::Panel));
}

bool CommandPalette::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
        return QFrame::eventFilter(watched, event);
    QCoreApplication::sendEvent(m_list, event);
    return true;
}

} // namespace Podhatch
