#pragma once

#include "core/route/proxyserver.h"

#include <QProcessEnvironment>
#include <QSslCertificate>

namespace Podhatch {

// One stop on a route, as data. The scheme of its server names the HopKind that knows how to pass it.
struct Hop
{
    // Unset if no kind of hop has that scheme. It is defined beside the list of kinds, in hopkinds.cpp.
    static std::optional<quint16> defaultPort(const QString &scheme);

    QString summary() const;            // "Office (proxy.test:3128) as alice"
    QString confirmationAdvice() const; // For one that is unconfirmed.

    bool operator==(const Hop &) const = default;

    ProxyServer server;
    QString profileName = {};
    bool isUnconfirmed = false;              // The network named it, as by WPAD, so it gets no login of any kind.
    QList<QSslCertificate> authorities = {}; // Trusted for the hop's own certificate, besides the system's.
    bool isUnverified = false;
    QList<QSslCertificate> inspectionAuthorities = {}; // Trusted for the cluster, as this hop inspects TLS.
    QString profileId = {};

    // For a hop that runs a program.
    QString command = {};
    QString sshConfigFile = {};
    QProcessEnvironment environment = {};
};

} // namespace Podhatch
