#include "core/route/sshsettings.h"

#include "core/base/tr.h"
#include "core/platform/process/tetheredprogram.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch::Ssh {

static Settings settingsIn(const QByteArray &listing)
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

Error quoting(Error::Kind kind, const QString &message, const QString &wordsOfSsh)
{
    Error error(kind, message);
    error.quotation = wordsOfSsh.isEmpty() ? QString() : Tr::tr("ssh said: %1").arg(wordsOfSsh);
    return error;
}

} // namespace Podhatch::Ssh
