#include "core/shell/lastingshell.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/cluster/recovery.h"
#include "core/shell/shellfate.h"
#include "core/shell/shellprobe.h"

namespace Podhatch {

namespace {

constexpr std::chrono::seconds pingEvery(2);
constexpr std::chrono::seconds answerWithin(5);
constexpr std::chrono::milliseconds confirmAfter(250);
constexpr int mostStrikes = 4;

} // namespace

LastingShell::LastingShell(ClusterPtr cluster, const ShellLaunch &launch, const ContainerRef &host,
                           const QByteArray &folder, QSize cells)
    : m_cluster(std::move(cluster))
    , m_programs(launch.lasting->programs)
    , m_wish(folder + '\0' + launch.command.toUtf8())
    , m_holder(QRandomGenerator::system()->generate64())
    , m_isNamed(!launch.lasting->name.isEmpty())
    , m_isLeased(launch.place.has_value())
    , m_mayCreate(!launch.lasting->earlier)
    , m_cells(cells)
    , m_custody(m_cluster, launch, host)
    , m_silence([this] { m_stage == Stage::Exiting ? finishExit(false) : setAway(true); })
{
    connect(&m_custody, &ShellCustody::warned, this, &LastingShell::warned);
    m_ping.callOnTimeout(this, [this] {
        m_link->send(agentFrame(Agent::Ping()));
        awaitAnswer();
    });
    m_confirm.setSingleShot(true);
    m_confirm.callOnTimeout(this, [this] { flush(true); });
    // The old route may be why the user has chosen another, and nothing is lost by leaving it.
    connect(m_cluster.get(), &Cluster::reconnectWanted, this, [this] {
        if (m_stage == Stage::Running && m_link && !m_redialer)
            dial();
    });
    if (m_wish.size() > qsizetype(Agent::Frame::mostBytes))
        QTimer::singleShot(0, this, [this] { giveUp(tr("The command is longer than 64 KiB.")); });
    else
        dial();
}

// A shell that was asked for and never heard of has no record, so without a name nobody could come back to it.
LastingShell::~LastingShell()
{
    if (m_stage == Stage::Starting && m_mayCreate && !m_isNamed)
        end();
    else if (m_stage == Stage::Exiting)
        m_custody.end();
}

void LastingShell::end()
{
    if (hasAsked() || !m_mayCreate)
        m_custody.end(m_mayCreate ? 2 : 1);
    m_stage = Stage::Over;
    m_isPaused = true;
    m_isAway = false;
    stopDialing();
    dropLink();
}

void LastingShell::write(const QByteArray &bytes)
{
    if (m_stage >= Stage::Exiting)
        return;
    m_ledger.addInput(bytes);
    flush();
}

void LastingShell::resize(QSize cells)
{
    m_cells = cells;
    if (m_link)
        m_link->send(agentFrame(Agent::Resize{Agent::Number(cells.height()), Agent::Number(cells.width())}));
}

void LastingShell::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) && !paused)
        QMetaObject::invokeMethod(this, &LastingShell::deliver, Qt::QueuedConnection);
}

bool LastingShell::isInputFull() const
{
    return m_ledger.waitingInput() >= 2 * qsizetype(Agent::inputWindow);
}

void LastingShell::retryNow()
{
    if (m_redialer && m_isAway)
        m_redialer->dialNow();
}

void LastingShell::redraw()
{
    m_ledger.redraw();
    flush();
}

void LastingShell::dial()
{
    const auto start = [this](QObject *parent) {
        return new AgentLink(m_cluster, record().hostRef(), m_programs,
                             {m_mayCreate ? "create" : "find", record().name.toLatin1(), record().id,
                              m_isLeased ? "scratch" : "anywhere"},
                             parent);
    };
    m_redialer = new Redialer(m_cluster, start, hasAsked(), this);
    connect(m_redialer, &Redialer::connected, this, &LastingShell::adopt);
    connect(m_redialer, &Redialer::unfit, this, &LastingShell::giveUp);
    connect(m_redialer, &Redialer::foundNothing, this, [this] { m_link && !m_isAway ? stopDialing() : explainLoss(); });
    connect(m_redialer, &Redialer::failed, this, &LastingShell::attemptFailed);
    m_redialer->dialNow();
}

void LastingShell::adopt(AgentLink *link, const QByteArray &folder)
{
    link->setParent(this);
    stopDialing();
    dropLink();
    m_link = link;
    m_agentFolder = folder;
    connect(link, &AgentLink::received, this, &LastingShell::take);
    connect(link, &AgentLink::drained, this, &LastingShell::deliver);
    connect(link, &AgentLink::ended, this, [this] { loseLink({}); });
    connect(link, &AgentLink::failed, this, [this](const Error &error) { loseLink(error); });

    Agent::Open open = m_ledger.opening();
    open.holder = m_holder;
    open.attempt = ++m_attempt;
    open.mayCreate = m_mayCreate;
    open.id = record().id.toULongLong(nullptr, 16);
    open.rows = Agent::Number(m_cells.height());
    open.columns = Agent::Number(m_cells.width());
    open.keepSeconds = Agent::Number(record().keep.count());
    link->send(agentFrame(open, m_mayCreate ? m_wish : QByteArray()));
    awaitAnswer();
    m_ping.start(pingEvery);
}

void LastingShell::awaitAnswer()
{
    if (!std::exchange(m_awaitsAnswer, true))
        m_silence.start(answerWithin);
}

void LastingShell::take(const Agent::Frame &frame)
{
    if (m_stage >= Stage::Exiting)
        return;
    if (const std::optional<Agent::Refused> refusal = frame.as<Agent::Refused>()) {
        noteRefusal(*refusal, {frame.bytes.data(), qsizetype(frame.bytes.size())});
        return;
    }
    if (!m_ledger.take(frame)) {
        fail({Error::Kind::Damaged, tr("The agent in %1 sent something that makes no sense, so the shell was detached.")
                                        .arg(record().hostRef().text())});
        return;
    }
    if (const std::optional<Agent::Attached> attached = frame.as<Agent::Attached>()) {
        qCInfo(Log::exec).noquote() << "Attached to a lasting shell in" << record().hostRef().text() << "at byte"
                                    << attached->from << "with the protocol" << attached->version;
        m_strikes = 0;
        if (std::exchange(m_stage, Stage::Running) == Stage::Starting) {
            m_isNew = attached->isOwn != 0;
            m_custody.noteAttached(std::exchange(m_mayCreate, false)
                                       ? QByteArray::number(qulonglong(attached->id), 16).rightJustified(16, '0')
                                       : record().id);
            emit started({});
        }
        m_custody.identifyContainer();
    }
    if (std::exchange(m_awaitsAnswer, false))
        m_silence.stop();
    setAway(false);
}

void LastingShell::noteRefusal(const Agent::Refused &refusal, QByteArrayView reason)
{
    if (refusal.reason == Agent::Refused::gone) {
        explainLoss();
    } else if (refusal.reason == Agent::Refused::taken) {
        m_custody.noteTaken();
        fail({Error::Kind::Busy, tr("Another terminal has attached to this shell, which goes on there.")});
    } else if (refusal.reason == Agent::Refused::cannotStart) {
        m_attempt = 0;
        giveUp(tr("The agent cannot start a shell: %1.").arg(printable(QString::fromUtf8(reason).left(200))));
    }
}

// Without an error, the exec has ended by itself: the agent has let this link go, or was killed.
void LastingShell::loseLink(const std::optional<Error> &error)
{
    dropLink();
    if (m_stage == Stage::Exiting) {
        finishExit(!error);
    } else if (error && error->kind == Error::Kind::ReadOnly) {
        m_custody.end();
        fail(*error);
    } else if (!error && ++m_strikes > mostStrikes) {
        giveUp(tr("The agent ends as soon as it starts."));
    } else {
        setAway(true);
    }
}

void LastingShell::setAway(bool isAway)
{
    if (isAway && !m_redialer)
        dial();
    if (std::exchange(m_isAway, isAway) == isAway)
        return;
    qCInfo(Log::exec).noquote() << "The lasting shell in" << record().hostRef().text()
                                << (isAway ? "is away" : "is back");
    if (!isAway) {
        stopDialing();
        m_obstacle.reset();
    }
    emit awayChanged();
}

// Until the agent has been asked for the shell, a failure is the caller's to deal with. After that, none is a reason to
// leave the shell, unless the pod says that it cannot be there.
void LastingShell::attemptFailed(const Error &error)
{
    using Kind = Error::Kind;
    // An admission policy may refuse the agent alone. If it is any exec that is refused, the next one says so.
    const bool mayBeAboutAgent =
        QList{Kind::Forbidden, Kind::Rejected, Kind::MissingTool, Kind::Stalled}.contains(error.kind);
    if (!hasAsked() && (error.kind == Kind::ConnectionLost || error.kind == Kind::Stalled)
        && ++m_strikes <= mostStrikes) {
        m_redialer->dialNow();
    } else if (!hasAsked() && m_mayCreate && mayBeAboutAgent) {
        giveUp(error.message);
    } else if (error.kind == Kind::ReadOnly || (!hasAsked() && (m_mayCreate || isAboutRoute(error)))) {
        fail(error);
    } else if (!isAboutRoute(error) && !m_inquiry) {
        m_inquiry = checkShellCanLive(m_cluster, record(), this)->then([this, error](const Result<Done> &canLive) {
            m_inquiry.clear();
            if (!canLive)
                m_custody.noteGone();
            if (!canLive || !hasAsked())
                fail(canLive ? error : canLive.error());
        });
    }
    if (m_isAway && std::exchange(m_obstacle, error) != error)
        emit awayChanged();
}

// A missing socket is no proof, since anyone in the container may have changed or removed the agent's folder.
void LastingShell::explainLoss()
{
    stopDialing();
    dropLink();
    const ShellProbe probe{m_cluster, record().hostRef(), record().id};
    probe.standing(this)->then([this](const Result<ShellProbe::Standing> &standing) {
        if (!standing && isAboutRoute(standing.error())) {
            fail(standing.error());
        } else if (standing && *standing == ShellProbe::Standing::Runs) {
            fail({Error::Kind::Stalled,
                  tr("The shell in %1 still runs, but the agent's folder there has been removed, or has another owner "
                     "or mode.")
                      .arg(record().container.text()),
                  tr("It is listed among the detached shells, where you can end it.")});
        } else {
            m_custody.noteGone();
            explainMissingShell(m_cluster, record(), this)->then([this](const Result<Done> &loss) {
                fail(loss.error());
            });
        }
    });
}

void LastingShell::deliver()
{
    while (!m_isPaused) {
        m_ledger.noteShown();
        if (!m_ledger.hasOutput())
            break;
        emit output(m_ledger.takeOutput());
    }
    flush();
    if (m_ledger.owesConfirmation() && !m_confirm.isActive())
        m_confirm.start(confirmAfter);
    if (!isInputFull())
        emit inputSent();
    if (m_isPaused)
        return;
    if (m_failure) {
        emit failed(*std::exchange(m_failure, {}));
    } else if (m_ledger.status() && m_stage == Stage::Running) {
        m_stage = Stage::Exiting;
        setAway(false);
        stopDialing();
        m_ping.stop();
        m_silence.start(answerWithin);
        m_link ? m_link->send(agentFrame(Agent::End())) : finishExit(false);
    }
}

void LastingShell::flush(bool confirmsAll)
{
    if (const QByteArray frames = m_ledger.takeFrames(confirmsAll); !frames.isEmpty())
        m_link->send(frames);
}

void LastingShell::finishExit(bool hasAgentLeft)
{
    hasAgentLeft ? m_custody.noteGone() : m_custody.end();
    m_stage = Stage::Over;
    dropLink();
    emit exited(*m_ledger.status());
}

// A command that may have started is not run again without the agent.
void LastingShell::giveUp(const QString &reason)
{
    if (!m_mayCreate || (hasAsked() && !m_wish.endsWith('\0'))) {
        fail({Error::Kind::Stalled, tr("The shell in %1 cannot be reached.").arg(record().container.text()), reason});
        return;
    }
    end();
    emit unfit(reason);
}

void LastingShell::fail(const Error &error)
{
    if (std::exchange(m_stage, Stage::Over) == Stage::Over)
        return;
    m_isAway = false;
    stopDialing();
    dropLink();
    m_custody.detach();
    m_failure = error;
    emit awayChanged();
    deliver();
}

void LastingShell::dropLink()
{
    m_ping.stop();
    m_silence.stop();
    m_awaitsAnswer = false;
    m_ledger.disconnect();
    if (AgentLink *link = std::exchange(m_link, nullptr)) {
        link->disconnect(this);
        link->deleteLater();
    }
}

void LastingShell::stopDialing()
{
    delete m_inquiry;
    if (Redialer *redialer = std::exchange(m_redialer, nullptr)) {
        redialer->disconnect(this);
        redialer->deleteLater();
    }
}

} // namespace Podhatch
