#include "tests/support/bastion.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

Bastion::Bastion(Sandbox &sandbox, const QByteArray &settings)
    : config(sandbox.path(u"ssh/config"_s))
    , m_logStart(contentOf(path(u"logs/sshd.log"_s)).size())
{
    const QString key = sandbox.write(u"ssh/key"_s, contentOf(path(u"ssh/key"_s)));
    QFile::setPermissions(key, QFile::ReadOwner | QFile::WriteOwner);
    const QString known = sandbox.write(u"ssh/known"_s, "[127.0.0.1]:2222 " + contentOf(path(u"ssh/host.pub"_s)));
    sandbox.write(u"ssh/config"_s, settings
                                       + "\nHost Gate\n  HostName 127.0.0.1\n  Port 2222\nHost *\n  User ops\n  "
                                         "IdentitiesOnly yes\n  IdentityAgent none\n"
                                         "  KexAlgorithms curve25519-sha256\n  IdentityFile "
                                       + key.toUtf8() + "\n  UserKnownHostsFile " + known.toUtf8() + '\n');
    sandbox.environment.remove(u"SSH_ASKPASS"_s);
    useKubeConfig(sandbox, u"server: 'https://private.lab.test:6443', certificate-authority: LAB/ca.crt"_s,
                  u"token: admin-token"_s);
}

ProxyProfile Bastion::profile(const QString &url) const
{
    ProxyProfile made = *ProxyProfile::fromUrl(u"Bastion"_s, url);
    made.sshConfigFile = config;
    return made;
}

QString Bastion::assign(Workspace &workspace, const QString &via, const QString &url) const
{
    return assignProxy(workspace, u"test"_s, url, [&](ProxyProfile &made) {
        made = profile(url);
        made.via = via;
    });
}

QString Bastion::tunnelCommand() const
{
    return u"ssh -F '%1' -W "_s.arg(config) + "%h:%p Gate"_L1;
}

int Bastion::logins() const
{
    return int(contentOf(path(u"logs/sshd.log"_s)).sliced(m_logStart).count("Accepted "));
}

QList<int> Bastion::clients() const
{
    return processesWith(config);
}

QString assignCommand(Workspace &workspace, const QString &context, const QString &command)
{
    return assignProxy(workspace, context, u"command"_s, [&command](ProxyProfile &made) { made.setCommand(command); });
}

QList<int> processesWith(const QString &argument)
{
    QList<int> found;
    for (const QString &name : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs)) {
        if (contentOf(u"/proc/%1/cmdline"_s.arg(name)).contains(argument.toUtf8()))
            found.append(name.toInt());
    }
    return found;
}

} // namespace Podhatch::Lab
