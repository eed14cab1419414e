#include "ui/features/logs/logtab.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "ui/features/logs/logclusterbar.h"
#include "ui/features/logs/logpane.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/focus.h"
#include "ui/views/contextcolour.h"
#include "ui/views/problemnotice.h"
#include "ui/views/resourcebrowser.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPushButton>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Long names are cut, unless two of them would then look alike.
qsizetype widthForContexts(const QStringList &names)
{
    constexpr qsizetype usual = 24;
    QSet<QString> cut;
    qsizetype longest = 0;
    for (const QString &name : names) {
        cut.insert(bounded(name, usual));
        longest = std::max(longest, name.size());
    }
    return cut.size() < names.size() ? longest : std::min(longest, usual);
}

} // namespace

LogTab::LogTab(Desk &desk, QList<ObjectRef> objects, const QString &container, bool previous, QWidget *parent)
    : LogFrame(desk, parent)
    , m_workspace(desk.workspace())
    , m_objects(std::move(objects))
    , m_clusterBar(new LogClusterBar)
    , m_containers(new QComboBox)
    , m_range(new QComboBox)
    , m_previous(m_actions->action("logs.previous"))
{
    setObjectName("logTab");
    fillChoosers();
    arrange({m_containers, m_range, toolButton(m_actions->action("logs.contexts"), "logContextsButton")}, m_clusterBar);

    if (!container.isEmpty()) {
        m_containers->addItem(printable(container), container);
        m_containers->setCurrentIndex(1);
    }
    m_previous->setChecked(previous);
    connect(&m_document, &LogDocument::changed, this, &LogTab::updateStatus);
    connect(m_clusterBar, &LogClusterBar::explanationWanted, this, &LogTab::explainNextFailure);
    connect(m_page, &ProblemNotice::retryRequested, this, &LogTab::restart);
    connect(m_banner, &ProblemNotice::retryRequested, this, [this] {
        for (const LogFeeds::Part &part : m_feeds->parts()) {
            if (part.state.error)
                part.cluster->retry();
        }
    });
    restart();
    updateTitle();
}

void LogTab::fillChoosers()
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
    connect(m_containers, &QComboBox::activated, this, &LogTab::restart);
    connect(m_range, &QComboBox::activated, this, &LogTab::restart);
}

void LogTab::restart()
{
    const QString container = m_containers->currentData().toString();
    const int range = m_range->currentData().toInt();
    const LogOptions options{true, m_previous->isChecked(), true, range < 0 ? -range : -1, std::max(range, 0)};
    m_feeds = std::make_unique<LogFeeds>(m_document, LogFeed::Choice{container, container.isEmpty()}, options);
    m_shown.reset();
    m_explained = -1;
    m_feeds->add(m_objects);
    m_document.clear();
    connect(m_feeds.get(), &LogFeeds::changed, this, &LogTab::feedsChanged);
    feedsChanged();
    m_pane->view().setFollowing(true);
}

void LogTab::feedsChanged()
{
    for (const QString &name : m_feeds->containerNames()) {
        if (m_containers->findData(name) < 0)
            m_containers->addItem(printable(name), name);
    }
    m_clusterBar->setParts(m_feeds->parts(), m_workspace);
    updateLabels();
}

// A label has only what tells the sources apart.
void LogTab::updateLabels()
{
    const QList<LogFeeds::Source> &sources = m_feeds->sources();
    QSet<QString> namespaces;
    QSet<QString> pods;
    QSet<QString> containers;
    for (const LogFeeds::Source &source : sources) {
        namespaces.insert(source.container.namespaceName);
        pods.insert(source.container.pod);
        containers.insert(source.container.container);
    }
    LogDocument::Prefix prefix{m_times->isChecked(), {}};
    qsizetype widest = 0;
    for (const LogFeeds::Source &source : sources) {
        QStringList parts;
        if (namespaces.size() > 1)
            parts.append(source.container.namespaceName);
        if (namespaces.size() > 1 || pods.size() > 1)
            parts.append(source.container.pod);
        if (containers.size() > 1)
            parts.append(source.container.container);
        if (!parts.isEmpty()) {
            prefix.labels.append(printable(parts.join(u'/')));
            widest = std::clamp<qsizetype>(prefix.labels.last().size(), widest, 48);
        }
    }
    for (QString &label : prefix.labels)
        label = label.leftJustified(widest);

    QList<QColor> colours;
    if (m_feeds->parts().size() > 1) {
        prefix.clusters.resize(sources.size());
        colours.resize(sources.size());
        for (const LogFeeds::Part &part : m_feeds->parts()) {
            const QString name = prefix.contexts.emplaceBack(contextName(m_workspace, part.cluster->id()));
            const QColor colour = colourOf(m_workspace.marksOf(part.cluster->id()));
            for (const int source : part.sources) {
                prefix.clusters[source] = name;
                colours[source] = colour;
            }
        }
        prefix.clusterWidth = widthForContexts(prefix.contexts);
    }
    m_document.setPrefix(prefix);
    m_pane->view().setClusterColours(colours);
}

void LogTab::updateStatus()
{
    QStringList parts = counts();
    if (const int leftOut = m_feeds->leftOut(); leftOut > 0)
        parts << (leftOut == 1 ? tr("1 container left out") : tr("%Ln containers left out", nullptr, leftOut));
    parts << wordForLog(m_feeds->phase());
    m_status->setText(parts.join(u" · "_s));
    presentState();
}

// Each press explains the next cluster that has an error.
void LogTab::explainNextFailure()
{
    const QList<LogFeeds::Part> &parts = m_feeds->parts();
    const qsizetype last = m_explained;
    for (qsizetype step = 1; step <= parts.size(); ++step) {
        m_explained = (last + step) % parts.size();
        if (parts[m_explained].state.error)
            break;
    }
    m_shown.reset();
    presentState();
}

// While some clusters are well, their bar marks the others, and an error takes room only when the user asks for it.
void LogTab::presentState()
{
    const QList<LogFeeds::Part> &parts = m_feeds->parts();
    const bool haveAllFailed =
        std::ranges::all_of(parts, [](const LogFeeds::Part &part) { return part.state.error.has_value(); });
    if (m_explained >= 0 && !parts[m_explained].state.error)
        m_explained = -1;
    const LogFeeds::Part failing = parts.value(haveAllFailed ? std::max<qsizetype>(m_explained, 0) : m_explained);
    Shown now{m_feeds->phase(), failing.state.error, m_document.buffer().end() > 0, haveAllFailed};
    if (now.error && parts.size() > 1)
        now.error->message = u"%1: %2"_s.arg(contextName(m_workspace, failing.cluster->id()), now.error->message);
    if (std::exchange(m_shown, now) == now)
        return;

    reportConnection(*this, now.haveAllFailed ? TabConnection::Dead : TabConnection::Usual);
    const FocusKeeper keeper(*this);
    showLines(now.hasLines);
    m_banner->hide();
    if (now.error) {
        ProblemNotice *notice = now.hasLines || !now.haveAllFailed ? m_banner : m_page;
        notice->presentError(*now.error, failing.cluster, {objectsIn(failing.cluster).first().namespaceName, {}, {}});
        if (!now.haveAllFailed)
            connect(notice->addDismissButton(), &QPushButton::clicked, this, [this] { m_explained = -1; });
    }
    if (now.haveAllFailed)
        return;
    if (now.phase == WatchState::Phase::Loading)
        m_page->present("waiting", Tone::Muted, tr("Opening the log…"));
    else if (now.phase == WatchState::Phase::Live)
        m_page->present("logs", Tone::Muted, tr("Nothing is in the log yet"),
                        tr("New lines appear here as they are written."));
    else
        m_page->present("logs", Tone::Muted,
                        m_previous->isChecked() && m_feeds->sources().isEmpty()
                            ? tr("No container has restarted, so there is no previous run")
                            : tr("The log is empty"));
}

QString LogTab::nameToSave() const
{
    return printable(m_objects.first().name) + ".log"_L1;
}

} // namespace Podhatch
