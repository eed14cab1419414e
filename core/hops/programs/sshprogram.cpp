#include "core/hops/programs/sshprogram.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch::Ssh {

namespace {

// The last match's first group, printable.
QString lastOf(const QByteArray &complaints, const QString &pattern)
{
    QString found;
    for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(QString::fromUtf8(complaints)))
        found = match.captured(1);
    return printable(found.trimmed().left(300));
}

// The ssh of a jump host writes to the same stream, and names its own host.
QString hostAtFault(const Hop &hop, const Settings &settings, const QByteArray &complaints)
{
    const QString unreached = lastOf(complaints, uR"((?:connect to host|resolve hostname) (\S+(?: port \d+)?): )"_s);
    const QString named = unreached.isEmpty() ? lastOf(complaints, uR"(@([^@\s]+): Permission denied)"_s) : unreached;
    const Endpoint &own = settings.address;
    const bool isOwn = named == own.host || named == u"%1 port %2"_s.arg(own.host).arg(own.port);
    if (!settings.hasOwnWay || named.isEmpty() || isOwn)
        return Tr::tr("bastion %1").arg(hop.server.address.text());
    return Tr::tr("jump host %1 (on the way to %2)").arg(named, hop.server.address.text());
}

} // namespace

QStringList masterOptions(const Settings &settings, const QString &controlPath, std::chrono::seconds timeout)
{
    QStringList options{u"-NTaxMS"_s, QString(controlPath).replace(u'%', "%%"_L1), u"-oControlPersist=no"_s,
                        u"-oClearAllForwardings=yes"_s, u"-oLogLevel=INFO"_s};
    if (!settings.hasOwnWay) // It would run on while a jump host asks for a code.
        options.append(u"-oConnectTimeout=%1"_s.arg(timeout.count()));
    if (!settings.keepsAlive)
        options += {u"-oServerAliveInterval=10"_s, u"-oServerAliveCountMax=3"_s};
    if (settings.forks) // An ssh that does not know this option would refuse it.
        options.append(u"-oForkAfterAuthentication=no"_s);
    return options;
}

bool saysHostKeyHasChanged(const QByteArray &complaints)
{
    return complaints.contains("REMOTE HOST IDENTIFICATION HAS CHANGED")
        || complaints.contains("REVOKED HOST KEY DETECTED");
}

Error loginError(const Hop &hop, const Settings &settings, const QByteArray &complaints, const QString &quotation)
{
    using Kind = Error::Kind;
    const QString bastion = hop.server.address.text();
    if (saysHostKeyHasChanged(complaints)) {
        const QString place = lastOf(complaints, uR"(Offending \S+ key in (.*))"_s);
        return {
            Kind::Certificate,
            Tr::tr(
                "The host key of the bastion %1, or of a jump host before it, has changed or is revoked. Someone may "
                "be intercepting the connection, so Podhatch has stopped it.")
                .arg(bastion),
            Tr::tr("Ask the administrator whether the key was replaced. Only then remove the old one from %1.")
                .arg(place.isEmpty() ? u"known_hosts"_s : place)};
    }
    const QString host = hostAtFault(hop, settings, complaints);
    if (complaints.contains("Host key verification failed"))
        return {Kind::Login,
                Tr::tr("The host key of the bastion %1 is not known, and has not been accepted.").arg(bastion),
                Tr::tr("Connect once in the window or in a terminal, and compare the key's fingerprint.")};
    if (const QString methods = lastOf(complaints, uR"(Permission denied \(([\w,@.-]+)\))"_s); !methods.isEmpty())
        return {Kind::Login, Tr::tr("The %1 refused the login. It takes: %2.").arg(host, methods),
                Tr::tr("Check the user, the key and your SSH agent. Podhatch does not try again until you say so.")};
    if (complaints.contains("Too many authentication failures"))
        return {Kind::Login, Tr::tr("The bastion %1 refused the login after too many tries.").arg(bastion),
                Tr::tr("If your SSH agent holds many keys, name one with IdentityFile and IdentitiesOnly.")};
    QString reason = lastOf(complaints, uR"(ssh: connect to host \S+ port \d+: (.*))"_s).toLower();
    if (complaints.contains("Could not resolve hostname"))
        reason = Tr::tr("its name was not found in DNS");
    else if (complaints.contains("timed out during banner exchange"))
        reason = Tr::tr("no SSH server has answered in time");
    if (!reason.isEmpty())
        return {Kind::ProxyUnreachable, Tr::tr("Cannot reach the %1: %2.").arg(host, reason),
                Tr::tr("Check its host and port, and that you are on its network or VPN.")};
    return quoting(Kind::ProxyUnreachable, Tr::tr("ssh ended before it had logged in to the bastion %1.").arg(bastion),
                   quotation);
}

Error tunnelError(const Route &route, const Endpoint &next, bool isNextAHop, const QByteArray &complaints)
{
    const QString bastion = route.lastHop().server.address.text();
    const QString reason = lastOf(complaints, uR"(channel \d+: open failed: (.*))"_s);
    const QString cause = reason.section(": "_L1, -1);
    Error error(isNextAHop ? Error::Kind::ProxyUnreachable : Error::Kind::Unreachable,
                Tr::tr("The bastion %1 answered, but it cannot reach %2 (%3).")
                    .arg(bastion, next.text(), cause.isEmpty() ? Tr::tr("it gave no reason") : cause),
                Tr::tr("Check that address, as the bastion knows it."));
    if (reason.startsWith("administratively prohibited"_L1))
        error = {Error::Kind::ProxyRefused, Tr::tr("The bastion %1 forbids a tunnel to %2.").arg(bastion, next.text()),
                 Tr::tr("Ask its administrator about AllowTcpForwarding and PermitOpen.")};
    error.failedStop = route.hops.size() - (error.kind == Error::Kind::ProxyRefused ? 1 : 0);
    return error;
}

} // namespace Podhatch::Ssh
