#pragma once

#include "tests/support/lab.h"

namespace Podhatch::Lab {

// The lab's SSH bastion, as a sandbox's user knows it: by the name Gate in a configuration of its own, with the key
// and the host key in place. It makes the context "test" the sandbox's, whose server only the bastion can reach.
class Bastion
{
public:
    explicit Bastion(Sandbox &sandbox, const QByteArray &settings = {}); // Those come first in the configuration.

    ProxyProfile profile(const QString &url = QStringLiteral("ssh://Gate")) const;
    QString assign(Workspace &workspace, const QString &via = {},
                   const QString &url = QStringLiteral("ssh://Gate")) const;
    QString tunnelCommand() const; // ssh -W.

    int logins() const;         // Those that it has accepted since this object was made.
    QList<int> clients() const; // The processes that run with this configuration.

    const QString config;

private:
    const qsizetype m_logStart;
};

QString assignCommand(Workspace &workspace, const QString &context, const QString &command);
QList<int> processesWith(const QString &argument); // A part of one, to be exact.

} // namespace Podhatch::Lab
