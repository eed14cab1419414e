// How a ShellPane starts its shell, and what it says when that is away or has ended.
#include "core/base/text.h"
#include "core/cluster/recovery.h"
#include "core/files/filepath.h"
#include "core/shell/lastingshell.h"
#include "core/workspace/agentpolicy.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/shell/detachednotice.h"
#include "ui/features/shell/linkline.h"
#include "ui/features/shell/shellpane.h"
#include "ui/kit/keyrules.h"
#include "ui/screen/terminalview.h"
#include "ui/views/debugoffer.h"
#include "ui/views/offers/agentoffer.h"
#include "ui/views/problemnotice.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Whether this window has not yet said that about this container.
bool isNews(Desk &desk, const Cluster &cluster, const ContainerRef &container, const QString &text)
{
    const QString key = cluster.id().key() + container.namespaceName + u'/' + container.text() + text;
    QStringList said = desk.property("saidOfAgent").toStringList();
    if (said.contains(key))
        return false;
    desk.setProperty("saidOfAgent", said << key);
    return true;
}

} // namespace

ShellLaunch ShellPane::launchBeside() const
{
    ShellLaunch launch = m_launch;
    launch.attaches = false;
    if (const LeasePtr lease = m_session ? m_session->lease() : nullptr)
        launch.startWith(lease);
    return launch;
}

std::optional<ShellRecord> ShellPane::lastingShell() const
{
    const LastingShell *lasting = m_session ? m_session->lasting() : nullptr;
    return lasting && lasting->mayBeRunning() && !m_launch.place ? lasting->record() : m_earlier;
}

bool ShellPane::isCutOff() const
{
    return m_failure || (m_session && m_session->lasting() && m_session->lasting()->isAway());
}

// A command could do its work twice, so it runs again only from its own button.
void ShellPane::reconnect()
{
    const bool isHarmless = m_earlier || (m_launch.command.isEmpty() && !m_waits);
    if (isCutOff() && (!m_failure || (isHarmless && isAboutRoute(*m_failure))))
        retry();
}

void ShellPane::retry()
{
    if (m_stage == Stage::Running && m_session->lasting()) {
        m_session->lasting()->retryNow();
        return;
    }
    if (!m_session || !m_session->probe() || m_launch.place || !m_launch.command.isEmpty()) {
        start();
        return;
    }
    // The shell that was cut off is still there, and knows its folder. It is hung up only once it could be reached.
    presentConnecting();
    delete m_folderLookup;
    m_folderLookup = m_session->currentFolder(m_session.get())->then([this](const Result<QByteArray> &folder) {
        m_folderLookup.clear();
        if (folder || !isAboutRoute(folder.error()))
            start();
        else
            presentFailure(folder.error());
    });
}

void ShellPane::presentConnecting()
{
    if (m_notice->isAncestorOf(window()->focusWidget()))
        m_view->setFocus();
    m_notice->present("waiting", Tone::Accent, {},
                      m_launch.place ? m_launch.place->waiting : tr("Connecting to %1…").arg(m_launch.name()));
}

Result<ShellLaunch> ShellPane::nextLaunch()
{
    if (m_session && !m_waits && !m_launch.place && m_launch.command.isEmpty())
        m_launch.folder = m_session->lastKnownFolder();
    // A place that only the link has failed to reach is still there.
    ShellLaunch launch = m_launch.place && m_failure && isAboutRoute(*m_failure) ? launchBeside() : m_launch;
    const AgentPolicy policy = AgentPolicy::of(m_desk.workspace(), m_cluster->id());
    if (!m_earlier) {
        launch.lasting = m_waits || launch.attaches ? std::nullopt : policy.forNewShell();
        return launch;
    }
    const Result<Lasting> lasting = policy.forEarlierShell(*m_earlier);
    if (!lasting)
        return lasting.error();
    launch.lasting = *lasting;
    return launch;
}

void ShellPane::start()
{
    const Result<ShellLaunch> launch = nextLaunch();
    m_launch.hasLease = false;
    if (!launch || !launch->place || launch->hasLease) {
        startAs(launch);
        return;
    }
    if (m_stage == Stage::New) { // In case the user says no.
        m_stage = Stage::Ended;
        presentEnd(Tone::Accent, tr("This terminal needs a new helper pod."), {}, tr("New shell"));
    }
    askPermit(m_cluster, Risk::Loss, tr("Start a helper pod"), this,
              [this, launch](const Result<Permit> &permit) { startAs(permit ? launch : permit.error()); });
}

void ShellPane::startAs(const Result<ShellLaunch> &launch)
{
    if (m_notice->isAncestorOf(window()->focusWidget()))
        m_view->setFocus();
    m_notice->hide();
    if (!launch) {
        m_stage = Stage::Ended;
        presentFailure(launch.error());
        return;
    }
    setStatus(m_waits ? tr("running…") : QString(), Tone::Muted);
    m_screen.feed("\x1b[?25h");
    m_stage = Stage::Running;
    m_failure.reset();
    m_session = std::make_unique<ShellSession>(m_cluster, *launch, m_screen);
    showLink();

    // Only a slow start is worth a banner, as the banner resizes the terminal.
    auto *slow = new QTimer(m_session.get());
    slow->setSingleShot(true);
    slow->callOnTimeout(this, &ShellPane::presentConnecting);
    if (!m_waits)
        slow->start(600);
    connect(m_session.get(), &Shell::started, slow, &QTimer::stop);
    connect(m_session.get(), &Shell::exited, slow, &QTimer::stop);
    connect(m_session.get(), &Shell::failed, slow, &QTimer::stop);
    connect(m_session.get(), &Shell::started, this, &ShellPane::showStart);
    connect(m_session.get(), &Shell::awayChanged, this, &ShellPane::showLink);
    connect(m_session.get(), &Shell::warned, &m_desk, &Desk::warn);
    connect(m_session.get(), &Shell::exited, this, &ShellPane::showExit);
    connect(m_session.get(), &Shell::failed, this, &ShellPane::showFailure);
}

void ShellPane::showStart(const QString &remark)
{
    m_notice->hide();
    const auto isToBeSaid = [this](const QString &text) {
        return isNews(m_desk, *m_cluster, m_session->container(), text);
    };
    QStringList remarks{remark};
    if (const QString reason = m_session->whyNoAgent(); !reason.isEmpty() && isToBeSaid(reason))
        remarks.append(tr("This shell will not outlive its connection, because the agent cannot run. %1").arg(reason));
    remarks.removeAll(QString());
    if (!remarks.isEmpty()) {
        m_notice->present("info", Tone::Accent, {}, remarks.join(u' '));
        m_notice->addDismissButton()->setFocusPolicy(Qt::NoFocus);
    }
    if (const LastingShell *lasting = m_session->lasting()) {
        m_earlier = lastingShell();
        const QString text = tr("This shell outlives a dropped link. Its agent is in %1.")
                                 .arg(FilePath::display(lasting->agentFolder()));
        if (lasting->isNew() && isToBeSaid(text))
            m_link->mention(text);
    }
}

void ShellPane::showLink()
{
    const LastingShell *lasting = m_session->lasting();
    const bool isAway = lasting && lasting->isAway();
    const bool holdsKeys = !m_session->heldKeys().isEmpty() && m_stage == Stage::Running;
    m_view->actionSet().action(LinkLine::sendId)->setEnabled(holdsKeys && !isAway);
    m_view->actionSet().action(LinkLine::discardId)->setEnabled(holdsKeys);
    m_link->follow(*m_session);
    if (lasting)
        setStatus(isAway ? tr("reconnecting…") : QString(), Tone::Warning);
    emit connectionChanged();

    // What does not pass by itself comes with its remedy. That stays while the user may be typing a password into it.
    const std::optional<Error> obstacle = isAway ? lasting->obstacle() : std::nullopt;
    if (obstacle && !obstacle->isTransient() && std::exchange(m_shownObstacle, obstacle->kind) != obstacle->kind) {
        m_notice->presentError(*obstacle, m_cluster, m_session->container());
        leadBacktabToButtons();
    } else if (!isAway && std::exchange(m_shownObstacle, std::nullopt)) {
        m_notice->hide();
    }
}

// The session goes at once, which drops unsent keys and ends what it started. The text stays.
void ShellPane::followMark()
{
    const Result<Done> allowed = m_cluster->allowChange();
    if (allowed || m_stage != Stage::Running)
        return;
    Error error = allowed.error();
    error.message.prepend(tr("This terminal has been closed. "));
    m_prompt->hide();
    endShell();
    showFailure(error);
    m_session.reset();
}

void ShellPane::endShell()
{
    if (m_session && m_stage == Stage::Running)
        m_session->end();
    m_earlier.reset();
}

void ShellPane::detach()
{
    std::optional<ShellRecord> shell = lastingShell();
    if (shell && m_stage == Stage::Running) {
        DetachedNotice::of(m_desk).offer({*shell});
        m_session.reset();
        m_stage = Stage::Ended;
        emit closeRequested();
        return;
    }
    const AgentPolicy policy = AgentPolicy::of(m_desk.workspace(), m_cluster->id());
    const bool couldLast = !m_waits && !m_launch.attaches && !m_launch.place && m_stage == Stage::Running;
    QString advice = couldLast ? m_session->whyNoAgent() : QString();
    if (couldLast && policy.prohibition)
        advice = policy.prohibition->message;
    m_prompt->present("info", Tone::Accent, {},
                      tr("Only a shell that the agent keeps in a pod of yours can be detached."), advice);
    if (couldLast && !policy.prohibition && !policy.forNewShell()) {
        leadBacktabTo(*m_prompt->addButton(tr("Keep shells alive…"), "offerAgentButton",
                                           [this] { offerAgent([this] { m_prompt->hide(); }); }),
                      *m_view);
    }
    m_prompt->addDismissButton();
}

void ShellPane::offerAgent(const std::function<void()> &ifAllowed)
{
    auto *offer = new AgentOffer(m_desk.workspace(), m_cluster->id(), this);
    connect(offer, &QDialog::accepted, this, ifAllowed);
    offer->open();
}

void ShellPane::showExit(int status)
{
    leaveScreen();
    m_earlier.reset();
    setStatus(tr("exit status %1").arg(status), status == 0 ? Tone::Good : Tone::Bad);
    if (m_waits)
        return;
    QString text = tr("The shell exited with status %1.").arg(status);
    QString again = tr("New shell");
    if (m_launch.attaches) {
        text = tr("The main process has ended.");
        again = tr("Attach again");
    } else if (!m_launch.command.isEmpty()) {
        text = tr("\"%1\" exited with status %2.").arg(printable(m_launch.command), QString::number(status));
        again = tr("Run again");
    }
    presentEnd(status == 0 ? Tone::Accent : Tone::Warning, text, {}, again);
}

void ShellPane::presentEnd(Tone tone, const QString &text, const QString &advice, const QString &again)
{
    m_notice->present("info", tone, {}, text, advice);
    m_notice->addButton(again, "retryButton", [this] { start(); });
    m_notice->addButton(tr("Close"), "closeShellButton", [this] { emit closeRequested(); });
    leadBacktabToButtons();
}

void ShellPane::showFailure(const Error &error)
{
    const LastingShell *lasting = m_session->lasting();
    m_screen.keepAlternate();
    leaveScreen();
    if (lasting && m_earlier)
        m_earlier = lasting->record();
    if (!lasting || (error.kind != Error::Kind::Changed && error.kind != Error::Kind::Busy)) {
        presentFailure(error);
        return;
    }
    const bool isGone = error.kind == Error::Kind::Changed;
    m_earlier = isGone || m_launch.place ? std::nullopt : std::optional(lasting->record());
    m_failure = error;
    emit connectionChanged();
    setStatus(isGone ? tr("ended") : tr("attached elsewhere"), Tone::Warning);
    const QString again = m_launch.command.isEmpty() ? tr("New shell") : tr("Run again");
    presentEnd(Tone::Warning, error.message, error.advice, isGone ? again : tr("Attach here"));
}

void ShellPane::presentFailure(const Error &error)
{
    const bool isLost = error.kind == Error::Kind::ConnectionLost;
    m_failure = error;
    emit connectionChanged();
    if (error.kind == Error::Kind::ReadOnly)
        setStatus(tr("read-only"), Tone::Warning);
    else
        setStatus(isLost ? tr("connection lost") : tr("failed"), Tone::Bad);
    if (error.kind == Error::Kind::MissingTool && !m_waits && !m_launch.place && !m_earlier)
        offerDebugContainer(
            *m_notice, m_desk.workspace().settings(), m_cluster, m_session->container(), error, [this] { start(); },
            DebugPurpose::Shell);
    else
        m_notice->presentError(error, m_cluster, m_launch.container, isLost && !m_waits ? tr("Reconnect") : QString());
    if (isLost && !m_waits)
        addRemediesForLoss();
    else if (!isAboutRoute(error) && !m_launch.place)
        offerCopyIfCrashing();
    leadBacktabToButtons();

    // Only a shell that never opened is tried again unasked. A command could do its work twice.
    const bool isPlainShell = !m_waits && !m_launch.attaches && !m_launch.place && m_launch.command.isEmpty();
    disconnect(m_notice, &ProblemNotice::worthRetrying, this, nullptr);
    if (!isPlainShell || !isAboutRoute(error) || isLost)
        return;
    connect(
        m_notice, &ProblemNotice::worthRetrying, this,
        [this] {
            // The user may be about to type a password. A prompt that goes by itself never leaves the keys to a
            // terminal.
            if (qobject_cast<QLineEdit *>(window()->focusWidget()))
                m_notice->hide();
            reconnect();
        },
        Qt::SingleShotConnection);
}

void ShellPane::addRemediesForLoss()
{
    if (m_desk.windowFor({})->findChildren<ShellPane *>().size() > 1)
        m_notice->addButton(tr("Reconnect all"), "reconnectAllButton", [this] { m_desk.run(reconnectAllId); });
    if (!m_launch.attaches && AgentPolicy::of(m_desk.workspace(), m_cluster->id()).isUndecided())
        m_notice->addButton(tr("Keep shells alive…"), "offerAgentButton",
                            [this] { offerAgent([this] { reconnect(); }); });
}

void ShellPane::offerCopyIfCrashing()
{
    const ContainerRef wanted = m_launch.container;
    if (!m_session || !m_cluster->allowChange())
        return;
    Pod::fetch(m_cluster, wanted.namespaceName, wanted.pod, m_session.get())
        ->then([this, wanted](const Result<Pod> &pod) {
            const Pod::Container *container = pod ? pod->find(wanted.container) : nullptr;
            if (!container || container->isRunning() || container->restarts() == 0)
                return;
            m_notice->addButton(tr("Debug in a copy…"), "debugCopyButton", [this, wanted] {
                const ObjectRef original = ObjectRef::pod(m_cluster, wanted.namespaceName, wanted.pod);
                m_desk.run(CommandId::debugCopy, Subject::of({original}, wanted.container).from(this));
            });
        });
}

// Those of an earlier message are hidden by now.
void ShellPane::leadBacktabToButtons()
{
    for (QPushButton *button : m_notice->findChildren<QPushButton *>(QRegularExpression(u"^(retry|addDebug)Button$"_s)))
        leadBacktabTo(*button, *m_view);
}

// The session stays until the next one, or the pane's end, lets it hang up a shell that was cut off.
void ShellPane::leaveScreen()
{
    m_stage = Stage::Ended;
    m_screen.disconnect(m_session.get());
    m_session->dropHeldKeys();
    m_screen.reset();
    if (m_screen.cursor().column > 0)
        m_screen.feed("\r\n");
    m_screen.feed("\x1b[?25l"); // No cursor while nothing takes keys.
}

} // namespace Podhatch
