#include "ui/features/browser/tablebar.h"

#include "ui/kit/widgets.h"

#include <QEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto problemsWord = "is:unhealthy"_L1;

constexpr int barHeight = 48;
constexpr int barMargin = 2 * Metric::step;
constexpr int barGap = 2 * Metric::step;
constexpr int arrowWidth = 24;
constexpr int leastForOneLine = 660;
constexpr int leastForTitle = 140;
constexpr int mostForTitle = 220;
constexpr int roomForCount = 32; // It is fixed, so that nothing moves as rows come and go.
constexpr int roomForChoosers = 340;
constexpr int roomForObjectButtons = 4 * (Metric::control + Metric::step);
constexpr int narrowestFilter = 120;
constexpr int widestFilter = 220;

} // namespace

// The room that is left in one line, which is filled from both ends.
struct TableBar::Line
{
    int room() const { return right - left; }

    void putLeft(QWidget *widget, int width, int gap)
    {
        widget->setGeometry(left, top, width, Metric::control);
        left += width + gap;
    }

    void putRight(QWidget *widget, int width, int gap)
    {
        widget->setGeometry(right - width, top, width, Metric::control);
        right -= width + gap;
    }

    int left;
    int right;
    int top;
};

TableBar::TableBar(const ActionSet &tableActions, const ActionSet &objectActions, QMenu *menu, QWidget *parent)
    : QWidget(parent)
    , m_back(toolButton(tableActions.action("table.back"), "backButton"))
    , m_forward(toolButton(tableActions.action("table.forward"), "forwardButton"))
    , m_title((new TextLabel)->bold(1.25)->elided())
    , m_count(new TextLabel({}, Tone::Muted))
    , m_problems(toolButton(tableActions.action("table.problems"), "problemsButton"))
    , m_field(filterField(tr("Filter"), "resourceFilter"))
    , m_menu(menuButton("more", tr("More actions"), "moreButton", menu))
{
    setObjectName("tableBar");
    setFixedHeight(barHeight);
    m_title->setObjectName("placeTitle");
    m_count->setObjectName("placeCount");
    m_problems->setAutoRaise(false);
    // The field's own icon gives way to a button that lists the statuses.
    qDeleteAll(m_field->actions());
    QAction *statuses = tableActions.action("table.statuses");
    m_field->addAction(statuses, QLineEdit::LeadingPosition);
    for (QObject *view : statuses->associatedObjects()) {
        if (qobject_cast<QToolButton *>(view))
            view->setObjectName("statusButton");
    }

    QList<QWidget *> parts{m_back, m_forward, m_title, m_count};
    for (const ActionSet::Button &button : objectActions.buttons()) {
        parts.append(m_objectButtons.emplaceBack(toolButton(button.action, button.name)));
        connect(button.action, &QAction::visibleChanged, this, &TableBar::arrange);
    }
    for (QWidget *part : parts << m_problems << m_field << m_menu)
        part->setParent(this);

    connect(m_field, &QLineEdit::textChanged, this, &TableBar::filterChanged);
}

void TableBar::setTitle(const QString &title)
{
    m_title->setText(title);
    arrange();
}

void TableBar::setCount(int shown, int all)
{
    QString count = shown == all ? u"%L1"_s.arg(all) : tr("%L1 of %L2").arg(shown).arg(all);
    if (all == 0)
        count.clear();
    if (count == m_count->text())
        return;
    m_count->setText(count);
    arrange();
}

void TableBar::setChoosers(QWidget *choosers)
{
    m_choosers = choosers;
    choosers->setParent(this);
    choosers->show();
    QWidget *previous = m_objectButtons.isEmpty() ? m_forward : m_objectButtons.last();
    for (QWidget *part : choosers->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        if (!part->isWindow() && part->focusPolicy() != Qt::NoFocus)
            setTabOrder(std::exchange(previous, part), part);
    }
    arrange();
}

void TableBar::setShowsObjectButtons(bool shows)
{
    if (std::exchange(m_showsObjectButtons, shows) != shows)
        arrange();
}

void TableBar::setParts(bool isForTable, bool hasFilter)
{
    m_problems->setVisible(hasFilter);
    m_menu->setVisible(isForTable);
    m_field->setVisible(hasFilter);
    m_field->setToolTip(isForTable
                            ? tr("Words, app=web for a label, status:pending, is:unhealthy, and ! for the opposite")
                            : QString());
    arrange();
}

QString TableBar::filter() const
{
    const QString typed = m_field->text().simplified();
    return m_problems->defaultAction()->isChecked() ? QString(problemsWord + u' ' + typed).trimmed() : typed;
}

void TableBar::setFilter(const QString &filter)
{
    if (filter == this->filter())
        return;
    QStringList words = filter.split(u' ', Qt::SkipEmptyParts);
    {
        const QSignalBlocker quiet(this);
        m_problems->defaultAction()->setChecked(words.removeAll(problemsWord) > 0);
        m_field->setText(words.join(u' '));
    }
    emit filterChanged();
}

QSize TableBar::minimumSizeHint() const
{
    return {360, barHeight};
}

bool TableBar::event(QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
        arrange();
    return QWidget::event(event);
}

void TableBar::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), colourOf(Token::Page));
}

int TableBar::roomForTitle() const
{
    return std::min(m_title->sizeHint().width() + roomForCount + 2 * barGap, mostForTitle);
}

void TableBar::arrange()
{
    const int forButtons = m_showsObjectButtons ? roomForObjectButtons : 0;
    Line first{barMargin, width() - barMargin, (barHeight - Metric::control) / 2};
    Line second{first.left + Metric::step, first.right - Metric::step, first.top + Metric::control + barGap};
    first.putLeft(m_back, arrowWidth, 0);
    first.putLeft(m_forward, arrowWidth, barGap);
    if (m_menu->isHidden())
        first.right -= 2 * barMargin; // In line with a page's cards.
    else
        first.putRight(m_menu, Metric::control, Metric::step);

    const int leastBesideTitle = forButtons + (m_choosers ? m_choosers->minimumSizeHint().width() : 0) + narrowestFilter
                               + Metric::control + 2 * barGap;
    const bool isOneLine =
        m_field->isHidden()
        || (width() >= leastForOneLine + forButtons && first.room() >= roomForTitle() + leastBesideTitle);
    Line &line = isOneLine ? first : second;
    const int reserved = isOneLine ? std::max(roomForTitle(), leastForTitle) + forButtons : 0;
    if (!m_field->isHidden())
        placeFilters(line, line.room() - reserved - roomForChoosers - narrowestFilter - Metric::control - 3 * barGap);
    if (m_choosers) {
        const int most = std::max(line.room() - reserved, m_choosers->minimumSizeHint().width());
        const int wanted = std::min(m_choosers->sizeHint().width(), most);
        if (isOneLine)
            line.putRight(m_choosers, wanted, barGap);
        else
            line.putLeft(m_choosers, wanted, barGap);
    }
    placeObjectButtons(first);
    placeTitle(first);
    setFixedHeight(isOneLine ? barHeight : barHeight + Metric::control + Metric::step);
}

// `spare` is what the line has beyond the needs of its narrowest form.
void TableBar::placeFilters(Line &line, int spare)
{
    int forProblems = Metric::control;
    QAction *problems = m_problems->defaultAction();
    QString label;
    for (const QString &words : {tr("Problems"), problems->text()}) {
        if (const int needed = fontMetrics().horizontalAdvance(words) + 5 * Metric::step;
            needed - Metric::control <= spare) {
            label = words;
            forProblems = needed;
        }
    }
    problems->setIconText(label);
    m_problems->setToolButtonStyle(label.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextOnly);
    const int extra = std::max(spare - forProblems + Metric::control, 0) / 2;
    line.putRight(m_field, std::min(narrowestFilter + extra, widestFilter), barGap);
    line.putRight(m_problems, forProblems, barGap);
}

void TableBar::placeObjectButtons(Line &line)
{
    const auto labelledWidth = [this](const QToolButton *button) {
        return fontMetrics().horizontalAdvance(button->text()) + Metric::control + 4 * Metric::step;
    };
    QList<QToolButton *> shown;
    int needed = 0;
    for (QToolButton *button : std::as_const(m_objectButtons)) {
        button->setVisible(m_showsObjectButtons && button->defaultAction()->isVisible());
        if (!button->isHidden()) {
            shown.prepend(button);
            needed += labelledWidth(button) + Metric::step;
        }
    }
    const bool hasLabels = needed <= line.room() - std::max(roomForTitle(), leastForTitle);
    for (QToolButton *button : std::as_const(shown)) {
        button->setToolButtonStyle(hasLabels ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        line.putRight(button, hasLabels ? labelledWidth(button) : Metric::control, Metric::step);
    }
}

void TableBar::placeTitle(Line &line)
{
    const int forCount = m_count->sizeHint().width();
    line.putLeft(m_title, std::min(m_title->sizeHint().width() + 1, line.room() - forCount - barGap), barGap);
    line.putLeft(m_count, forCount, 0);
}

} // namespace Podhatch
