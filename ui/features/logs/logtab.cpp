#include "ui/features/logs/logtab.h"

#include "core/base/text.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/focus.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

LogTab::LogTab(Desk &desk, QList<ObjectRef> objects, const QString &container, bool previous, QWidget *parent)
    : QWidget(parent)
    , m_cluster(objects.first().cluster)
    , m_objects(std::move(objects))
    , m_view(new LogView(m_document))
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_pages(new PageStack)
    , m_find(new FindBar(FindBar::Step::Previous))
    , m_containers(new QComboBox)
    , m_range(new QComboBox)
    , m_status((new TextLabel({}, Tone::Muted))->elided())
    , m_actions(new ActionSet(desk, Scope::Logs, this))
    , m_previous(m_actions->action("logs.previous"))
    , m_times(m_actions->action("logs.times"))
{
    setObjectName("logTab");
    m_banner->setObjectName("logBanner");
    m_page->setObjectName("logPage");
    m_status->setObjectName("logStatus");
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_view);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_find);
    setFocusProxy(m_pages);

    if (!container.isEmpty()) {
        m_containers->addItem(printable(container), container);
        m_containers->setCurrentIndex(1);
    }
    m_previous->setChecked(previous);
    connect(&m_document, &LogDocument::changed, this, &LogTab::updateStatus);
    connect(m_find, &FindBar::searched, this, &LogTab::find);
    connect(m_find, &FindBar::closed, this, [this] {
        m_view->setHighlight({});
        setFocus();
    });
    connect(m_page, &ProblemNotice::retryRequested, this, &LogTab::restart);
    connect(m_banner, &ProblemNotice::retryRequested, this, [this] { m_cluster->retry(); });
    restart();
}

LogTab::~LogTab()
{
    delete m_pages; // The view borrows the document.
}

Subject LogTab::subject() const
{
    // The log of a workload stands for the pods that it reads.
    Subject subject = Subject::of(m_objects, m_containers->currentData().toString());
    for (const LogFeed::Source &source : subject.containers.isEmpty() ? m_feed->sources() : QList<LogFeed::Source>()) {
        const ContainerRef pod{source.container.namespaceName, source.container.pod,
                               m_containers->currentData().toString()};
        if (!subject.containers.contains(pod))
            subject.containers.append(pod);
    }
    return subject;
}

QWidget *LogTab::buildBar()
{
    m_containers->setObjectName("logContainers");
    m_containers->setAccessibleName(tr("Container"));
    m_containers->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_containers->setMaximumWidth(220);
    m_containers->addItem(tr("All containers"), QString());
    m_range->setObjectName("logRange");
    m_range->setAccessibleName(tr("How far back"));
    // Lines if negative, else seconds.
    for (const auto &[text, amount] : {std::pair(tr("Last %L1 lines").arg(5000), -5000),
                                       {tr("Last minute"), 60},
                                       {tr("Last 5 minutes"), 300},
                                       {tr("Last hour"), 3600},
                                       {tr("Last 24 hours"), 86400},
                                       {tr("Everything"), 0}})
        m_range->addItem(text, amount);
    QLineEdit *filter = filterField(tr("Filter lines"), "logFilter");
    filter->setToolTip(tr("Words, /regular expressions/, and ! for the opposite"));
    filter->setMaximumWidth(300);
    connect(m_containers, &QComboBox::activated, this, &LogTab::restart);
    connect(m_range, &QComboBox::activated, this, &LogTab::restart);
    connect(filter, &QLineEdit::textChanged, &m_document, &LogDocument::setFilter);
    leadToMatches(
        *filter, [this] { return m_view->isVisible() && m_document.rowCount() > 0; }, [this] { setFocus(); });

    connect(m_view, &LogView::followingChanged, m_actions->action("logs.follow"), &QAction::setChecked);
    auto *menu = new QMenu(this);
    m_actions->addTo(*menu);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint at) { menu->popup(m_view->viewport()->mapToGlobal(at)); });

    auto *bar = new ToolRow;
    bar->add(m_containers);
    bar->add(m_range);
    m_actions->addButtonsTo(*bar);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_status->setContentsMargins(0, 0, 8, 0);
    bar->add(m_status, 1);
    bar->add(filter, 1);
    bar->add(toolButton(m_actions->action("logs.find"), "findButton"));
    bar->add(toolButton(m_actions->action("logs.save"), "saveButton"));
    return bar;
}

void LogTab::restart()
{
    const QString container = m_containers->currentData().toString();
    const int range = m_range->currentData().toInt();
    const LogOptions options{true, m_previous->isChecked(), true, range < 0 ? -range : -1, std::max(range, 0)};
    m_feed = std::make_unique<LogFeed>(
        m_cluster, m_objects, LogFeed::Choice{container, container.isEmpty()}, options,
        [this](const LogFeed::Line &line) { m_document.append(line.source, line.time, line.text, line.isRemark); });
    connect(m_feed.get(), &LogFeed::delivered, &m_document, &LogDocument::appended);
    connect(m_feed.get(), &LogFeed::changed, this, &LogTab::feedChanged);
    m_shownState.reset();
    m_document.clear();
    m_view->showMatch(-1);
    m_view->setFollowing(true);
}

void LogTab::feedChanged()
{
    for (const QString &name : m_feed->containerNames()) {
        if (m_containers->findData(name) < 0)
            m_containers->addItem(printable(name), name);
    }
    updateLabels();
}

// A label has only what tells the sources apart.
void LogTab::updateLabels()
{
    QSet<QString> namespaces;
    QSet<QString> pods;
    QSet<QString> containers;
    for (const LogFeed::Source &source : m_feed->sources()) {
        namespaces.insert(source.container.namespaceName);
        pods.insert(source.container.pod);
        containers.insert(source.container.container);
    }
    QStringList labels;
    qsizetype widest = 0;
    for (const LogFeed::Source &source : m_feed->sources().size() > 1 ? m_feed->sources() : QList<LogFeed::Source>()) {
        QStringList parts;
        if (namespaces.size() > 1)
            parts.append(source.container.namespaceName);
        if (namespaces.size() > 1 || pods.size() > 1 || containers.size() == 1)
            parts.append(source.container.pod);
        if (containers.size() > 1)
            parts.append(source.container.container);
        labels.append(printable(parts.join(u'/')));
        widest = std::clamp<qsizetype>(labels.last().size(), widest, 48);
    }
    for (QString &label : labels)
        label = label.leftJustified(widest);
    m_document.setPrefix({m_times->isChecked(), labels});
}

void LogTab::updateStatus()
{
    const WatchState state = m_feed->state();
    const LogBuffer &buffer = m_document.buffer();
    const qint64 count = buffer.end() - buffer.first();
    QStringList parts;
    if (m_document.filter().isEmpty())
        parts << (count == 1 ? tr("1 line") : tr("%Ln lines", nullptr, int(count)));
    else
        parts << tr("%L1 of %L2 lines").arg(m_document.rowCount()).arg(count);
    if (buffer.first() > 0)
        parts << tr("%L1 older ones dropped").arg(buffer.first());
    if (m_feed->leftOut() > 0)
        parts << (m_feed->leftOut() == 1 ? tr("1 container left out")
                                         : tr("%Ln containers left out", nullptr, int(m_feed->leftOut())));
    parts << QStringList{tr("connecting"), tr("live"), tr("reconnecting"), tr("ended")}.at(int(state.phase));
    m_status->setText(parts.join(u" · "_s));

    if (const std::pair now(state, count > 0); std::exchange(m_shownState, now) == now)
        return;
    reportConnection(*this, state.error ? TabConnection::Dead : TabConnection::Usual);
    const FocusKeeper keeper(*this);
    m_pages->setCurrentIndex(count > 0 ? 1 : 0);
    m_banner->hide();
    if (state.error)
        (count > 0 ? m_banner : m_page)
            ->presentError(*state.error, m_cluster, {m_objects.first().namespaceName, {}, {}});
    else if (state.phase == WatchState::Phase::Loading)
        m_page->present("waiting", Tone::Muted, tr("Opening the log…"));
    else if (state.phase == WatchState::Phase::Live)
        m_page->present("logs", Tone::Muted, tr("Nothing is in the log yet"),
                        tr("New lines appear here as they are written."));
    else
        m_page->present("logs", Tone::Muted,
                        m_previous->isChecked() && m_feed->sources().isEmpty()
                            ? tr("No container has restarted, so there is no previous run")
                            : tr("The log is empty"));
}

// A search starts at the bottom of the screen and goes back, since the latest match is the likeliest.
void LogTab::find(FindBar::Step step)
{
    const LogPattern pattern = LogPattern::phrase(m_find->text());
    m_view->setHighlight(pattern);
    delete m_search;
    if (pattern.isEmpty()) {
        m_find->setFound(true);
        return;
    }
    const int move = int(step == FindBar::Step::Next) - int(step == FindBar::Step::Previous);
    const qint64 from = m_view->match() >= 0 ? m_document.rowOf(m_view->match()) + move
                                             : m_view->topRow() + m_view->visibleText().count(u'\n') - 1;
    m_search = m_document.find(pattern, from, move <= 0, this)->then([this](const Result<qint64> &number) {
        m_find->setFound(*number >= 0);
        m_view->showMatch(*number);
    });
}

void LogTab::chooseFile()
{
    auto *dialog = new QFileDialog(this, tr("Save the log"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(printable(m_objects.first().name).replace(u'/', u'_') + ".log"_L1);
    connect(dialog, &QFileDialog::fileSelected, this, &LogTab::saveAs);
    dialog->open();
}

void LogTab::saveAs(const QString &path)
{
    m_document.save(path, this)->then([this, path](const Result<Done> &saved) {
        m_banner->present(saved ? "passed" : "failed", saved ? Tone::Good : Tone::Bad, {},
                          saved ? tr("Saved as %1.").arg(path) : saved.error().message);
        m_banner->addDismissButton();
    });
}

} // namespace Podhatch
