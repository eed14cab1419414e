#pragma once

#include "core/base/result.h"

#include <optional>

class QUrl;

namespace Podhatch {

struct Endpoint
{
    QString host;     // An IPv6 address has no brackets.
    quint16 port = 0; // 0 if a hop finds it by itself.

    static Endpoint of(const QUrl &url);
    QString text() const;
    bool operator==(const Endpoint &) const = default;
};

// A proxy, or another kind of hop, and the login to use with it.
struct ProxyServer
{
    // The environment, a kubeconfig or a PAC script can name only the proxies that other programs know too. Any other
    // kind of hop may run a program, so only the user's own profile can name it.
    enum class Schemes { Standard, OfAnyHop };
    enum class Auth {
        Basic, // Sent with the first request.
        Auto,  // The strongest scheme that the proxy offers, once it has asked.
    };

    static constexpr QStringView sshScheme = u"ssh";
    static constexpr QStringView commandScheme = u"command"; // Its host is the program's name.

    // Reads [SCHEME://][USER[:PASSWORD]@]HOST[:PORT]. The login is percent-decoded once and may also
    // hold raw @ : / # characters. An error never quotes `url`.
    static Result<ProxyServer> fromUrl(const QString &url, Schemes allowed = Schemes::Standard);

    QString url() const;          // Without the login.
    QString urlWithLogin() const; // A secret.
    bool hasLogin() const { return !user.isEmpty(); }
    bool isBastion() const { return scheme == sshScheme; }
    bool isCommand() const { return scheme == commandScheme; }
    bool isProxy() const { return !isBastion() && !isCommand(); }

    bool operator==(const ProxyServer &) const = default;

    QString scheme = QStringLiteral("http"); // Names its HopKind.
    Endpoint address;
    QString user;
    std::optional<QString> password; // Unset while nobody has given it.
    Auth auth = Auth::Basic;
};

bool isValidHost(const QString &host);

} // namespace Podhatch
