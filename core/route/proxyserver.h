#pragma once

#include "core/base/result.h"

#include <optional>

class QUrl;

namespace Podhatch {

struct Endpoint
{
    QString host; // An IPv6 address has no brackets.
    quint16 port = 0;

    static Endpoint of(const QUrl &url);
    QString text() const;
    bool operator==(const Endpoint &) const = default;
};

// A proxy and the login to use with it.
struct ProxyServer
{
    enum class Type { Http, Https, Socks5 };
    enum class Auth {
        Basic, // Sent with the first request.
        Auto,  // The strongest scheme that the proxy offers, once it has asked.
    };

    // Reads [SCHEME://][USER[:PASSWORD]@]HOST[:PORT]. The login is percent-decoded once and may also
    // hold raw @ : / # characters. An error never quotes `url`.
    static Result<ProxyServer> fromUrl(const QString &url);
    static quint16 defaultPort(Type type);

    QString url() const;          // Without the login.
    QString urlWithLogin() const; // A secret.
    bool hasLogin() const { return !user.isEmpty(); }

    bool operator==(const ProxyServer &) const = default;

    Type type = Type::Http;
    Endpoint address;
    QString user;
    std::optional<QString> password; // Unset while nobody has given it.
    Auth auth = Auth::Basic;
};

bool isValidHost(const QString &host);

} // namespace Podhatch
