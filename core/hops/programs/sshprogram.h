#pragma once

#include "core/route/route.h"
#include "core/route/sshsettings.h"

// How the system's ssh is called, and what its words mean.
namespace Podhatch::Ssh {

// For a master that only holds the login: it has no session, and none of the user's forwards.
QStringList masterOptions(const Settings &settings, const QString &controlPath, std::chrono::seconds timeout);

bool saysHostKeyHasChanged(const QByteArray &complaints);
// Why a login has failed. `quotation` is the printable end of `complaints`.
Error loginError(const Hop &hop, const Settings &settings, const QByteArray &complaints, const QString &quotation);
// Why the bastion at the end of `route` has opened no tunnel.
Error tunnelError(const Route &route, const Endpoint &next, bool isNextAHop, const QByteArray &complaints);

} // namespace Podhatch::Ssh
