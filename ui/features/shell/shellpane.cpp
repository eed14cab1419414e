#include "ui/features/shell/shellpane.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "core/terminal/screensearch.h"
#include "core/workspace/helperchoices.h"
#include "ui/commands/commandids.h"
#include "ui/features/shell/linkline.h"
#include "ui/screen/terminalview.h"
#include "ui/views/problemnotice.h"

#include <QAction>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ShellPane::ShellPane(Desk &desk, ClusterPtr cluster, ShellLaunch launch, bool waits, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_cluster(std::move(cluster))
    , m_launch(std::move(launch))
    , m_earlier(m_launch.lasting ? std::exchange(m_launch.lasting, std::nullopt)->earlier : std::nullopt)
    , m_waits(waits)
    , m_title((new TextLabel)->elided())
    , m_status(new TextLabel)
    , m_header(buildHeader())
    , m_notice(new ProblemNotice(desk, Notice::Form::Banner))
    , m_prompt(new Notice(Notice::Form::Banner))
    , m_view(new TerminalView(m_screen, desk, desk.commandsIn(Scope::Terminal)))
    , m_link(new LinkLine(*m_view))
    , m_find(new FindBar(FindBar::Step::Previous))
{
    setObjectName("shellPane");
    setAcceptDrops(true);
    m_notice->setObjectName("shellNotice");
    m_prompt->setObjectName("shellPrompt");
    m_view->setAccessibleName(tr("Terminal in %1").arg(m_launch.name()));
    for (const char *id : {LinkLine::sendId, LinkLine::discardId})
        m_view->actionSet().action(id)->setEnabled(false);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *above : std::initializer_list<QWidget *>{m_header, m_notice, m_prompt})
        layout->addWidget(above);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_find);
    setFocusProxy(m_view);

    Settings &settings = desk.workspace().settings();
    const auto applyLook = [this, &settings] { m_view->setLook(TerminalLook::from(settings)); };
    connect(&settings, &Settings::changed, this, applyLook);
    applyLook();
    m_view->setPasteGuard([this](const QString &text) { return allowPaste(text); });

    connect(m_notice, &ProblemNotice::retryRequested, this, &ShellPane::retry);
    connect(m_cluster.get(), &Cluster::marksChanged, this, &ShellPane::followMark);
    connect(m_find, &FindBar::searched, this, &ShellPane::find);
    connect(m_find, &FindBar::closed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_view, &TerminalView::resized, this, [this](QSize cells) {
        if (m_session)
            m_session->resize(cells);
    });
    connect(&m_screen, &Screen::titleChanged, this, &ShellPane::showTitle);
    showTitle();
}

ShellPane::~ShellPane()
{
    delete m_view; // It borrows the screen.
}

Subject ShellPane::subject() const
{
    Subject subject = Subject::of(m_cluster, {m_session ? m_session->container() : m_launch.container});
    if (m_session && m_session->lease()) // For the command Files.
        subject.system = std::make_shared<ContainerFileSystem>(m_cluster, m_session->container(), m_session->lease());
    return subject;
}

Job<QString> *ShellPane::runningProgram(QObject *owner) const
{
    if (m_stage != Stage::Running || !m_session->mayRunProgram())
        return nullptr;
    auto *job = new Job<QString>(owner);
    m_session->runningProgram(job)->thenOrFail(
        job, [job, place = m_launch.place ? m_launch.name() : m_session->container().text()](const QString &name) {
            job->finish(name.isEmpty() ? QString() : tr("\"%1\" in %2").arg(name, place));
        });
    return job;
}

bool ShellPane::outlastsQuitting() const
{
    return m_stage == Stage::Running && lastingShell();
}

QWidget *ShellPane::buildHeader()
{
    auto *header = new QWidget;
    QToolButton *close = toolButton("close", tr("Close this pane"), "closePaneButton");
    close->setIconSize({14, 14});
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, &ShellPane::closeRequested);
    m_status->setObjectName("paneStatus");
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(8, 1, 2, 1);
    layout->addWidget(m_title->bold(), 1);
    layout->addWidget(m_status);
    layout->addWidget(close);
    header->hide();
    return header;
}

void ShellPane::setHeaderVisible(bool visible)
{
    m_header->setVisible(visible || m_waits);
}

void ShellPane::setNamesNamespace(bool names)
{
    m_namesNamespace = names;
    showTitle();
}

void ShellPane::showTitle()
{
    const QString space = m_namesNamespace ? printable(m_launch.container.namespaceName) + u'/' : QString();
    m_title->setText(space + m_launch.name() + (m_screen.title().isEmpty() ? QString() : u" — "_s + m_screen.title()));
}

void ShellPane::setBroadcasting(bool broadcasting)
{
    const int frame = broadcasting ? 3 : 0;
    m_isBroadcasting = broadcasting;
    layout()->setContentsMargins(frame, frame, frame, frame);
    update();
}

void ShellPane::paintEvent(QPaintEvent *)
{
    if (!m_isBroadcasting)
        return;
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Tone::Bad));
    painter.fillRect(rect().marginsRemoved(layout()->contentsMargins()), tintOf(Tone::Bad));
}

// Once it has its size, so that the first prompt has that too.
void ShellPane::showEvent(QShowEvent *)
{
    QTimer::singleShot(0, this, [this] {
        if (m_stage == Stage::New && !m_waits)
            start();
    });
}

void ShellPane::run(const QString &command)
{
    m_launch.command = command;
    endShell();
    m_session.reset();
    m_screen.reset();
    m_screen.feed("\x1b[H\x1b[2J\x1b[3J");
    start();
}

void ShellPane::setStatus(const QString &text, Tone tone)
{
    m_status->setText(text);
    m_status->setTone(tone);
}

bool ShellPane::allowPaste(const QString &text)
{
    const QStringList lines = QString(text).replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n').split(u'\n');
    if (lines.size() < 2 || (m_isPasteBracketed ? m_isPasteBracketed() : m_screen.bracketsPaste()))
        return true;
    const qsizetype count = lines.size() - (lines.last().isEmpty() ? 1 : 0);
    m_prompt->present("warning", Tone::Warning,
                      count == 1 ? tr("Paste this line and run it?") : tr("Paste %L1 lines?").arg(count),
                      tr("The program takes them as typed, so each line may run at once."),
                      printable(lines.first().left(100)) + (count > 1 ? u" …"_s : QString()));
    const auto dismiss = [this] {
        m_view->setFocus();
        m_prompt->hide();
    };
    QPushButton *paste = m_prompt->addButton(tr("Paste"), "pasteButton", [this, text, dismiss] {
        dismiss();
        m_view->enter([text](Screen &screen) { screen.paste(text); });
    });
    m_prompt->addButton(tr("Cancel"), "dismissButton", dismiss);
    paste->setFocus();
    return false;
}

// The newest output is the most wanted, so a search starts at the end.
void ShellPane::find(FindBar::Step step)
{
    const Selection &current = m_view->selection();
    CellPosition from = current.isEmpty() ? CellPosition{m_screen.endLine(), 0} : current.from();
    from.column += step == FindBar::Step::Here ? 1 : 0;
    const Selection found =
        findInScreen(m_screen, m_find->text(), m_find->caseSensitivity(), from, step == FindBar::Step::Next);
    m_find->setFound(!found.isEmpty());
    m_view->select(found);
    if (!found.isEmpty())
        m_view->scrollTo(found.from().line);
}

void ShellPane::saveOutput()
{
    auto *dialog = new QFileDialog(this, tr("Save output"),
                                   QDir::home().filePath(QString(m_launch.container.pod).remove(u'/') + ".txt"_L1));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &path) {
        QByteArray text = m_screen.allText().toUtf8();
        while (text.endsWith("\n\n"))
            text.chop(1);
        runOnWorker<Done>(this, [path, text](Worker &) {
            return writeAtomically(path, text);
        })->then([this](const Result<Done> &saved) {
            if (saved)
                return;
            m_prompt->present("failed", Tone::Bad, {}, saved.error().text());
            m_prompt->addDismissButton();
        });
    });
    dialog->open();
}

// The files of a helper pod keep it for as long as they are in use, whatever becomes of the terminal.
ShellPane::Files ShellPane::files() const
{
    const LeasePtr lease = m_session->lease();
    if (!lease || lease->node.isEmpty() || lease->root.isEmpty())
        return {std::make_shared<ContainerFileSystem>(m_cluster, m_session->container(), lease), lease};

    const auto system =
        std::make_shared<LeasedFileSystem>(ObjectRef{m_cluster, ResourceKind::nodes(), {}, lease->node});
    const FileSystem::Hold hold = system->hold();
    system->keeper().allowWriting(); // The user is root there already.
    system->keeper().allowHelper({.consent = Consent::standing(),
                                  .image = HelperChoices::of(m_desk.workspace(), m_cluster->id()).image,
                                  .namespaceName = lease->container.namespaceName});
    system->keeper().adopt(lease);
    return {system, hold};
}

void ShellPane::openFilesHere()
{
    if (!m_session) {
        Subject place = subject().from(this);
        place.folder = m_launch.folder;
        m_desk.run(CommandId::files, place);
        return;
    }
    m_session->currentFolder(this)->then(
        [this, here = files(), known = m_session->lastKnownFolder()](const Result<QByteArray> &folder) {
            m_desk.run(CommandId::files, Subject::of(here.system, folder ? *folder : known).from(this));
        });
}

void ShellPane::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(m_session && FileSelection::mayBeIn(event->mimeData()));
}

void ShellPane::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const FileSelection dropped = FileSelection::in(event->mimeData());
    if (dropped.paths.isEmpty() || !m_session)
        return;
    m_session->currentFolder(this)->then([this, dropped, here = files()](const Result<QByteArray> &folder) {
        if (folder) {
            m_desk.files().copy(dropped, here.system, *folder);
            return;
        }
        Subject receiver = Subject::of(here.system).from(this);
        receiver.files = dropped;
        m_desk.run(CommandId::files, receiver);
    });
}

} // namespace Podhatch
