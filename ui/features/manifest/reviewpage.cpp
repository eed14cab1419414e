#include "ui/features/manifest/reviewpage.h"

#include "ui/kit/diffview.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTextBlock>
#include <QTreeWidget>

#include <array>

using namespace Qt::StringLiterals;

namespace Podhatch {
namespace {

struct Fate
{
    const char *iconName;
    Tone tone;
    QString word;
    QString counted;
    int count = 0;
};

std::array<Fate, 4> fatesIn(Proposal::Run run)
{
    const bool isDry = run == Proposal::Run::Dry;
    return {{
        {"add", Tone::Good, isDry ? ReviewPage::tr("will be created") : ReviewPage::tr("created"),
         isDry ? ReviewPage::tr("%1 to create") : ReviewPage::tr("%1 created")},
        {"edit", Tone::Accent, isDry ? ReviewPage::tr("will be changed") : ReviewPage::tr("changed"),
         isDry ? ReviewPage::tr("%1 to change") : ReviewPage::tr("%1 changed")},
        {"skipped", Tone::Muted, ReviewPage::tr("unchanged"), ReviewPage::tr("%1 unchanged")},
        {"failed", Tone::Bad, ReviewPage::tr("refused"), ReviewPage::tr("%1 refused")},
    }};
}

Fate &fateOf(const Proposal::Outcome &outcome, std::array<Fate, 4> &fates)
{
    auto &[created, changed, unchanged, refused] = fates;
    if (outcome.error)
        return refused;
    if (outcome.isNew)
        return created;
    return outcome.diff.isEmpty() ? unchanged : changed;
}

} // namespace

ReviewPage::ReviewPage(QWidget *parent)
    : QSplitter(parent)
    , m_objects(new QTreeWidget)
    , m_diff(new DiffView)
{
    m_objects->setObjectName("reviewList");
    m_objects->setAccessibleName(tr("Objects"));
    m_objects->setColumnCount(2);
    m_objects->setHeaderHidden(true);
    m_objects->setRootIsDecorated(false);
    m_objects->setUniformRowHeights(true);
    m_objects->setFrameShape(QFrame::NoFrame);
    m_objects->header()->setStretchLastSection(false);
    m_objects->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_objects->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    addWidget(m_objects);
    addWidget(m_diff);
    setChildrenCollapsible(false);
    setSizes({4'500, 5'500});
    setFocusProxy(m_diff);
    connect(m_objects, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem *item) { scrollTo(m_objects->indexOfTopLevelItem(item)); });
}

void ReviewPage::showOutcomes(const QList<Proposal::Outcome> &outcomes, Proposal::Run run)
{
    m_objects->clear();
    m_lines.clear();
    m_diff->showOutcomes(outcomes, run);
    std::array<Fate, 4> fates = fatesIn(run);
    for (const Proposal::Outcome &outcome : outcomes) {
        Fate &fate = fateOf(outcome, fates);
        ++fate.count;
        m_lines.append(u"%1: %2"_s.arg(outcome.title, fate.word));
        auto *item = new QTreeWidgetItem(m_objects, {outcome.title, fate.word});
        item->setIcon(0, icon(fate.iconName, fate.tone));
        item->setToolTip(0, plainToolTip(m_lines.last()));
    }
    QStringList counts;
    for (const Fate &fate : fates) {
        if (fate.count > 0)
            counts.append(fate.counted.arg(fate.count));
    }
    m_tally = counts.join(", "_L1);
}

void ReviewPage::scrollTo(int index)
{
    for (QTextBlock block = m_diff->document()->begin(); block.isValid() && index >= 0; block = block.next()) {
        if (!block.text().startsWith(DiffView::headingMark) || index-- > 0)
            continue;
        // Coming from below puts the heading at the top.
        m_diff->verticalScrollBar()->setValue(m_diff->verticalScrollBar()->maximum());
        m_diff->setTextCursor(QTextCursor(block));
    }
}

} // namespace Podhatch
