#include "ui/features/shell/shellpane.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "core/workspace/helperchoices.h"
#include "ui/commands/commandids.h"
#include "ui/features/shell/linkline.h"
#include "ui/screen/terminalview.h"
#include "ui/views/problemnotice.h"

#include <QAction>
#include <QBoxLayout>
#include <QDropEvent>
#include <QPainter>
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
    , m_frame(new TerminalFrame(m_screen, desk, desk.commandsIn(Scope::Terminal), m_launch.container.pod))
    , m_prompt(m_frame->prompt())
    , m_view(m_frame->view())
    , m_link(new LinkLine(*m_view))
{
    setObjectName("shellPane");
    setAcceptDrops(true);
    m_notice->setObjectName("shellNotice");
    m_view->setAccessibleName(tr("Terminal in %1").arg(m_launch.name()));
    for (const char *id : {LinkLine::sendId, LinkLine::discardId})
        m_view->actionSet().action(id)->setEnabled(false);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_header);
    layout->addWidget(m_notice);
    layout->addWidget(m_frame, 1);
    setFocusProxy(m_view);

    connect(m_notice, &ProblemNotice::retryRequested, this, &ShellPane::retry);
    connect(m_cluster.get(), &Cluster::marksChanged, this, &ShellPane::followMark);
    connect(m_view, &TerminalView::resized, this, [this](QSize cells) {
        if (m_session)
            m_session->resize(cells);
    });
    connect(&m_screen, &Screen::titleChanged, this, &ShellPane::showTitle);
    showTitle();
}

ShellPane::~ShellPane()
{
    delete m_frame; // It borrows the screen.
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
