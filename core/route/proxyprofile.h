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

    // `url` is a proxy's URL, "system", "direct" or "command".
    static Result<ProxyProfile> fromUrl(const QString &name, const QString &url);
    // From HTTPS_PROXY, HTTP_PROXY, NO_PROXY, or Ansible's K8S_AUTH_PROXY variables.
    static Result<ProxyProfile> fromEnvironment(const QProcessEnvironment &environment);
    static Result<ProxyProfile> fromJson(const QJsonObject &json);

    QJsonObject toJson() const; // Holds neither the password nor the id.
    QString url() const;
    Result<Done> validate() const;
    void setCommand(const QString &text);
    // The profiles that lead to this one, from this computer on. It fails on a loop, and on one that is not among
    // `all`.
    Result<QList<ProxyProfile>> profilesBefore(const QList<ProxyProfile> &all) const;
    bool canBeTried() const { return mode != Mode::Direct && !server.isCommand(); } // For whether it answers.
    // An SSH configuration can name commands too.
    bool runsOwnChoice() const { return mode == Mode::Manual && (server.isCommand() || !sshConfigFile.isEmpty()); }
    // A stored password is never tried on another proxy or another account.
    bool mayKeepPasswordOf(const ProxyProfile &old) const
    {
        return mode == old.mode && server.user == old.server.user
            && (mode != Mode::Manual || server.address.host == old.server.address.host);
    }
    bool needsPassword() const { return mode != Mode::Direct && server.hasLogin() && server.isProxy(); }

    bool operator==(const ProxyProfile &) const = default;

    QString id; // Survives renaming; it names the password in the keychain.
    QString name;
    Mode mode = Mode::Manual;
    ProxyServer server;
    QString bypass;
    QString proxyCaFile;      // Verifies an https proxy itself.
    QString inspectionCaFile; // Also trusted for the cluster, when the proxy inspects TLS.
    bool sharePasswordWithPlugins = false;
    QString via;     // The id of the profile that leads to this one.
    QString command; // See TunnelCommand.
    QString sshConfigFile;
    bool awaitsApproval = false;  // It was imported, and runs nothing until the user has agreed.
    QStringList confirmedProxies; // Only a RoutePolicy has these: the discovered proxies that may have the login.
};

// The first of `names` that is set and not empty, or an empty string.
QString firstSetVariable(const QProcessEnvironment &environment, const QStringList &names);

} // namespace Podhatch
