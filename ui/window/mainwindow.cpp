#include "ui/window/mainwindow.h"

#include "core/base/text.h"
#include "core/mount/mount.h"
#include "ui/commands/closequestion.h"
#include "ui/features/clusters/clusterrail.h"
#include "ui/features/contexts/kubeconfignotice.h"
#include "ui/features/contexts/loginmonitor.h"
#include "ui/features/contexts/settingsnotice.h"
#include "ui/features/details/detailspane.h"
#include "ui/features/forwards/forwardlist.h"
#include "ui/features/manifest/manifesttab.h"
#include "ui/features/preferences/preferencesdialog.h"
#include "ui/features/shell/detachednotice.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"
#include "ui/views/contextcolour.h"
#include "ui/views/offers/agentnotice.h"
#include "ui/window/choosers.h"
#include "ui/window/commandlist.h"
#include "ui/window/pagekinds.h"
#include "ui/window/paletteentries.h"
#include "ui/window/sidebarhead.h"
#include "ui/window/statusline.h"
#include "ui/window/tooltabs.h"
#include "ui/window/tray.h"
#include "ui/window/welcomepage.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

static Explorer *explorerWithDetails(Desk &desk)
{
    auto *details = new DetailsPane(desk);
    auto *explorer = new Explorer(desk, allPageKinds(), details);
    QObject::connect(explorer, &Explorer::selectionChanged, details, &DetailsPane::showSelection);
    QObject::connect(details, &DetailsPane::objectRequested, explorer,
                     [explorer](const ObjectRef &object) { explorer->current()->showObject(object); });
    return explorer;
}

MainWindow::MainWindow(Workspace &workspace, StartPlace start, QWidget *parent)
    : QMainWindow(parent)
    , m_workspace(workspace)
    , m_start(std::move(start))
    , m_memory(workspace)
    , m_desk(workspace, allCommands(), *this)
    , m_intake(this)
    , m_warning(new Notice(Notice::Form::Banner))
    , m_fileWarning(new Notice(Notice::Form::Banner))
    , m_contextWarning(new KubeConfigNotice(workspace.kubeConfigs()))
    , m_welcome(new WelcomePage(m_desk))
    , m_explorer(explorerWithDetails(m_desk))
    , m_rail(new ClusterRail(m_desk))
    , m_tabs(new ToolTabs(m_desk))
    , m_tabMemory(m_desk, *m_tabs)
    , m_closeQuestion(new CloseQuestion(CloseQuestion::Occasion::Quitting))
    , m_transfers(new TransferList(m_desk.files().queue(), m_desk.workspace().settings()))
    , m_tray(new Tray(*m_explorer, m_transfers, this))
    , m_actions(
          new ActionSet(m_desk, Scope::Window, this, [this](const Command &command) { return subjectFor(command); }))
    , m_menu(new QMenu(this))
    , m_head(new SidebarHead(m_actions->action(paletteId), m_actions->action(menuId),
                             m_actions->action(CommandId::switchContext), m_rail))
    , m_status(new StatusLine(m_desk, *m_actions))
{
    followAppearance(workspace.settings(), this);
    setWindowTitle(u"Podhatch"_s);
    setWindowIcon(icon("podhatch"));
    setAcceptDrops(true);
    resize(QSize(1240, 780).boundedTo(screen()->availableSize()));
    m_menu->setObjectName("mainMenu");
    m_actions->addTo(*m_menu);
    m_actions->update({});
    m_actions->action(tableId)->setShortcutContext(Qt::ApplicationShortcut); // For a detached tab too.
    buildFrame();
    connectParts();
    m_memory.restore(*this, *m_explorer);
    m_rail->setWaiting(m_memory.openContexts());
    m_tabMemory.restore(!m_start.pod.isEmpty());
    const ForwardList *forwards = &ForwardList::of(m_desk); // It starts the saved forwards that ask for that.
    connect(forwards, &ForwardList::changed, m_transfers,
            [this, forwards] { m_transfers->setForwardCount(forwards->runningCount()); });
    setFocus();
}

void MainWindow::buildFrame()
{
    m_warning->setObjectName("windowWarning");
    m_fileWarning->setObjectName("fileWarning");
    for (QWidget *notices : std::initializer_list<QWidget *>{new SettingsNotice(m_workspace.settings()), m_fileWarning,
                                                             m_contextWarning, new LoginMonitor(m_desk), m_warning,
                                                             new DetachedNotice(m_desk), new AgentNotice(m_desk)})
        m_tray->addNotices(notices);
    m_tabs->addCornerButton(toolButton(m_actions->action(maximiseId), "maximiseButton"));
    m_explorer->setSidebarHead(m_head);
    m_explorer->setWelcomePage(m_welcome);
    m_explorer->setTools(m_tabs);
    setMenuWidget(m_closeQuestion); // Above everything, so that it is in sight in any layout.
    setCentralWidget(m_explorer);
    setStatusBar(m_status);
}

void MainWindow::connectParts()
{
    connect(m_rail, &ClusterRail::chosen, this, &MainWindow::showContextWithId, Qt::QueuedConnection);
    connect(m_rail, &ClusterRail::disconnectRequested, this,
            [this](const ContextId &id) { m_explorer->keepOnly([&id](const ContextId &each) { return each != id; }); });
    connect(m_status, &StatusLine::routeClicked, this, [this] { m_desk.run(CommandId::doctor, tableSubject()); });
    connect(m_status, &StatusLine::activityClicked, this,
            [this] { m_tray->isVisible() ? m_tray->fold() : m_tray->open(); });
    connect(m_tray, &Tray::changed, this, [this] { m_status->setActivity(m_tray->summary()); });
    connect(m_tray, &Tray::focusReleased, this, &MainWindow::releaseFocus);
    connect(m_explorer, &Explorer::arranged, this, &MainWindow::frameArranged);
    connect(m_explorer, &Explorer::viewAdded, this, [this](ContextView *view) {
        addChoosers(*view, m_desk);
        orderTabStops();
    });
    connect(m_explorer, &Explorer::placeChanged, this, &MainWindow::placeChanged);
    connect(m_explorer, &Explorer::rowsChanged, this, &MainWindow::updateStatus);
    connect(m_explorer, &Explorer::filesDropped, &m_intake, &FileIntake::takeDropped);
    connect(&m_intake, &FileIntake::manifestRead, this, &MainWindow::offerManifest);
    connect(&m_intake, &FileIntake::kubeConfigRead, this, &MainWindow::addKubeConfig);
    connect(&m_intake, &FileIntake::failed, this, &MainWindow::warn);
    connect(&m_desk, &Desk::warned, this, &MainWindow::warn);
    connect(&m_desk, &Desk::rowAdded, m_transfers, &TransferList::addRow);
    connect(&m_desk, &Desk::tabOpened, m_tabs, &ToolTabs::open);
    connect(&m_desk.files().queue(), &TransferQueue::problem, this, &MainWindow::warn);
    connect(qApp, &QApplication::focusChanged, m_explorer, [this] { followFocus(); });
    connect(m_tabs, &ToolTabs::emptied, m_explorer, qOverload<>(&QWidget::setFocus));
    connect(&m_workspace.kubeConfigs(), &KubeConfigStore::changed, this, &MainWindow::contextsChanged);
    connect(&m_workspace.settings(), &Settings::changed, this, &MainWindow::updateStatus);
    connect(&m_workspace.settings(), &Settings::saveFailed, this, &MainWindow::warn);
    connect(&m_workspace.profiles(), &ProxyProfiles::passwordKeptInMemory, this, [this] {
        delete findChild<Notice *>(u"keychainNote"_s);
        auto *note = new Notice(Notice::Form::Banner);
        note->setObjectName("keychainNote");
        m_tray->addNotices(note);
        note->present("info", Tone::Accent, {},
                      tr("There is no keychain, so the proxy password is kept in memory until Podhatch closes."));
        QTimer::singleShot(10'000, note, &QObject::deleteLater);
    });
    connect(m_contextWarning, &KubeConfigNotice::listRequested, m_actions->action(CommandId::kubeConfigs),
            &QAction::trigger);
}

MainWindow::~MainWindow()
{
    // Its parts signal one another as they go, which must not reach a half-destroyed window.
    m_explorer->disconnect(this);
    qApp->disconnect(m_explorer);
    m_tabs->disconnect(m_explorer);
    m_tray->disconnect(this);
    // These borrow the desk.
    delete m_tabs;
    delete m_tray;
}

Subject MainWindow::subjectFor(const Command &command) const
{
    if (Subject tool = command.followsFocus && isToolFocused() ? m_tabs->focusedSubject() : Subject(); tool.cluster)
        return tool;
    return tableSubject();
}

Subject MainWindow::tableSubject() const
{
    const ContextView *view = m_explorer->current();
    return {.cluster = m_cluster, .namespaceName = view ? view->place().mainNamespace() : QString()};
}

bool MainWindow::isToolFocused() const
{
    return m_tabs->isAncestorOf(focusWidget());
}

void MainWindow::warn(const Error &error)
{
    m_warning->present("warning", Tone::Warning, {}, error.message, error.advice);
    m_warning->addDismissButton();
}

void MainWindow::contextsChanged()
{
    const KubeConfig &config = m_workspace.kubeConfigs().config();
    const Context *next = config.find(std::exchange(m_wanted, {}));
    // The context on show may have had its server changed, which makes it another one.
    for (const Context &context : config.contexts) {
        if (!next && m_cluster && context.id.name == m_cluster->id().name && context.id.file == m_cluster->id().file)
            next = &context;
    }
    if (next) {
        showContext(*next);
    } else if (!m_cluster || config.problems.isEmpty()) {
        if (const Result<Context> chosen = contextToShow())
            showContext(*chosen);
        else
            presentWelcome(chosen.error());
    }

    if (config.problems.isEmpty())
        m_explorer->keepOnly([&config](const ContextId &id) { return config.find(id) != nullptr; });

    if (config.problems.isEmpty() || !m_cluster) {
        m_fileWarning->hide();
    } else if (config.problems != m_fileProblems) {
        m_fileWarning->present("warning", Tone::Warning, {}, config.problems.first().text());
        m_fileWarning->addButton(tr("Kubeconfig files…"), "kubeConfigsButton",
                                 [this] { m_desk.run(CommandId::kubeConfigs); });
        m_fileWarning->addDismissButton();
    }
    m_fileProblems = m_cluster ? config.problems : QList<Error>();
}

// For when the context on show, if there is one, has left the kubeconfig.
Result<Context> MainWindow::contextToShow() const
{
    if (m_cluster)
        return Error(Error::Kind::NotFound,
                     tr("The context \"%1\" is no longer in the kubeconfig.").arg(printable(m_cluster->id().name)));
    return m_start.isNamed() ? m_workspace.kubeConfigs().config().select(m_start.context) : m_memory.context();
}

void MainWindow::presentWelcome(const Error &reason)
{
    m_explorer->keepOnly([](const ContextId &) { return false; });
    m_welcome->present(reason);
}

void MainWindow::showContextWithId(const ContextId &id)
{
    if (const Context *context = m_workspace.kubeConfigs().config().find(id))
        showContext(*context);
}

void MainWindow::showContext(const Context &context)
{
    if (m_cluster && m_cluster->id() == context.id)
        return;
    const StartPlace start = std::exchange(m_start, {});
    const QString startNamespace = start.namespaceName.isEmpty() ? context.defaultNamespace : start.namespaceName;
    const Place named{.namespaces = start.allNamespaces ? QStringList() : QStringList{startNamespace},
                      .page = start.page};
    m_explorer->showContext(context, start.namesAPlace() ? std::optional(named) : std::nullopt);
    // A pod that was named for one context is not looked for in another.
    if (start.pod.isEmpty() || (!start.context.isEmpty() && start.context != context.id.name))
        return;
    Subject pod = Subject::of({ObjectRef::pod(m_cluster, startNamespace, start.pod)});
    pod.menuPosition = mapToGlobal(QPoint(220, 110));
    m_desk.run(start.command, pod);
}

void MainWindow::placeChanged()
{
    const ContextView *view = m_explorer->current();
    m_actions->update(view ? Need::Context : Needs());
    m_actions->action(Explorer::detailsId)->setEnabled(view && !view->isOnPage());
    const QStringList place = view
                                ? QStringList{view->cluster()->id().key(), view->place().kind.id(), view->place().page}
                                      + view->place().namespaces
                                : QStringList();
    if (std::exchange(m_place, place) != place)
        m_explorer->setMaximised(false);
    followFocus();
    if (const ClusterPtr cluster = view ? view->cluster() : nullptr; std::exchange(m_cluster, cluster) != cluster) {
        m_status->setCluster(cluster);
        m_contextWarning->setContext(cluster ? cluster->id() : ContextId());
        setWindowTitle(view ? tr("%1 – Podhatch").arg(printable(cluster->id().name)) : u"Podhatch"_s);
        updateStatus();
    }
}

// A key acts on what has the focus. The table's keys work only while that is not a tool or a transfer.
void MainWindow::followFocus()
{
    if (!m_tray->hasFocusInside())
        m_lastFocus = focusWidget();
    ContextView *view = m_explorer->current();
    if (!view)
        return;
    if (view->isAncestorOf(focusWidget())) // A command has led to the table, which must then be in sight.
        m_explorer->setMaximised(false);
    view->setActsOnSelection(!m_explorer->isMaximised() && !isToolFocused() && !m_tray->hasFocusInside());
}

void MainWindow::updateStatus()
{
    const ContextView *view = m_explorer->current();
    const WatchState state = view ? view->connection() : WatchState();
    const ContextId id = view ? view->cluster()->id() : ContextId();
    if (m_cluster == (view ? view->cluster() : nullptr))
        m_status->setState(state);
    m_rail->setConnections(m_explorer->connections(), m_explorer->companions(), id);
    m_explorer->setStripe(colourOf(m_workspace.marksOf(id)));
    m_tabMemory.setContextOnShow(id, state.phase != WatchState::Phase::Loading);
}

void MainWindow::showPalette()
{
    auto *palette = new CommandPalette(this);
    if (isToolFocused())
        palette->addCommands(m_tabs->usableActions());
    if (m_explorer->current())
        addEntriesOf(*m_explorer->current(), *palette);
    QList<CommandPalette::Entry> contexts;
    for (const Context &context : m_workspace.kubeConfigs().config().contexts)
        contexts.append({printable(context.id.name), tr("Context"), "computer",
                         [this, id = context.id] { showContextWithId(id); }});
    palette->addEntries(contexts);
    palette->addCommands(m_menu->actions());
    palette->show();
}

void MainWindow::showContexts()
{
    const QList<Context> &contexts = m_workspace.kubeConfigs().config().contexts;
    QHash<ContextId, WatchState> connections = m_explorer->connections();
    connections.insert(m_explorer->companions());
    QList<CommandPalette::Entry> entries;
    for (qsizetype index = 0; index < contexts.size(); ++index) {
        const ContextId &id = contexts[index].id;
        entries.append({distinctName(contexts, index),
                        tr("Context"),
                        "computer",
                        [this, id] { showContextWithId(id); },
                        {},
                        connections.contains(id) ? connectionWord(connections.value(id)) : QString()});
    }
    auto *palette = new CommandPalette(this);
    palette->addEntries(entries);
    palette->show();
}

void MainWindow::offerManifest(const QString &path, const QString &text)
{
    if (!m_cluster) {
        warn({Error::Kind::Invalid, tr("Choose a context before you apply %1.").arg(path)});
        return;
    }
    const QString name = printable(QFileInfo(path).fileName());
    auto *tab = new ManifestTab(m_desk, m_cluster);
    tab->offer(text, name, m_explorer->current()->place().mainNamespace());
    m_desk.openTab(tab, "upload", u"%1 · %2"_s.arg(name, printable(m_cluster->id().name)), path);
}

void MainWindow::addKubeConfig(const QString &path, const ContextId &context)
{
    if (const Context *known = m_workspace.kubeConfigs().config().find(context)) {
        showContext(*known);
    } else {
        m_wanted = context;
        m_workspace.kubeConfigs().addFile(path);
    }
}

// Files dropped outside the tools are kubeconfigs or manifests. One that just misses a file pane is neither.
void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->hasUrls() && !event->source()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    if (m_tabs->isVisible() && m_tabs->rect().contains(m_tabs->mapFrom(this, event->position().toPoint())))
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_intake.takeDropped(event->mimeData()->urls());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->ignore();
    const bool mayClose = std::exchange(m_mayClose, false); // The user has answered both questions.
    if (m_tabs->showUnsaved())
        return;
    if (!mayClose && !m_closeQuestion->allows(*m_tabs, tr("Quit anyway"), [this] { close(); }))
        return;
    const bool isMountInUse =
        std::ranges::any_of(findChildren<Mount *>(), [](const Mount *mount) { return mount->openFiles() > 0; });
    if (mayClose || (!isMountInUse && m_desk.files().queue().unfinishedCount() == 0)) {
        event->accept();
        m_memory.store(*this, *m_explorer, m_rail->waiting());
        m_tabMemory.store();
        return;
    }
    if (isMountInUse)
        m_closeQuestion->present("warning", Tone::Warning, tr("A program is using mounted files"),
                                 tr("If you quit now, it gets errors, and what it has not saved is lost."));
    else
        m_closeQuestion->present("warning", Tone::Warning, tr("Files are still being copied"),
                                 tr("If you quit now, they carry on when Podhatch next starts."));
    QPushButton *drop = m_closeQuestion->addButton(tr("Quit anyway"), "quitButton", [this] {
        m_mayClose = true;
        close();
    });
    makeDestructive(*drop);
    focusSoon(m_closeQuestion->addDismissButton(isMountInUse ? tr("Keep open") : tr("Keep copying")));
}

} // namespace Podhatch
