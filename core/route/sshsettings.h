#pragma once

#include "core/base/job.h"
#include "core/route/hop.h"

namespace Podhatch::Ssh {

// What the user's SSH configuration makes of a hop.
struct Settings
{
    Endpoint address;
    QString user;
    bool hasOwnWay = false; // By ProxyJump or ProxyCommand.
    bool keepsAlive = false;
    bool forks = false;
};

QStringList command(const Hop &hop, const QStringList &options);
// Asks `ssh -G`, which makes no connection. On the I/O thread.
Job<Settings> *settingsOf(const Hop &hop, QObject *owner);
Error quoting(Error::Kind kind, const QString &message, const QString &wordsOfSsh);

} // namespace Podhatch::Ssh
