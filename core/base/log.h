#pragma once

#include "core/base/error.h"

#include <QLoggingCategory>
#include <QStringList>

// The log, which -v prints and the support report holds. Include this only from .cpp files.
//
//     qCInfo(Log::dial) << "Connected to" << address << "in" << clock.elapsed() << "ms";
//
// qCInfo is for steps and decisions, and qCDebug for what comes with every request. Nothing is logged for each byte or
// file. Users send the log to strangers, so it must never be given a secret: no header, body, query or login of a URL,
// no command line, environment or output of a program, and of an error only what Log::brief() gives.
namespace Podhatch::Log {

Q_DECLARE_LOGGING_CATEGORY(config)   // Kubeconfigs and settings.
Q_DECLARE_LOGGING_CATEGORY(route)    // Which route was chosen, and why.
Q_DECLARE_LOGGING_CATEGORY(dial)     // The hops of a connection, and logins at proxies.
Q_DECLARE_LOGGING_CATEGORY(tls)      // Peers and protocols.
Q_DECLARE_LOGGING_CATEGORY(auth)     // Login plugins and OIDC.
Q_DECLARE_LOGGING_CATEGORY(http)     // Requests and upgrades.
Q_DECLARE_LOGGING_CATEGORY(watch)    // Lists that are kept up to date.
Q_DECLARE_LOGGING_CATEGORY(exec)     // Programs in containers.
Q_DECLARE_LOGGING_CATEGORY(transfer) // Copies and syncs.
Q_DECLARE_LOGGING_CATEGORY(guard)    // Changes that were refused.

// The levels of -v. As with kubectl, requests show from 6 on.
constexpr int stepsLevel = 1;
constexpr int requestsLevel = 6;

constexpr int keptLines = 2000;
constexpr int longestLine = 1000; // Characters.

// Keeps the recent lines from here on, and prints those that `verbosity` asks for on stderr. Qt's own messages go on
// to the message handler that was installed before.
void start(int verbosity);

// Oldest first.
QStringList recentLines();

// What the log may hold of an error, and of a request's target.
QString brief(const Error &error);
QByteArray pathOf(const QByteArray &target);

} // namespace Podhatch::Log
