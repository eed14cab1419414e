#include "ui/features/overview/overviewboard.h"

#include "ui/features/overview/overviewrows.h"

#include <QGridLayout>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int boardMargin = 6 * Metric::step;
constexpr int cardGap = 3 * Metric::step;
constexpr int sectionGap = 5 * Metric::step;
constexpr int roomForFourCards = 720;
constexpr int roomForThePair = 980;
constexpr int tallestSection = 8 * Metric::row;

void fillGrid(QGridLayout &grid, const QWidgetList &parts, int columns)
{
    for (QWidget *part : parts)
        grid.removeWidget(part);
    for (int index = 0; index < parts.size(); ++index) {
        grid.addWidget(parts[index], index / columns, index % columns);
        grid.setColumnStretch(index, index < columns ? 1 : 0);
    }
}

} // namespace

OverviewBoard::OverviewBoard()
    : problems(new OverviewSection(u"problems"_s, tr("Needs attention"), problemColumns()))
    , changes(new OverviewSection(u"changes"_s, tr("What changed"), changeColumns()))
    , nodes(new OverviewSection(u"nodes"_s, tr("Nodes"), nodeColumns(), true))
    , warnings(new OverviewSection(u"warnings"_s, tr("Recent warnings"), warningColumns()))
    , m_cards(new QGridLayout)
    , m_pair(new QGridLayout)
    , m_uncheckedLine(new QWidget)
    , m_unchecked((new TextLabel({}, Tone::Muted))->paragraph()->lengthy())
{
    m_unchecked->setObjectName("uncheckedNote");
    auto *line = new QHBoxLayout(m_uncheckedLine);
    line->setContentsMargins(4 * Metric::step, 2 * Metric::step, 0, 0);
    line->setSpacing(2 * Metric::step);
    line->addWidget(new IconLabel(4 * Metric::step, icon("info", Tone::Warning)), 0, Qt::AlignTop);
    line->addWidget(m_unchecked, 1);

    auto *sheet = new QWidget;
    auto *layout = new QVBoxLayout(sheet);
    layout->setContentsMargins(boardMargin, Metric::step / 2, boardMargin, boardMargin);
    layout->setSpacing(0);
    layout->addLayout(m_cards);
    layout->addSpacing(sectionGap);
    layout->addWidget(problems);
    layout->addWidget(m_uncheckedLine);
    layout->addSpacing(sectionGap);
    layout->addLayout(m_pair);
    layout->addSpacing(sectionGap);
    layout->addWidget(warnings);
    layout->addStretch(1);
    m_cards->setSpacing(cardGap);
    m_pair->setHorizontalSpacing(cardGap);
    m_pair->setVerticalSpacing(sectionGap);
    m_uncheckedLine->hide();
    reflow();

    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    setWidget(sheet);
    for (QWidget *layer : {sheet, viewport()})
        layer->setAutoFillBackground(false);

    // Later, since a list that is being resized reports too.
    m_fitting.setSingleShot(true);
    m_fitting.callOnTimeout(this, &OverviewBoard::fitSections);
    QWidgetList stops{cpuCard, memoryCard, podsCard, nodesCard};
    for (OverviewSection *section : sections()) {
        CardList *list = &section->list();
        section->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        connect(list, &CardList::arranged, &m_fitting, qOverload<>(&QTimer::start));
        connect(list, &CardList::keyboardMoved, this, [this, list](QPoint inList) {
            const QPoint at = list->mapTo(widget(), inList);
            ensureVisible(0, at.y(), 0, 2 * Metric::row);
        });
        stops.append(list);
    }
    for (qsizetype index = 1; index < stops.size(); ++index)
        setTabOrder(stops[index - 1], stops[index]);
}

void OverviewBoard::setUnchecked(const QString &text)
{
    m_unchecked->setText(text);
    m_uncheckedLine->setHidden(text.isEmpty());
}

void OverviewBoard::resizeEvent(QResizeEvent *event)
{
    reflow();
    QScrollArea::resizeEvent(event);
    m_fitting.start();
}

// By the whole width, so that a scroll bar that comes or goes rearranges nothing.
void OverviewBoard::reflow()
{
    const std::pair columns(width() >= roomForFourCards ? 4 : 2, width() >= roomForThePair ? 2 : 1);
    if (std::exchange(m_columns, columns) == columns)
        return;
    fillGrid(*m_cards, {cpuCard, memoryCard, podsCard, nodesCard}, columns.first);
    fillGrid(*m_pair, {changes, nodes}, columns.second);
}

// While the pointer is on a list, those above it keep their height.
void OverviewBoard::fitSections()
{
    const QList<OverviewSection *> all = sections();
    const int forProblems = std::max(height() * 45 / 100, tallestSection);
    bool isAboveHeld = false;
    for (auto each = all.rbegin(); each != all.rend(); ++each) {
        (*each)->fit(*each == problems ? forProblems : tallestSection, !isAboveHeld);
        isAboveHeld = isAboveHeld || (*each)->list().isHeld();
    }
}

} // namespace Podhatch
