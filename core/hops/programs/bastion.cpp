#include "core/hops/programs/bastion.h"

#include "core/base/tr.h"
#include "core/hops/programs/hopquestions.h"
#include "core/hops/programs/sshmaster.h"
#include "core/hops/programs/sshtunnel.h"

#include <QFile>
#include <QTcpSocket>

namespace Podhatch {

namespace {

// What a profile is called makes no other login.
QList<Hop> wayOf(const Route &route)
{
    QList<Hop> hops = route.hops;
    for (Hop &hop : hops)
        hop.profileName = hop.profileId = {};
    return hops;
}

Job<Done> *logInFrom(const Route &route, qsizetype position, QObject *owner)
{
    while (position < route.hops.size() && !route.hops[position].server.isBastion())
        ++position;
    if (position == route.hops.size())
        return Job<Done>::finished(Done(), owner);
    auto *job = new Job<Done>(owner);
    Bastion::atEndOf(route.upTo(position)).logIn(job)->thenOrFail(job, [job, route, position](Done) {
        logInFrom(route, position + 1, job)->then([job](const Result<Done> &rest) { job->finish(rest); });
    });
    return job;
}

} // namespace

Bastion::Bastion()
{
    m_idle.setInterval(std::chrono::hours(1));
    m_idle.callOnTimeout(this, [this] {
        // A further login may need the user.
        if (m_tunnels == 0 && m_master && m_master->isLoggedIn() && HopQuestions::instance().isAttended())
            logOut();
    });
}

Bastion &Bastion::atEndOf(const Route &route)
{
    static auto *const all = new QList<Bastion *>; // Never destroyed: ssh ends with the I/O thread.
    const QList<Hop> way = wayOf(route);
    const auto found = std::ranges::find_if(*all, [&way](const Bastion *each) { return wayOf(each->m_route) == way; });
    Bastion *bastion = found == all->end() ? all->emplaceBack(new Bastion) : *found;
    bastion->m_route = route;
    return *bastion;
}

Job<Done> *Bastion::logInAlong(const Route &route, QObject *owner)
{
    return logInFrom(route, 0, owner);
}

void Bastion::forgiveAlong(const Route &route)
{
    for (qsizetype position = 0; position < route.hops.size(); ++position) {
        if (route.hops[position].server.isBastion())
            atEndOf(route.upTo(position)).m_refusal.reset();
    }
}

Job<Done> *Bastion::logIn(QObject *owner)
{
    if (m_refusal)
        return Job<Done>::finished(*m_refusal, owner);
    if (m_master && m_master->isLoggedIn())
        return Job<Done>::finished(Done(), owner);
    if (!m_master)
        start();
    return m_waiters.add(owner);
}

void Bastion::start()
{
    m_master = new SshMaster(m_route, this);
    connect(m_master, &SshMaster::loggedIn, this, [this] {
        m_findings = m_master->findings();
        m_idle.start();
        m_waiters.finishAll(Done());
    });
    connect(m_master, &SshMaster::ended, this, [this](const Error &error) {
        m_findings = m_master->findings();
        if (error.kind == Error::Kind::Login)
            m_refusal = error;
        logOut();
        m_waiters.finishAll(error);
    });
}

void Bastion::logOut()
{
    m_idle.stop();
    m_master->disconnect(this);
    std::exchange(m_master, nullptr)->deleteLater();
}

Job<QTcpSocket *> *Bastion::openTunnel(const Endpoint &next, bool isNextAHop, QObject *owner)
{
    const Hop hop = m_route.lastHop();
    const auto lost = [hop](const QString &reason) {
        return Error(Error::Kind::ProxyUnreachable,
                     Tr::tr("Cannot reach the bastion %1: %2.").arg(hop.server.address.text(), reason));
    };
    if (!m_master || !m_master->isLoggedIn())
        return Job<QTcpSocket *>::finished(lost(Tr::tr("the connection to it was lost")), owner);
    auto *job = new Job<QTcpSocket *>(owner);
    Ssh::openTunnel(m_master->controlPath(), next, job)
        ->then([=, this, master = QPointer(m_master)](const Result<QTcpSocket *> &socket) {
            if (socket) {
                ++m_tunnels;
                connect(*socket, &QObject::destroyed, this, [this] {
                    --m_tunnels;
                    m_idle.start();
                });
                (*socket)->setParent(job);
                job->finish(socket);
            } else if (socket.error().kind == Error::Kind::Rejected && master) {
                // Tunnels that fail together find their reasons all at once.
                if (const QByteArray said = master->takeComplaints(); !said.isEmpty())
                    m_lastComplaints = said;
                job->finish(Ssh::tunnelError(m_route, next, isNextAHop, m_lastComplaints));
            } else {
                // A master whose control socket is gone, as when /tmp is cleaned, is of no more use.
                if (master && master == m_master && !QFile::exists(master->controlPath()))
                    logOut();
                job->finish(lost(socket.error().message));
            }
        });
    return job;
}

} // namespace Podhatch
