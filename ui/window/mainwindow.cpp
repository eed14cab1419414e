#include "ui/window/mainwindow.h"

#include "core/base/text.h"
#include "ui/features/contexts/contextdialog.h"
#include "ui/features/contexts/kubeconfigdialog.h"
#include "ui/features/contexts/kubeconfignotice.h"
#include "ui/features/contexts/loginmonitor.h"
#include "ui/features/contexts/settingsnotice.h"
#include "ui/features/doctor/doctordialog.h"
#include "ui/features/help/aboutdialog.h"
#include "ui/features/help/shortcutsheet.h"
#include "ui/features/preferences/preferencesdialog.h"
#include "ui/features/proxy/proxydialog.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/kit/notice.h"
#include "ui/window/contextbar.h"
#include "ui/window/paletteentries.h"
#include "ui/window/statusline.h"
#include "ui/window/toolopener.h"
#include "ui/window/tooltabs.h"

#include <QApplication>
#include <QCloseEvent>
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
    , m_desk(workspace)
    , m_intake(this)
    , m_warning(new Notice(Notice::Form::Banner))
    , m_fileWarning(new Notice(Notice::Form::Banner))
    , m_contextWarning(new KubeConfigNotice(workspace.kubeConfigs()))
    , m_welcome(new Notice(Notice::Form::Page))
    , m_explorer(new Explorer(workspace))
    , m_splitter(new QSplitter(Qt::Vertical))
    , m_pages(new QStackedWidget)
    , m_tabs(new ToolTabs)
    , m_transfers(new TransferList(m_desk.queue()))
    , m_status(new StatusLine)
    , m_tools(new ToolOpener(m_desk, *m_tabs, *m_transfers, this))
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
    auto *logins = new LoginMonitor(workspace.plugins());
    auto *layout = new QVBoxLayout(new QWidget(this));
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *banner : std::initializer_list<QWidget *>{new SettingsNotice(workspace.settings()), m_warning,
                                                            m_fileWarning, m_contextWarning, logins})
        layout->addWidget(banner);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_transfers);
    setCentralWidget(layout->parentWidget());
    auto *palette = new QAction(icon("search"), tr("Go to or run…"), this);
    palette->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    palette->setToolTip(tr("Go to anything, or run an action (Ctrl+Shift+P)"));
    connect(palette, &QAction::triggered, this, &MainWindow::showPalette);
    m_menu = buildMenu();
    m_bar = new ContextBar(workspace, {palette, m_explorer->sidebarAction(), m_explorer->detailsAction()}, m_menu);
    m_memory.restore(*this, *m_splitter, *m_explorer);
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
    connect(m_bar, &ContextBar::contextSettingsRequested, this, &MainWindow::showContextSettings);
    connect(m_bar, &ContextBar::proxySettingsRequested, this, &MainWindow::showProxySettings);
    connect(m_explorer, &Explorer::contextChosen, this, &MainWindow::showContextWithId);
    connect(m_explorer, &Explorer::placeChanged, this, &MainWindow::placeChanged);
    connect(m_explorer, &Explorer::rowsChanged, this, &MainWindow::updateStatus);
    connect(m_explorer, &Explorer::toolRequested, m_tools, &ToolOpener::open);
    connect(m_explorer, &Explorer::filesDropped, &m_intake, &FileIntake::takeDropped);
    connect(&m_intake, &FileIntake::manifestRead, this, &MainWindow::offerManifest);
    connect(&m_intake, &FileIntake::kubeConfigRead, this, &MainWindow::addKubeConfig);
    connect(&m_intake, &FileIntake::failed, this, &MainWindow::warn);
    connect(m_explorer, &Explorer::failed, this, &MainWindow::warn);
    connect(m_tools, &ToolOpener::failed, this, &MainWindow::warn);
    connect(&m_desk.queue(), &TransferQueue::problem, this, &MainWindow::warn);
    connect(m_tabs, &ToolTabs::toolRequested, m_tools, &ToolOpener::openFor);
    connect(qApp, &QApplication::focusChanged, m_explorer, [this] { followFocus(); });
    connect(m_tabs, &ToolTabs::emptied, m_explorer, qOverload<>(&QWidget::setFocus));
    connect(logins, &LoginMonitor::terminalOpened, this,
            [this](QWidget *terminal, const QString &title) { m_tabs->open(terminal, "lock", title); });
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &MainWindow::contextsChanged);
    connect(&workspace.settings(), &Settings::saveFailed, this, &MainWindow::warn);
    connect(&workspace.profiles(), &ProxyProfiles::passwordKeptInMemory, this, [this] {
        m_status->showMessage(
            tr("There is no keychain, so the proxy password is kept in memory until Podhatch closes."), 8000);
    });
    connect(m_contextWarning, &KubeConfigNotice::listRequested, this, &MainWindow::showKubeConfigs);
}

MainWindow::~MainWindow()
{
    // Its parts signal one another as they go, which must not reach a half-destroyed window.
    m_explorer->disconnect(this);
    qApp->disconnect(m_explorer);
    m_tabs->disconnect(m_explorer);
    m_bar->disconnect();
    // These borrow the desk.
    delete m_tools;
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
    add(tr("Add a kubeconfig file…"), Qt::Key_O, [this] { m_intake.chooseKubeConfig(); });
    add(tr("Kubeconfig files…"), Qt::Key_unknown, [this] { showKubeConfigs(); });
    add(tr("Proxy settings…"), Qt::Key_unknown, [this] { showProxySettings(); });
    const QList<QAction *> needContext{
        add(tr("Context settings…"), Qt::Key_unknown, [this] { showContextSettings(); }),
        add(tr("Connection doctor"), Qt::Key_D, [this] { showDoctor(); }),
        menu->addSeparator(),
        add(tr("Apply a file…"), Qt::Key_unknown, [this] { m_intake.chooseManifest(); }),
        add(tr("Filter the table"), Qt::Key_F, [this] { m_explorer->current()->focusFilter(); }),
    };
    for (QAction *action : needContext) {
        action->setEnabled(false);
        connect(m_explorer, &Explorer::placeChanged, action,
                [this, action] { action->setEnabled(m_explorer->current() != nullptr); });
    }
    add(tr("Switch context"), Qt::Key_K, [this] { m_bar->chooseContext(); });
    menu->addActions({m_explorer->sidebarAction(), m_explorer->detailsAction()});
    menu->addSeparator();
    add(tr("Next tab"), Qt::Key_unknown, [this] { m_tabs->step(1); })->setShortcut(Qt::CTRL | Qt::Key_PageDown);
    add(tr("Previous tab"), Qt::Key_unknown, [this] { m_tabs->step(-1); })->setShortcut(Qt::CTRL | Qt::Key_PageUp);
    add(tr("Detach tab"), Qt::Key_L, [this] { m_tabs->moveCurrent(); });
    add(tr("Close tab"), Qt::Key_W, [this] { m_tabs->closeCurrent(); });
    menu->addSeparator();
    add(tr("Preferences…"), Qt::Key_unknown, [this] { showPreferences(); })->setShortcut(Qt::CTRL | Qt::Key_Comma);
    QAction *sheet = add(tr("Keyboard shortcuts"), Qt::Key_H, [this] { (new ShortcutSheet(this))->show(); });
    sheet->setShortcuts({sheet->shortcut(), Qt::Key_F1});
    add(tr("About Podhatch"), Qt::Key_unknown, [this] { (new AboutDialog(m_workspace, this))->open(); });
    add(tr("Quit"), Qt::Key_Q, [this] { close(); });
    return menu;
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
        const Result<Context> chosen =
            m_cluster
                ? Error(Error::Kind::NotFound,
                        tr("The context \"%1\" is no longer in the kubeconfig.").arg(printable(m_cluster->id().name)))
            : m_start.isNamed() ? config.select(m_start.context)
                                : m_memory.context();
        if (chosen)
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
        m_fileWarning->addButton(tr("Kubeconfig files…"), "kubeConfigsButton", [this] { showKubeConfigs(); });
        m_fileWarning->addDismissButton();
    }
    m_fileProblems = m_cluster ? config.problems : QList<Error>();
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
        m_welcome->addButton(tr("Kubeconfig files…"), "kubeConfigsButton", [this] { showKubeConfigs(); });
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
    if (!start.pod.isEmpty() && (start.context.isEmpty() || start.context == context.id.name))
        m_tools->open({start.tool,
                       m_cluster,
                       {ObjectRef::pod(m_cluster, startNamespace, start.pod)},
                       {},
                       mapToGlobal(QPoint(220, 110))});
}

void MainWindow::placeChanged()
{
    const ContextView *view = m_explorer->current();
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
        view->setActsOnSelection(!m_tabs->isAncestorOf(focusWidget()) && !m_transfers->isAncestorOf(focusWidget()));
}

void MainWindow::showDoctor()
{
    const ToolSubject subject = m_tabs->isAncestorOf(focusWidget()) ? m_tabs->focusedSubject() : ToolSubject();
    const ContainerRef shown{m_explorer->current()->place().mainNamespace(), {}, {}};
    if (!subject.cluster) {
        (new DoctorDialog(m_cluster, shown, this))->show();
        return;
    }
    const Context *context = m_workspace.kubeConfigs().config().find(subject.cluster->id());
    const ContainerRef usual{context ? context->defaultNamespace : shown.namespaceName, {}, {}};
    (new DoctorDialog(subject.cluster, subject.containers.value(0, usual), this))->show();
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
    if (m_tabs->isAncestorOf(focusWidget()) && !m_tabs->focusedSubject().containers.isEmpty())
        palette->addCommands(m_tabs->commands());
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
    if (m_cluster)
        m_tools->offerManifest(m_cluster, path, text, m_explorer->current()->place().mainNamespace());
    else
        warn({Error::Kind::Invalid, tr("Choose a context before you apply %1.").arg(path)});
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

void MainWindow::showKubeConfigs()
{
    auto *dialog = new KubeConfigDialog(m_workspace.kubeConfigs(), this);
    connect(dialog, &KubeConfigDialog::addRequested, &m_intake, &FileIntake::chooseKubeConfig);
    dialog->show();
}

void MainWindow::showContextSettings()
{
    (new ContextDialog(m_workspace.settings(), m_cluster->id(), this))->open();
}

void MainWindow::showPreferences()
{
    auto *dialog = new PreferencesDialog(m_workspace.settings(), this);
    connect(dialog, &PreferencesDialog::proxySettingsRequested, this, &MainWindow::showProxySettings);
    connect(dialog, &PreferencesDialog::kubeConfigsRequested, this, &MainWindow::showKubeConfigs);
    dialog->open();
}

void MainWindow::showProxySettings()
{
    (new ProxyDialog(m_workspace, m_cluster ? m_cluster->id() : ContextId(), this))->open();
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
    event->setAccepted(!hasUnsaved && (m_mayClose || m_desk.queue().unfinishedCount() == 0));
    if (event->isAccepted())
        m_memory.store(*this, *m_splitter, *m_explorer);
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
