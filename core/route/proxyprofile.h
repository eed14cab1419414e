#pragma once

#include "core/route/proxyserver.h"

#include <QJsonObject>
#include <QProcessEnvironment>

namespace Podhatch {

// A named way to reach clusters.
struct ProxyProfile
{
    enum class Mode {
        Manual, // Through `server`.
        System, // Through the proxy that the desktop names, with the login in `server`.
        Direct,
    };

    static constexpr QStringView directId = u"direct"; // The built-in profile that uses no proxy.

    // `url` is a proxy's URL, "system" or "direct".
    static Result<ProxyProfile> fromUrl(const QString &name, const QString &url);
    // From HTTPS_PROXY, HTTP_PROXY, NO_PROXY, or Ansible's K8S_AUTH_PROXY variables.
    static Result<ProxyProfile> fromEnvironment(const QProcessEnvironment &environment);
    static Result<ProxyProfile> fromJson(const QJsonObject &json);

    QJsonObject toJson() const; // Holds neither the password nor the id.
    QString url() const;
    Result<Done> validate() const;
    // A stored password is never tried on another proxy or another account.
    bool mayKeepPasswordOf(const ProxyProfile &old) const
    {
        return mode == old.mode && server.user == old.server.user
            && (mode != Mode::Manual || server.address.host == old.server.address.host);
    }
    bool needsPassword() const { return mode != Mode::Direct && server.hasLogin(); }

    bool operator==(const ProxyProfile &) const = default;

    QString id; // Survives renaming; it names the password in the keychain.
    QString name;
    Mode mode = Mode::Manual;
    ProxyServer server;
    QString bypass;
    QString proxyCaFile;      // Verifies an https proxy itself.
    QString inspectionCaFile; // Also trusted for the cluster, when the proxy inspects TLS.
    bool sharePasswordWithPlugins = false;
};

// The first of `names` that is set and not empty, or an empty string.
QString firstSetVariable(const QProcessEnvironment &environment, const QStringList &names);

} // namespace Podhatch
