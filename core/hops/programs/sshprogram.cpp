#include "core/hops/programs/sshprogram.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/process/tetheredprogram.h"

#include <QRegularExpression>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch::Ssh {

namespace {

Settings settingsIn(const QByteArray &listing)
{
    QHash<QString, QString> values;
    for (const QString &line : QString::fromUtf8(listing).split(u'\n'))
        values.insert(line.section(u' ', 0, 0), line.section(u' ', 1));
    const auto isSet = [&values](const QString &name) { return values.value(name, u"none"_s) != "none"_L1; };
    return {.address = {values.value(u"hostname"_s), values.value(u"port"_s).toUShort()},
            .user = values.value(u"user"_s),
            .hasOwnWay = isSet(u"proxyjump"_s) || isSet(u"proxycommand"_s),
            .keepsAlive = values.value(u"serveraliveinterval"_s).toInt() > 0,
            .forks = values.value(u"forkafterauthentication"_s) == "yes"_L1};
}

// The last match's first group, printable.
QString lastOf(const QByteArray &complaints, const QString &pattern)
{
    QString found;
    for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(QString::fromUtf8(complaints)))
        found = match.captured(1);
    return printable(found.trimmed().left(300));
}

Error quoting(Error::Kind kind, const QString &message, const QString &quotation)
{
    Error error(kind, message);
    error.quotation = quotation.isEmpty() ? QString() : Tr::tr("ssh said: %1").arg(quotation);
    return error;
}

} // namespace

QStringList command(const Hop &hop, const QStringList &options)
{
    QStringList words{u"ssh"_s};
    if (!hop.sshConfigFile.isEmpty())
        words += {u"-F"_s, hop.sshConfigFile};
    if (hop.server.hasLogin())
        words += {u"-l"_s, hop.server.user};
    if (hop.server.address.port != 0)
        words += {u"-p"_s, QString::number(hop.server.address.port)};
    return words + options + QStringList{u"--"_s, hop.server.address.host};
}

QStringList masterOptions(const Settings &settings, const QString &controlPath)
{
    QStringList options{u"-NTaxMS"_s, QString(controlPath).replace(u'%', "%%"_L1), u"-oControlPersist=no"_s,
                        u"-oClearAllForwardings=yes"_s, u"-oLogLevel=INFO"_s};
    if (!settings.keepsAlive)
        options += {u"-oServerAliveInterval=10"_s, u"-oServerAliveCountMax=3"_s};
    if (settings.forks) // An ssh that does not know this option would refuse it.
        options.append(u"-oForkAfterAuthentication=no"_s);
    return options;
}

Job<Settings> *settingsOf(const Hop &hop, QObject *owner)
{
    auto *job = new Job<Settings>(owner);
    auto *program = new TetheredProgram(command(hop, {u"-G"_s, u"-T"_s}), hop.environment, {}, job);
    const QString trouble = Tr::tr("ssh could not read its configuration for %1.").arg(hop.server.address.text());
    QObject::connect(program, &TetheredProgram::ended, job, [job, program, trouble](int status) {
        if (status == 0)
            job->finish(settingsIn(program->output()));
        else if (status == TetheredProgram::notFound)
            job->finish(Error(Error::Kind::Invalid,
                              Tr::tr("An SSH bastion needs the program ssh, which is not on the PATH."),
                              Tr::tr("On Debian, install the package openssh-client.")));
        else
            job->finish(quoting(Error::Kind::Invalid, trouble, program->lastComplaints()));
    });
    QTimer::singleShot(std::chrono::minutes(1), job, [job, trouble] {
        job->finish(Error(Error::Kind::Invalid, trouble, Tr::tr("A command of a \"Match exec\" line may hang.")));
    });
    return job;
}

bool saysHostKeyHasChanged(const QByteArray &complaints)
{
    return complaints.contains("REMOTE HOST IDENTIFICATION HAS CHANGED")
        || complaints.contains("REVOKED HOST KEY DETECTED");
}

Error loginError(const Hop &hop, const QByteArray &complaints, const QString &quotation)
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
    if (complaints.contains("Host key verification failed"))
        return {Kind::Login,
                Tr::tr("The host key of the bastion %1 is not known, and has not been accepted.").arg(bastion),
                Tr::tr("Connect once in the window or in a terminal, and compare the key's fingerprint.")};
    if (const QString methods = lastOf(complaints, uR"(Permission denied \(([\w,@.-]+)\))"_s); !methods.isEmpty())
        return {Kind::Login, Tr::tr("The bastion %1 refused the login. It takes: %2.").arg(bastion, methods),
                Tr::tr("Check the user, the key and your SSH agent. Podhatch does not try again until you say so.")};
    if (complaints.contains("Too many authentication failures"))
        return {Kind::Login, Tr::tr("The bastion %1 refused the login after too many tries.").arg(bastion),
                Tr::tr("If your SSH agent holds many keys, name one with IdentityFile and IdentitiesOnly.")};
    const QString reason = complaints.contains("Could not resolve hostname")
                             ? Tr::tr("its name was not found in DNS")
                             : lastOf(complaints, uR"(ssh: connect to host \S+ port \d+: (.*))"_s).toLower();
    if (!reason.isEmpty())
        return {Kind::ProxyUnreachable, Tr::tr("Cannot reach the bastion %1: %2.").arg(bastion, reason),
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
