#include "ui/features/helm/releasetab.h"

#include "core/base/text.h"
#include "ui/commands/desk.h"
#include "ui/features/helm/pageswitch.h"
#include "ui/features/helm/revisionrow.h"
#include "ui/features/helm/revisionview.h"
#include "ui/kit/findbar.h"
#include "ui/kit/notice.h"
#include "ui/kit/toolrow.h"
#include "ui/views/lists/rowlist.h"

#include <QComboBox>
#include <QDateTime>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// It leaves an unchanged list alone, since that may be open.
void fillRevisionChooser(QComboBox &chooser, const QList<std::pair<int, QString>> &entries, int current)
{
    bool isSame = chooser.count() == entries.size();
    for (int index = 0; isSame && index < entries.size(); ++index)
        isSame = chooser.itemText(index) == entries[index].second;
    if (!isSame) {
        chooser.clear();
        for (const auto &[number, text] : entries)
            chooser.addItem(text, number);
    }
    chooser.setCurrentIndex(chooser.findData(current));
}

} // namespace

QStringList ReleaseTab::pageTitles()
{
    return {tr("Objects"), tr("History"), tr("Changes"), tr("Values"), tr("Manifest"), tr("Notes")};
}

void ReleaseTab::open(Desk &desk, const ClusterPtr &cluster, const HelmRevision &revision, std::optional<Page> page)
{
    const QList<ReleaseTab *> tabs = desk.windowFor({})->findChildren<ReleaseTab *>();
    const auto found = std::ranges::find_if(tabs, [&](const ReleaseTab *each) {
        return each->m_cluster == cluster && each->m_release.isSameRelease(revision);
    });
    ReleaseTab *tab = found == tabs.end() ? new ReleaseTab(desk, cluster, revision) : *found;
    tab->choose(revision.number);
    if (page)
        tab->m_tabs->setCurrentIndex(int(*page));
    const QString context = printable(cluster->id().name);
    nameTab(*tab, revision.release);
    desk.openTab(tab, "release", u"%1 · %2"_s.arg(revision.release, context),
                 tr("Helm release %1 · %2 · %3").arg(revision.release, printable(revision.namespaceName), context));
}

ReleaseTab::ReleaseTab(Desk &desk, ClusterPtr cluster, const HelmRevision &revision)
    : m_cluster(std::move(cluster))
    , m_release(revision)
    , m_chosen(revision.number)
    , m_actions(new ActionSet(desk, Scope::Release, this))
    , m_tabs(new PageSwitch(pageTitles()))
    , m_revisionChooser(new QComboBox)
    , m_earlierChooser(new QComboBox)
    , m_find(new FindBar(FindBar::Step::Next))
    , m_history(new RowList(desk, u"history"_s, tr("History of the release")))
    , m_view(new RevisionView(desk, m_cluster, revision.namespaceName, *m_find))
    , m_stack(new PageStack)
    , m_verdict(new Notice(Notice::Form::Banner))
{
    setObjectName("releaseTab");
    m_verdict->setObjectName("releaseVerdict");
    m_history->table().setSelectionMode(QAbstractItemView::SingleSelection);
    m_history->table().columns().setMainColumn(u"Description"_s);
    m_history->sortBy(u"Revision"_s, Qt::DescendingOrder);
    m_history->setColumns(revisionColumns());
    m_stack->addWidget(m_history);
    m_stack->addWidget(m_view);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_stack, 1);
    layout->addWidget(m_verdict);
    layout->addWidget(m_find);
    setFocusProxy(m_tabs);

    connect(m_tabs, &QTabBar::currentChanged, this, &ReleaseTab::refresh);
    connect(m_revisionChooser, &QComboBox::activated, this,
            [this] { choose(m_revisionChooser->currentData().toInt()); });
    connect(m_earlierChooser, &QComboBox::activated, this, [this] {
        m_comparedWith = m_earlierChooser->currentData().toInt();
        refresh();
    });
    connect(m_history, &RowList::selectionChanged, this, [this] {
        if (const int number = m_history->selectedIds().value(0).toInt(); number > 0 && number != m_chosen)
            QMetaObject::invokeMethod(
                this, [this, number] { choose(number); }, Qt::QueuedConnection);
    });
    connect(m_history, &RowList::activated, this, [this](const QString &number) {
        choose(number.toInt());
        m_tabs->setCurrentIndex(int(Page::Changes));
    });
    connect(m_history, &RowList::retryRequested, this, [this] { m_cluster->retry(); });
    connect(m_view, &RevisionView::revealRequested, m_actions->action("release.reveal"), &QAction::trigger);
    connect(m_view, &QStackedWidget::currentChanged, m_tabs, [this] {
        m_actions->action("release.find")->setEnabled(m_view->showsText());
        if (!m_view->showsText())
            m_find->hide();
    });
    m_actions->action("release.find")->setEnabled(false);
}

QWidget *ReleaseTab::buildBar()
{
    m_tabs->setObjectName("releasePages");
    m_tabs->setAccessibleName(tr("Parts of the release"));
    m_revisionChooser->setObjectName("revisionChooser");
    m_revisionChooser->setAccessibleName(tr("Revision"));
    m_earlierChooser->setObjectName("earlierChooser");
    m_earlierChooser->setAccessibleName(tr("Revision to compare with"));

    auto *gap = new QWidget; // With a stretch, the bar would keep room for it at the cost of its buttons' words.
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto *bar = new ToolRow;
    bar->add(m_tabs);
    bar->add(gap);
    for (QComboBox *chooser : {m_revisionChooser, m_earlierChooser}) {
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        bar->add(chooser);
    }
    m_actions->addButtonsTo(*bar);
    return bar;
}

void ReleaseTab::showEvent(QShowEvent *)
{
    m_watch = std::make_unique<ReleaseWatch>(m_cluster, m_release);
    m_watch->setParent(this);
    connect(m_watch.get(), &ReleaseWatch::changed, this, &ReleaseTab::followHistory);
    refresh();
}

void ReleaseTab::hideEvent(QHideEvent *)
{
    m_watch.reset();
}

// Whoever looks at the latest revision goes on to the next one.
void ReleaseTab::followHistory()
{
    if (m_watch->state().phase == WatchState::Phase::Live || !m_watch->revisions().isEmpty()) {
        const bool wasLatest = !m_revisions.isEmpty() && m_revisions.first().number == m_chosen;
        m_revisions = m_watch->revisions();
        if (!m_revisions.isEmpty() && (wasLatest || !revisionNumbered(m_chosen)))
            m_chosen = m_revisions.first().number;
    }
    refresh();
}

void ReleaseTab::choose(int number)
{
    if (std::exchange(m_chosen, number) != number)
        m_comparedWith = 0;
    refresh();
}

void ReleaseTab::refresh()
{
    if (!m_watch)
        return;
    const FocusKeeper keeper(*this);
    const std::optional<HelmRevision> revision = revisionNumbered(m_chosen);
    fillChoosers();
    showHistory();
    showVerdict();
    m_actions->action("release.defaults")->setVisible(page() == Page::Values);
    m_actions->action("release.rollBack")->setEnabled(revisionToReturnTo().has_value());
    m_actions->action("release.uninstall")->setEnabled(revision.has_value());
    if (revision && page() != Page::History) {
        m_view->display(request(*revision), *revision == m_revisions.first() || revision->status == u"deployed");
        m_stack->setCurrentWidget(m_view);
    } else {
        m_stack->setCurrentWidget(m_history); // Without a revision, it says why.
        m_view->forget();
    }
    const bool isCut = m_watch->state().error.has_value();
    reportConnection(*this, isCut ? TabConnection::Dead : TabConnection::Usual);
}

void ReleaseTab::fillChoosers()
{
    QList<std::pair<int, QString>> all;
    QList<std::pair<int, QString>> others;
    for (const HelmRevision &revision : std::as_const(m_revisions)) {
        all.emplaceBack(revision.number, tr("Revision %1 · %2").arg(revision.number).arg(revision.status));
        if (revision.number != m_chosen)
            others.emplaceBack(revision.number, tr("against %1").arg(revision.number));
    }
    others.emplaceBack(-1, tr("against nothing"));
    fillRevisionChooser(*m_revisionChooser, all, m_chosen);
    const std::optional<HelmRevision> earlier = earlierRevision();
    fillRevisionChooser(*m_earlierChooser, others, earlier ? earlier->number : -1);
    m_revisionChooser->setVisible(!all.isEmpty());
    m_earlierChooser->setVisible(all.size() > 1 && page() == Page::Changes);
}

void ReleaseTab::showHistory()
{
    QList<TableRow> rows;
    for (const HelmRevision &revision : std::as_const(m_revisions))
        rows.emplaceBack(revisionRow(revision, *m_watch, secrets())).uid = QString::number(revision.number);
    const WatchState &state = m_watch->state();
    if (state.phase == WatchState::Phase::Live) {
        m_history->setRows(rows, {"release", tr("The release %1 is gone").arg(m_release.release),
                                  tr("Helm has no record of it in \"%1\".").arg(printable(m_release.namespaceName))});
    } else {
        m_history->setRows(rows, {"waiting", tr("Loading the release %1…").arg(m_release.release), {}});
    }
    m_history->setError(state.error, m_cluster, m_release.namespaceName);
    if (const QString id = QString::number(m_chosen); !m_history->selectedIds().contains(id))
        m_history->select(id);
}

void ReleaseTab::showVerdict()
{
    const std::optional<HelmRevision> revision = revisionNumbered(m_chosen);
    const Verdict verdict = revision ? revision->verdict(QDateTime::currentSecsSinceEpoch()) : Verdict();
    // The other pages need their room for text.
    if (!isUnhealthy(verdict.health) || (page() != Page::Objects && page() != Page::History)) {
        m_verdictSays.clear();
        m_verdict->hide();
        return;
    }
    const QString description = revisionRow(*revision, *m_watch, secrets()).cells.constLast();
    if (const QString says = verdict.reason + description; std::exchange(m_verdictSays, says) != says)
        m_verdict->present(verdict.health == Health::Bad ? "failed" : "waiting", toneOf(verdict.health), verdict.reason,
                           description);
}

std::optional<HelmRevision> ReleaseTab::revisionNumbered(int number) const
{
    const auto found = std::ranges::find(m_revisions, number, &HelmRevision::number);
    return found == m_revisions.end() ? std::nullopt : std::optional(*found);
}

std::optional<HelmRevision> ReleaseTab::earlierRevision() const
{
    if (m_comparedWith < 0 || (m_comparedWith != m_chosen && revisionNumbered(m_comparedWith)))
        return revisionNumbered(m_comparedWith);
    const auto before =
        std::ranges::find_if(m_revisions, [this](const HelmRevision &each) { return each.number < m_chosen; });
    return before == m_revisions.end() ? std::nullopt : std::optional(*before);
}

// The chosen one. If that is the latest, it is the last before it that was deployed.
std::optional<HelmRevision> ReleaseTab::revisionToReturnTo() const
{
    if (m_revisions.isEmpty() || m_chosen != m_revisions.first().number)
        return revisionNumbered(m_chosen);
    const auto found = std::ranges::find_if(m_revisions, [this](const HelmRevision &each) {
        return each.number < m_chosen && (each.status == u"deployed" || each.status == u"superseded");
    });
    return found == m_revisions.end() ? std::nullopt : std::optional(*found);
}

RevisionContent::Request ReleaseTab::request(const HelmRevision &revision) const
{
    using Aspect = RevisionContent::Aspect;
    switch (page()) {
    case Page::Changes:
        return {Aspect::Changes, secrets(), revision, earlierRevision()};
    case Page::Values:
        return {m_actions->action("release.defaults")->isChecked() ? Aspect::ComputedValues : Aspect::SuppliedValues,
                secrets(), revision};
    case Page::Manifest:
        return {Aspect::Manifest, secrets(), revision};
    case Page::Notes:
        return {Aspect::Notes, secrets(), revision};
    case Page::Objects:
    case Page::History:
        break;
    }
    return {Aspect::Objects, Secrets::Masked, revision};
}

ReleaseTab::Page ReleaseTab::page() const
{
    return Page(m_tabs->currentIndex());
}

Secrets ReleaseTab::secrets() const
{
    return m_actions->action("release.reveal")->isChecked() ? Secrets::Shown : Secrets::Masked;
}

} // namespace Podhatch
