#include "core/hops/programs/sshmaster.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/dialer.h"
#include "core/hops/programs/askpass.h"
#include "core/hops/socketbridge.h"
#include "core/platform/process/privatefolder.h"
#include "core/platform/process/tetheredprogram.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Joins its first caller to the connection that the earlier hops have made.
class WayToBastion : public QLocalServer
{
public:
    WayToBastion(QTcpSocket *way, QObject *parent)
        : QLocalServer(parent)
        , m_way(way)
    {
        way->setParent(this);
    }

protected:
    void incomingConnection(quintptr descriptor) override
    {
        auto *ssh = new QTcpSocket(this);
        ssh->setSocketDescriptor(qintptr(descriptor));
        if (QTcpSocket *way = std::exchange(m_way, nullptr))
            joinSockets(ssh, way, this);
        else
            delete ssh;
    }

private:
    QTcpSocket *m_way;
};

Result<Done> listenAt(QLocalServer &server, const QString &path)
{
    if (server.listen(path))
        return Done();
    return Error(Error::Kind::Invalid,
                 sentence(Tr::tr("Cannot make the socket %1: %2").arg(printable(path), server.errorString())));
}

} // namespace

SshMaster::SshMaster(Route route, QObject *parent)
    : QObject(parent)
    , m_route(std::move(route))
{
    m_clock.start();
    Ssh::settingsOf(hop(), this)->then([this](const Result<Ssh::Settings> &settings) {
        if (!settings) {
            fail(settings.error());
            return;
        }
        m_settings = *settings;
        findWay();
    });
}

SshMaster::~SshMaster()
{
    delete m_program;
    if (m_askPass)
        m_askPass->disconnect(this);
}

QString SshMaster::controlPath() const
{
    return m_folder->path(u"control"_s);
}

QByteArray SshMaster::takeComplaints()
{
    QByteArray complaints = m_program->complaints();
    m_program->forgetComplaints();
    return complaints;
}

void SshMaster::findWay()
{
    const auto begin = [this](QTcpSocket *way) {
        if (const Result<Done> started = start(way); !started)
            fail(started.error());
    };
    if (m_route.hops.size() == 1) {
        begin(nullptr);
        return;
    }
    if (m_settings.hasOwnWay) {
        fail({Error::Kind::Invalid,
              Tr::tr("The profile \"%1\" goes through another, but your SSH configuration gives %2 a ProxyJump or a "
                     "ProxyCommand.")
                  .arg(hop().profileName, hop().server.address.text()),
              Tr::tr("Podhatch skips neither. Remove one of them, or make the jump host a profile too.")});
        return;
    }
    const auto observer = [this](const Finding &finding) { m_findings.append(finding); };
    (new Dialer(m_route.upTo(m_route.hops.size() - 2), m_settings.address, observer, this, Dialer::Target::SshServer))
        ->then([this, begin](const Result<QTcpSocket *> &way) {
            if (way) {
                begin(*way);
                return;
            }
            Error error = way.error();
            if (error.kind == Error::Kind::Unreachable) { // The dialer took the bastion for the server.
                error.kind = Error::Kind::ProxyUnreachable;
                error.advice = Tr::tr("Check the bastion's host and port, as the hop before it knows them.");
            }
            m_hasEnded = true;
            emit ended(error);
        });
}

Result<Done> SshMaster::start(QTcpSocket *way)
{
    const Result<QString> tether = tetherProgram();
    Result<std::unique_ptr<PrivateFolder>> folder = tether ? PrivateFolder::make(u"ssh"_s) : tether.error();
    if (!folder)
        return folder.error();
    m_folder = std::move(*folder);
    m_askPass = new AskPass(hop().profileName, this);
    if (Result<Done> listens = listenAt(*m_askPass, m_folder->path(u"ask"_s)); !listens)
        return listens;

    QStringList options = Ssh::masterOptions(m_settings, controlPath(), m_route.timeout);
    QProcessEnvironment environment = hop().environment;
    environment.insert(u"PODHATCH_TETHER"_s, *tether);
    environment.insert(u"PODHATCH_ASK_SOCKET"_s, m_askPass->fullServerName());
    environment.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    const bool isAttended = HopQuestions::instance().isAttended();
    if (isAttended || environment.value(u"SSH_ASKPASS"_s).isEmpty()) {
        environment.insert(u"SSH_ASKPASS"_s, *tether);
        m_cannotAsk = !isAttended;
        if (m_cannotAsk)
            options.append(u"-oBatchMode=yes"_s);
    }
    if (Result<Done> offered = way ? offerWay(way, options, environment) : Done(); !offered)
        return offered;
    m_clock.start();
    m_program = new TetheredProgram(Ssh::command(hop(), options), environment, {}, this);
    follow();
    return Done();
}

// ssh gives a ProxyCommand to a shell, so the paths go in variables.
Result<Done> SshMaster::offerWay(QTcpSocket *way, QStringList &options, QProcessEnvironment &environment)
{
    const QString path = m_folder->path(u"way"_s);
    options += {uR"(-oProxyCommand="$PODHATCH_TETHER" --pass "$PODHATCH_WAY")"_s, u"-oProxyUseFdpass=yes"_s};
    environment.insert(u"PODHATCH_WAY"_s, path);
    environment.insert(u"SHELL"_s, u"/bin/sh"_s);
    Leg::onLateFailure(way, this, [this](const Error &error) { fail(error); });
    return listenAt(*new WayToBastion(way, this), path);
}

void SshMaster::follow()
{
    const QString bastion = hop().server.address.text();
    const auto explain = [this] {
        Error error = Ssh::loginError(hop(), m_settings, m_program->complaints(), m_program->lastComplaints());
        // Some servers refuse by hanging up, and trying again unasked would ask the user over and over.
        if (error.isTransient() && m_askPass->hasGivenSecret())
            error.kind = Error::Kind::Login;
        if (m_cannotAsk && m_program->complaints().contains("Permission denied"))
            error.advice =
                Tr::tr("Check the user and the key. There is no terminal on which to ask for a passphrase or a "
                       "code, so add the key to an SSH agent, or set SSH_ASKPASS.");
        fail(error);
    };
    // With StrictHostKeyChecking off, ssh itself would go on.
    connect(
        m_program, &TetheredProgram::complained, this,
        [this, explain] {
            if (!m_isLoggedIn && Ssh::saysHostKeyHasChanged(m_program->complaints()))
                explain();
        },
        Qt::QueuedConnection);
    connect(m_program, &TetheredProgram::ended, this, [this, explain, bastion] {
        if (m_isLoggedIn)
            fail({Error::Kind::ProxyUnreachable, Tr::tr("The connection to the bastion %1 was lost.").arg(bastion)});
        else
            explain();
    });
    connect(m_askPass, &AskPass::refused, this, [this, bastion](const HopQuestion &question, bool wasAsked) {
        if (!wasAsked)
            fail(
                {Error::Kind::Login,
                 Tr::tr("ssh has a question about the bastion %1, and there is no terminal to ask it on.").arg(bastion),
                 Tr::tr("Run this in a terminal, add your key to an SSH agent, or set SSH_ASKPASS.")});
        else if (question.kind == HopQuestion::Kind::HostKey)
            fail({Error::Kind::Login, Tr::tr("You have not accepted the host key of the bastion %1.").arg(bastion)});
        else
            fail({Error::Kind::Login, Tr::tr("You have cancelled the login to the bastion %1.").arg(bastion)});
    });

    keepTime(explain);
}

void SshMaster::keepTime(const std::function<void()> &explain)
{
    // The control socket appears once the login is done. No time counts while the user is being asked.
    m_looks.setInterval(5);
    m_looks.callOnTimeout(this, [this, explain] {
        if (QFile::exists(controlPath()))
            Ssh::saysHostKeyHasChanged(m_program->complaints()) ? explain() : noteLogin();
    });
    m_deadline.setInterval(m_route.timeout);
    m_deadline.callOnTimeout(this, &SshMaster::timeOut);
    // A server may print a link to open, or say that it has called the user's phone.
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::seconds(2));
    m_pause.callOnTimeout(this, [this] {
        if (m_deadline.isActive())
            m_askPass->tell(m_program->lastComplaints());
    });
    connect(m_program, &TetheredProgram::complained, &m_pause, qOverload<>(&QTimer::start));
    const auto runTimers = [this] {
        for (QTimer *timer : {&m_looks, &m_deadline})
            m_askPass->isWaiting() || m_isLoggedIn || m_hasEnded ? timer->stop() : timer->start();
    };
    connect(m_askPass, &AskPass::waitingChanged, this, runTimers);
    connect(this, &SshMaster::loggedIn, this, runTimers);
    connect(this, &SshMaster::ended, this, runTimers);
    runTimers();
}

// Once the bastion has answered, the login may be waiting for the user elsewhere: on a phone, or in an agent's dialog.
// Without a way of its own, ssh has ended by now if nothing has answered.
void SshMaster::timeOut()
{
    constexpr int patienceWithUser = 5;
    const QString bastion = hop().server.address.text();
    const QString said = m_program->lastComplaints();
    const bool mayAwaitUser = !m_settings.hasOwnWay || m_askPass->hasGivenSecret() || !said.isEmpty();
    if (!mayAwaitUser) {
        fail({Error::Kind::ProxyUnreachable,
              Tr::tr("Cannot reach the bastion %1: ssh has not logged in within %2 s.")
                  .arg(bastion)
                  .arg(m_route.timeout.count()),
              Tr::tr("Check its ProxyJump or ProxyCommand, and that you are on its network or VPN.")});
    } else if (m_deadline.intervalAsDuration() == m_route.timeout) {
        m_deadline.start(m_route.timeout * patienceWithUser);
    } else {
        // Behind a jump host, the silence may as well be the network's, which is worth another try unasked.
        const bool isUpToUser = !m_settings.hasOwnWay || m_askPass->hasGivenSecret();
        fail(Ssh::quoting(isUpToUser ? Error::Kind::Login : Error::Kind::ProxyUnreachable,
                          Tr::tr("The login to the bastion %1 has not been completed within %2 s.")
                              .arg(bastion)
                              .arg(m_route.timeout.count() * (patienceWithUser + 1)),
                          said));
    }
}

void SshMaster::noteLogin()
{
    m_askPass->tell({});
    m_isLoggedIn = true;
    m_program->forgetComplaints();
    note(Finding::Verdict::Passed,
         printable(Tr::tr("Logged in to %1 as %2.").arg(m_settings.address.text(), m_settings.user)));
    emit loggedIn();
}

void SshMaster::note(Finding::Verdict verdict, const QString &detail, const QString &advice)
{
    qCInfo(Log::dial).noquote() << detail;
    m_findings.append({.step = Finding::Step::SshLogin,
                       .verdict = verdict,
                       .detail = detail,
                       .advice = advice,
                       .time = std::chrono::microseconds(m_clock.nsecsElapsed() / 1000),
                       .hop = m_route.hops.size() - 1});
}

void SshMaster::fail(Error error)
{
    if (std::exchange(m_hasEnded, true))
        return;
    const qsizetype position = m_route.hops.size() - 1;
    m_isLoggedIn = false;
    if (error.failedStop < 0)
        error.failedStop = position;
    if (error.failedStop == position)
        note(Finding::Verdict::Failed, error.message, error.advice);
    else
        m_findings.append(Finding::ofLateFailure(error));
    emit ended(error);
}

} // namespace Podhatch
