#include "ui/window/mainwindow.h"

#include "core/base/text.h"
#include "ui/features/contexts/kubeconfignotice.h"
#include "ui/features/contexts/loginmonitor.h"
#include "ui/features/contexts/settingsnotice.h"
#include "ui/features/manifest/manifesttab.h"
#include "ui/features/preferences/preferencesdialog.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/kit/notice.h"
#include "ui/window/commandlist.h"
#include "ui/window/contextbar.h"
#include "ui/window/paletteentries.h"
#include "ui/window/statusline.h"
#include "ui/window/tooltabs.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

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
    , m_welcome(new Notice(Notice::Form::Page))
    , m_explorer(new Explorer(m_desk))
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_pages(new QStackedWidget)
    , m_tabs(new ToolTabs(m_desk))
    , m_transfers(new TransferList(m_desk.files().queue()))
    , m_status(new StatusLine)
    , m_actions(
          new ActionSet(m_desk, Scope::Window, this, [this](const Command &command) { return subjectFor(command); }))
    , m_menu(new QMenu(this))
{
    followAppearance(workspace.settings(), this);
    setWindowTitle(u"Podhatch"_s);
    setWindowIcon(icon("podhatch"));
    setAcceptDrops(true);
    resize(1240, 700);
    m_warning->setObjectName("windowWarning");
    m_fileWarning->setObjectName("fileWarning");
    m_welcome->setObjectName("welcomePage");
    m_welcome->present("waiting", Tone::Muted, tr("Reading your kubeconfig…"));
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_explorer);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_pages);
    m_splitter->addWidget(m_tabs);
    m_splitter->setSizes({3700, 6300});
    auto *logins = new LoginMonitor(m_desk);
    auto *layout = new QVBoxLayout(new QWidget(this));
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *banner : std::initializer_list<QWidget *>{new SettingsNotice(workspace.settings()), m_warning,
                                                            m_fileWarning, m_contextWarning, logins})
        layout->addWidget(banner);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_transfers);
    setCentralWidget(layout->parentWidget());
    m_menu->setObjectName("mainMenu");
    m_actions->addTo(*m_menu);
    m_actions->update({});
    m_bar = new ContextBar(workspace, *m_actions, m_menu);
    m_memory.restore(*this, *m_splitter, *m_explorer, *m_actions);
    addToolBar(m_bar);
    setStatusBar(m_status);
    setFocus(); // Not the context chooser, where a stray arrow key would connect to another cluster.

    connect(m_bar, &ContextBar::contextChosen, this, &MainWindow::showContextWithId);
    connect(
        m_bar, &ContextBar::namespacesChosen, this,
        [this](const QStringList &names) {
            if (m_explorer->current())
                m_explorer->current()->showNamespaces(names);
        },
        Qt::QueuedConnection);
    connect(m_explorer, &Explorer::contextChosen, this, &MainWindow::showContextWithId);
    connect(m_explorer, &Explorer::placeChanged, this, &MainWindow::placeChanged);
    connect(m_explorer, &Explorer::rowsChanged, this, &MainWindow::updateStatus);
    connect(m_explorer, &Explorer::filesDropped, &m_intake, &FileIntake::takeDropped);
    connect(&m_intake, &FileIntake::manifestRead, this, &MainWindow::offerManifest);
    connect(&m_intake, &FileIntake::kubeConfigRead, this, &MainWindow::addKubeConfig);
    connect(&m_intake, &FileIntake::failed, this, &MainWindow::warn);
    connect(&m_desk, &Desk::warned, this, &MainWindow::warn);
    connect(&m_desk, &Desk::rowAdded, m_transfers, &TransferList::addRow);
    connect(&m_desk, &Desk::tabOpened, m_tabs,
            [this](QWidget *tool, const char *iconName) { m_tabs->open(tool, icon(iconName)); });
    connect(&m_desk.files().queue(), &TransferQueue::problem, this, &MainWindow::warn);
    connect(qApp, &QApplication::focusChanged, m_explorer, [this] { followFocus(); });
    connect(m_tabs, &ToolTabs::emptied, m_explorer, qOverload<>(&QWidget::setFocus));
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &MainWindow::contextsChanged);
    connect(&workspace.settings(), &Settings::saveFailed, this, &MainWindow::warn);
    connect(&workspace.profiles(), &ProxyProfiles::passwordKeptInMemory, this, [this] {
        m_status->showMessage(
            tr("There is no keychain, so the proxy password is kept in memory until Podhatch closes."), 8000);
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
    m_bar->disconnect();
    // These borrow the desk.
    delete m_tabs;
    delete m_transfers;
}

Subject MainWindow::subjectFor(const Command &command) const
{
    if (Subject tool = command.followsFocus && isToolFocused() ? m_tabs->focusedSubject() : Subject(); tool.cluster)
        return tool;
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

    const KubeConfig &config = m_workspace.kubeConfigs().config();
    if (!config.problems.isEmpty()) {
        m_welcome->present("failed", Tone::Bad, tr("The kubeconfig cannot be read"), config.problems.first().text(),
                           tr("Podhatch loads it again as soon as it changes."));
    } else if (config.contexts.isEmpty()) {
        m_welcome->present(
            "podhatch", Tone::Accent, tr("Welcome to Podhatch"),
            tr("No kubeconfig with a context was found. Podhatch looked in:\n%1").arg(config.searched.join(u'\n')),
            tr("Open a kubeconfig, or drop one on this window. One that appears in those places loads by itself."));
    } else {
        m_welcome->present("podhatch", Tone::Accent, tr("Choose a context"), reason.message);
    }
    if (!config.contexts.isEmpty())
        m_welcome->addButton(tr("Choose a context"), "chooseContextButton", [this] { m_bar->chooseContext(); });
    m_welcome->addButton(tr("Open a kubeconfig…"), "openKubeConfigButton", [this] { m_intake.chooseKubeConfig(); });
    if (!m_workspace.kubeConfigs().addedFiles().isEmpty())
        m_welcome->addButton(tr("Kubeconfig files…"), "kubeConfigsButton",
                             [this] { m_desk.run(CommandId::kubeConfigs); });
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
    const Place named{ResourceKind::pods(), start.allNamespaces ? QStringList() : QStringList{startNamespace}};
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
    m_bar->showContext(view);
    followFocus();
    if (const ClusterPtr cluster = view ? view->cluster() : nullptr; std::exchange(m_cluster, cluster) != cluster) {
        m_status->setCluster(cluster);
        m_contextWarning->setContext(cluster ? cluster->id() : ContextId());
        m_pages->setCurrentWidget(view ? static_cast<QWidget *>(m_explorer) : m_welcome);
        setWindowTitle(view ? tr("%1 – Podhatch").arg(printable(cluster->id().name)) : u"Podhatch"_s);
        updateStatus();
    }
}

// A key acts on what has the focus. The table's keys work only while that is not a tool or a transfer.
void MainWindow::followFocus()
{
    if (ContextView *view = m_explorer->current())
        view->setActsOnSelection(!isToolFocused() && !m_transfers->isAncestorOf(focusWidget()));
}

void MainWindow::updateStatus()
{
    const ContextView *view = m_explorer->current();
    const WatchState state = view ? view->browser().rows().state() : WatchState();
    m_status->setState(state, view ? view->browser().countText() : QString());
    m_bar->setHealth(toneOf(state));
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

// Files dropped on the upper part are kubeconfigs or manifests. One that just misses a file pane is neither.
void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->hasUrls() && !event->source()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    if (m_tabs->isVisible() && m_tabs->mapFrom(this, event->position()).y() >= 0)
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_intake.takeDropped(event->mimeData()->urls());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const bool hasUnsaved = m_tabs->showUnsaved();
    event->setAccepted(!hasUnsaved && (m_mayClose || m_desk.files().queue().unfinishedCount() == 0));
    if (event->isAccepted())
        m_memory.store(*this, *m_splitter, *m_explorer, *m_actions);
    if (hasUnsaved || event->isAccepted())
        return;
    m_warning->present("warning", Tone::Warning, tr("Files are still being copied"),
                       tr("If you quit now, they carry on when Podhatch next starts."));
    m_warning->addButton(tr("Quit anyway"), "quitButton", [this] {
        m_mayClose = true;
        close();
    });
    m_warning->addDismissButton(tr("Keep copying"));
}

} // namespace Podhatch
