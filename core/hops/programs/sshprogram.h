#pragma once

#include "core/base/job.h"
#include "core/route/route.h"

// How the system's ssh is called, and what its words mean.
namespace Podhatch::Ssh {

// What the user's configuration makes of a hop.
struct Settings
{
    Endpoint address;
    QString user;
    bool hasOwnWay = false; // By ProxyJump or ProxyCommand.
    bool keepsAlive = false;
    bool forks = false;
};

QStringList command(const Hop &hop, const QStringList &options);
// For a master that only holds the login: it has no session, and none of the user's forwards.
QStringList masterOptions(const Settings &settings, const QString &controlPath);

// Asks `ssh -G`, which makes no connection. On the I/O thread.
Job<Settings> *settingsOf(const Hop &hop, QObject *owner);

bool saysHostKeyHasChanged(const QByteArray &complaints);
// Why a login has failed. `quotation` is the printable end of `complaints`.
Error loginError(const Hop &hop, const QByteArray &complaints, const QString &quotation);
// Why the bastion at the end of `route` has opened no tunnel.
Error tunnelError(const Route &route, const Endpoint &next, bool isNextAHop, const QByteArray &complaints);

} // namespace Podhatch::Ssh
