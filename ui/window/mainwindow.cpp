#include "ui/window/mainwindow.h"

#include "core/base/text.h"
#include "core/files/containerfilesystem.h"
#include "ui/common/notice.h"
#include "ui/connection/kubeconfigdialog.h"
#include "ui/connection/loginmonitor.h"
#include "ui/doctor/doctordialog.h"
#include "ui/proxy/proxydialog.h"
#include "ui/terminal/commanddialog.h"
#include "ui/terminal/terminallook.h"
#include "ui/terminal/terminaltab.h"
#include "ui/transfers/transferlist.h"
#include "ui/window/contextbar.h"
#include "ui/window/statusline.h"
#include "ui/window/tooltabs.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileDialog>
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
    , m_desk(workspace)
    , m_warning(new Notice(Notice::Form::Banner))
    , m_fileWarning(new Notice(Notice::Form::Banner))
    , m_welcome(new Notice(Notice::Form::Page))
    , m_browser(new PodBrowser(workspace))
    , m_pages(new QStackedWidget)
    , m_tabs(new ToolTabs)
    , m_transfers(new TransferList(m_desk.queue()))
    , m_status(new StatusLine)
{
    setWindowTitle(u"Podhatch"_s);
    setWindowIcon(icon("podhatch"));
    setAcceptDrops(true);
    resize(1240, 700);
    m_warning->setObjectName("windowWarning");
    m_fileWarning->setObjectName("fileWarning");
    m_welcome->setObjectName("welcomePage");
    m_welcome->present("waiting", Tone::Muted, tr("Reading your kubeconfig…"));
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_browser);

    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_pages);
    splitter->addWidget(m_tabs);
    splitter->setSizes({3200, 6800});
    auto *logins = new LoginMonitor(workspace.plugins());
    auto *layout = new QVBoxLayout(new QWidget(this));
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *banner : std::initializer_list<QWidget *>{m_warning, m_fileWarning, logins})
        layout->addWidget(banner);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_transfers);
    setCentralWidget(layout->parentWidget());
    m_bar = new ContextBar(workspace, {m_browser->shellAction(), m_browser->filesAction(), m_browser->commandAction()},
                           buildMenu());
    addToolBar(m_bar);
    setStatusBar(m_status);
    setFocus(); // Not the context chooser, where a stray arrow key would connect to another cluster.

    connect(m_bar, &ContextBar::contextChosen, this, [this](const ContextId &id) {
        if (const Context *context = m_workspace.kubeConfigs().config().find(id))
            showContext(*context);
    });
    connect(m_bar, &ContextBar::namespaceChosen, this, &MainWindow::showNamespace, Qt::QueuedConnection);
    connect(m_bar, &ContextBar::filterChanged, m_browser, &PodBrowser::setFilter);
    connect(m_bar, &ContextBar::filterLeft, m_browser, &PodBrowser::focusTable);
    connect(m_bar, &ContextBar::proxySettingsRequested, this, &MainWindow::showProxySettings);
    connect(m_browser, &PodBrowser::changed, this, &MainWindow::updateStatus);
    connect(m_browser, &PodBrowser::openRequested, this, &MainWindow::openTool);
    connect(m_browser, &PodBrowser::severalRequested, this,
            [this](PodTool tool, const ClusterPtr &cluster, const QList<ContainerRef> &pods) {
                QList<ShellLaunch> launches;
                for (const ContainerRef &pod : pods)
                    launches.append({pod});
                openTerminals(tool, cluster, launches);
            });
    connect(m_browser, &PodBrowser::droppedBesideRows, this, &MainWindow::addKubeConfigs);
    connect(&m_desk, &FileDesk::tabOpened, m_tabs, &ToolTabs::open);
    connect(&m_desk, &FileDesk::rowOpened, m_transfers, &TransferList::addRow);
    connect(&m_desk, &FileDesk::shellRequested, this, [this](const FileSystemPtr &system, const QByteArray &folder) {
        openTerminals(PodTool::Shell, asContainer(system)->cluster(), {{asContainer(system)->container(), folder}});
    });
    connect(&m_desk.queue(), &TransferQueue::problem, this, &MainWindow::warn);
    connect(m_tabs, &ToolTabs::emptied, m_browser, qOverload<>(&QWidget::setFocus));
    connect(logins, &LoginMonitor::terminalOpened, this,
            [this](QWidget *terminal, const QString &title) { m_tabs->open(terminal, "lock", title); });
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &MainWindow::contextsChanged);
    connect(&workspace.settings(), &Settings::saveFailed, this, &MainWindow::warn);
    connect(&workspace.profiles(), &ProxyProfiles::passwordKeptInMemory, this, [this] {
        m_status->showMessage(
            tr("There is no keychain, so the proxy password is kept in memory until Podhatch closes."), 8000);
    });
    if (const std::optional<Error> &problem = workspace.settings().problem())
        warn(*problem);
}

MainWindow::~MainWindow()
{
    // Its parts signal one another as they go, which must not reach a half-destroyed window.
    m_browser->disconnect(this);
    m_tabs->disconnect(m_browser);
    m_bar->disconnect();
    // These borrow the desk.
    delete m_tabs;
    delete m_transfers;
}

QMenu *MainWindow::buildMenu()
{
    auto *menu = new QMenu(this);
    // Shortcuts take Ctrl+Shift, as the terminal leaves plain Ctrl to the shell.
    const auto add = [this, menu](const QString &text, Qt::Key key, const std::function<void()> &run) {
        QAction *action = menu->addAction(text, this, run);
        if (key != Qt::Key_unknown)
            action->setShortcut(Qt::CTRL | Qt::SHIFT | key);
        addAction(action);
        return action;
    };
    add(tr("Add a kubeconfig file…"), Qt::Key_O, [this] { chooseKubeConfig(); });
    add(tr("Kubeconfig files…"), Qt::Key_unknown, [this] { showKubeConfigs(); });
    add(tr("Proxy settings…"), Qt::Key_unknown, [this] { showProxySettings(); });
    QAction *doctor = add(tr("Connection doctor"), Qt::Key_D, [this] {
        if (m_cluster)
            (new DoctorDialog(m_cluster, {m_namespace.isEmpty() ? u"default"_s : m_namespace, {}, {}}, this))->show();
    });
    connect(m_browser, &PodBrowser::changed, doctor, [this, doctor] { doctor->setEnabled(m_cluster != nullptr); });
    doctor->setEnabled(false);
    menu->addSeparator();
    add(tr("Switch context"), Qt::Key_K, [this] { m_bar->chooseContext(); });
    add(tr("Filter pods"), Qt::Key_F, [this] { m_bar->focusFilter(); });
    addLocalAction(m_browser, nullptr, tr("Filter pods"), QKeySequence::Find, [this] { m_bar->focusFilter(); });
    add(tr("Next tab"), Qt::Key_unknown, [this] { m_tabs->step(1); })->setShortcut(Qt::CTRL | Qt::Key_PageDown);
    add(tr("Previous tab"), Qt::Key_unknown, [this] { m_tabs->step(-1); })->setShortcut(Qt::CTRL | Qt::Key_PageUp);
    add(tr("Detach tab"), Qt::Key_L, [this] { m_tabs->moveCurrent(); });
    add(tr("Close tab"), Qt::Key_W, [this] { m_tabs->closeCurrent(); });
    menu->addSeparator();
    addAppearanceMenu(menu->addMenu(tr("Appearance")));
    add(tr("Terminal settings…"), Qt::Key_unknown,
        [this] { (new TerminalLookDialog(m_workspace.settings(), this))->show(); });
    add(tr("Quit"), Qt::Key_Q, [this] { close(); });
    return menu;
}

void MainWindow::addAppearanceMenu(QMenu *menu)
{
    const QStringList stored{u"system"_s, u"light"_s, u"dark"_s};
    const QStringList titles{tr("Follow the system"), tr("Light"), tr("Dark")};
    const qsizetype current =
        std::max<qsizetype>(stored.indexOf(m_workspace.settings().value(u"appearance").toString()), 0);
    applyAppearance(Appearance(current));
    auto *group = new QActionGroup(menu);
    for (qsizetype i = 0; i < stored.size(); ++i) {
        QAction *action = menu->addAction(titles[i], this, [this, i, stored] {
            applyAppearance(Appearance(i));
            m_workspace.settings().set(u"appearance"_s, stored[i]);
        });
        action->setCheckable(true);
        action->setChecked(i == current);
        group->addAction(action);
    }
}

void MainWindow::warn(const Error &error)
{
    m_warning->present("warning", Tone::Warning, {}, error.message, error.advice);
    m_warning->addButton(tr("Dismiss"), "dismissButton", [this] { m_warning->hide(); });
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
        const Result<Context> chosen =
            m_cluster
                ? Error(Error::Kind::NotFound,
                        tr("The context \"%1\" is no longer in the kubeconfig.").arg(printable(m_cluster->id().name)))
                : config.select(m_start.context);
        if (chosen)
            showContext(*chosen);
        else
            presentWelcome(chosen.error());
    }

    if (config.problems.isEmpty() || !m_cluster) {
        m_fileWarning->hide();
    } else if (config.problems != m_fileProblems) {
        m_fileWarning->present("warning", Tone::Warning, {}, config.problems.first().text());
        m_fileWarning->addButton(tr("Kubeconfig files…"), "kubeConfigsButton", [this] { showKubeConfigs(); });
        m_fileWarning->addButton(tr("Dismiss"), "dismissButton", [this] { m_fileWarning->hide(); });
    }
    m_fileProblems = m_cluster ? config.problems : QList<Error>();
}

void MainWindow::presentWelcome(const Error &reason)
{
    m_cluster.reset();
    m_status->setCluster({});
    m_bar->showContext({}, {});
    m_browser->showPods({}, {});
    m_pages->setCurrentWidget(m_welcome);
    setWindowTitle(u"Podhatch"_s);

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
    m_welcome->addButton(tr("Open a kubeconfig…"), "openKubeConfigButton", [this] { chooseKubeConfig(); });
    if (!m_workspace.kubeConfigs().addedFiles().isEmpty())
        m_welcome->addButton(tr("Kubeconfig files…"), "kubeConfigsButton", [this] { showKubeConfigs(); });
}

void MainWindow::showContext(const Context &context)
{
    if (m_cluster && m_cluster->id() == context.id)
        return;
    const StartPlace start = std::exchange(m_start, {});
    const QString startNamespace = start.namespaceName.isEmpty() ? context.defaultNamespace : start.namespaceName;
    m_cluster = m_workspace.cluster(context.id);
    m_status->setCluster(m_cluster);
    m_pages->setCurrentWidget(m_browser);
    setWindowTitle(tr("%1 – Podhatch").arg(printable(context.id.name)));
    showNamespace(start.allNamespaces ? QString() : m_namespaces.value(context.id, startNamespace));
    // A pod that was named for one context is not looked for in another.
    if (!start.pod.isEmpty() && (start.context.isEmpty() || start.context == context.id.name))
        m_browser->open(start.tool, startNamespace, start.pod);
}

void MainWindow::showNamespace(const QString &name)
{
    if (!m_cluster)
        return;
    m_namespace = name;
    m_namespaces.insert(m_cluster->id(), name);
    m_bar->showContext(m_cluster, name);
    m_browser->showPods(m_cluster, name);
}

void MainWindow::updateStatus()
{
    const WatchState &state = m_browser->state();
    m_status->setState(state, m_browser->countText());
    m_bar->setHealth(state.phase == WatchState::Phase::Live ? Tone::Good : state.error ? Tone::Bad : Tone::Warning);
}

void MainWindow::openTool(PodTool tool, const ClusterPtr &cluster, const ContainerRef &container,
                          const FileSelection &dropped)
{
    if (tool == PodTool::Files) {
        m_desk.browse(std::make_shared<ContainerFileSystem>(cluster, container), dropped);
    } else if (tool == PodTool::CustomShell) {
        auto *dialog = new CommandDialog(m_workspace.settings(), cluster->id(), container, this);
        connect(dialog, &CommandDialog::chosen, this, [this, tool, cluster, container](const QString &command) {
            openTerminals(tool, cluster, {{container, {}, command}});
        });
        dialog->open();
    } else {
        openTerminals(tool, cluster, {{container, {}, {}, tool == PodTool::Attach}});
    }
}

void MainWindow::openTerminals(PodTool tool, const ClusterPtr &cluster, QList<ShellLaunch> launches)
{
    if (launches.size() > TerminalTab::maximumPanes) {
        warn({Error::Kind::Invalid, tr("%1 pods are selected, and one tab takes at most %2.")
                                        .arg(launches.size())
                                        .arg(TerminalTab::maximumPanes)});
        return;
    }
    QStringList places;
    for (ShellLaunch &launch : launches) {
        if (tool == PodTool::Shell)
            launch.command = rememberedCommand(m_workspace.settings(), cluster->id(), launch.container);
        places.append(longTitleOf(std::make_shared<ContainerFileSystem>(cluster, launch.container)));
    }
    auto *tab = new TerminalTab(m_desk, cluster, launches,
                                tool == PodTool::Command ? TerminalTab::Kind::Command : TerminalTab::Kind::Shells);
    m_tabs->open(tab, tool == PodTool::Command ? "run" : "terminal", tab->windowTitle(), places.join(u'\n'));
}

void MainWindow::chooseKubeConfig()
{
    auto *dialog = new QFileDialog(this, tr("Open a kubeconfig"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setFilter(QDir::AllEntries | QDir::AllDirs | QDir::Hidden | QDir::NoDotAndDotDot);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::addKubeConfig);
    dialog->open();
}

void MainWindow::addKubeConfig(const QString &path)
{
    runOnWorker<Context>(this, [path](Worker &) -> Result<Context> {
        const KubeConfig alone = KubeConfig::load(KubeConfigSources::find(path, {}));
        if (const Result<Context> current = alone.select({}); current || !alone.problems.isEmpty())
            return current;
        if (alone.contexts.isEmpty())
            return Error(Error::Kind::Invalid, tr("%1 is not a kubeconfig with a context.").arg(path));
        return alone.contexts.first();
    })->then([this, path](const Result<Context> &context) {
        if (!context) {
            warn(context.error());
        } else if (const Context *known = m_workspace.kubeConfigs().config().find(context->id)) {
            showContext(*known);
        } else {
            m_wanted = context->id;
            m_workspace.kubeConfigs().addFile(path);
        }
    });
}

void MainWindow::showKubeConfigs()
{
    auto *dialog = new KubeConfigDialog(m_workspace.kubeConfigs(), this);
    connect(dialog, &KubeConfigDialog::addRequested, this, &MainWindow::chooseKubeConfig);
    dialog->show();
}

void MainWindow::showProxySettings()
{
    (new ProxyDialog(m_workspace, m_cluster ? m_cluster->id() : ContextId(), this))->open();
}

// Files dropped on the upper part are kubeconfigs. One that just misses a file pane is not.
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
    addKubeConfigs(event->mimeData()->urls());
}

void MainWindow::addKubeConfigs(const QList<QUrl> &urls)
{
    for (const QUrl &url : urls) {
        if (url.isLocalFile())
            addKubeConfig(url.toLocalFile());
    }
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const bool hasUnsaved = m_tabs->showUnsaved();
    event->setAccepted(!hasUnsaved && (m_mayClose || m_desk.queue().unfinishedCount() == 0));
    if (hasUnsaved || event->isAccepted())
        return;
    m_warning->present("warning", Tone::Warning, tr("Files are still being copied"),
                       tr("If you quit now, they carry on when Podhatch next starts."));
    m_warning->addButton(tr("Quit anyway"), "quitButton", [this] {
        m_mayClose = true;
        close();
    });
    m_warning->addButton(tr("Keep copying"), "dismissButton", [this] { m_warning->hide(); });
}

} // namespace Podhatch
