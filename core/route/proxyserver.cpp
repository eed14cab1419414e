#include "core/route/proxyserver.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/route/hop.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QUrl>

#include <cctype>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A % that starts no escape stands for itself.
QString percentDecoded(const QString &text)
{
    const QByteArray bytes = text.toUtf8();
    const auto isHex = [&bytes](qsizetype at) { return at < bytes.size() && std::isxdigit(uchar(bytes[at])); };
    QByteArray decoded;
    for (qsizetype i = 0; i < bytes.size(); ++i) {
        if (bytes[i] == '%' && isHex(i + 1) && isHex(i + 2)) {
            decoded += QByteArray::fromHex(bytes.sliced(i + 1, 2));
            i += 2;
        } else {
            decoded += bytes[i];
        }
    }
    return QString::fromUtf8(decoded);
}

} // namespace

Endpoint Endpoint::of(const QUrl &url)
{
    return {url.host(QUrl::FullyEncoded), quint16(url.port(url.scheme() == "https"_L1 ? 443 : 80))};
}

QString Endpoint::text() const
{
    if (port == 0)
        return host.contains(u':') ? u'[' + host + u']' : host;
    return hostAndPort(host, port);
}

bool isValidHost(const QString &host)
{
    static const QRegularExpression name(uR"(\A[\w.\-]{1,253}\z)"_s, QRegularExpression::UseUnicodePropertiesOption);
    return name.match(host).hasMatch() || QHostAddress(host).protocol() == QAbstractSocket::IPv6Protocol;
}

Result<ProxyServer> ProxyServer::fromUrl(const QString &url, Schemes allowed)
{
    static const QRegularExpression parts(
        uR"(\A(?:(?<scheme>[a-zA-Z][a-zA-Z0-9+.\-]*)://)?(?:(?<login>.*)@)?(?<host>\[[^\]]*\]|[^:/?#]*)(?::(?<port>[^/?#]*))?(?:[/?#].*)?\z)"_s,
        QRegularExpression::DotMatchesEverythingOption);
    if (url.size() > 4096)
        return Error(Error::Kind::Invalid, Tr::tr("The proxy address is longer than the limit of 4096 characters."));
    const QRegularExpressionMatch match = parts.match(url.trimmed());

    ProxyServer proxy;
    if (const QString scheme = match.captured(u"scheme").toLower(); !scheme.isEmpty())
        proxy.scheme = scheme == "socks5h"_L1 ? u"socks5"_s : scheme;
    const bool isStandard = QStringList{u"http"_s, u"https"_s, u"socks5"_s}.contains(proxy.scheme);
    const std::optional<quint16> usualPort = Hop::defaultPort(proxy.scheme);
    if (!usualPort || (!isStandard && allowed == Schemes::Standard))
        return Error(Error::Kind::Invalid,
                     allowed == Schemes::Standard
                         ? Tr::tr("The proxy address must start with http://, https:// or socks5://.")
                         : Tr::tr("The address must start with http://, https://, socks5:// or ssh://."));

    // The patterns in ssh's configuration tell upper case from lower.
    const QString host = match.captured(u"host").remove(u'[').remove(u']');
    proxy.address = {proxy.isProxy() ? host.toLower() : host, *usualPort};
    if (!isValidHost(proxy.address.host))
        return Error(Error::Kind::Invalid, Tr::tr("The proxy address has no valid host name."));
    const QString port = match.captured(u"port");
    if (!port.isEmpty())
        proxy.address.port = port.toUShort();
    if (!port.isEmpty() && proxy.address.port == 0)
        return Error(Error::Kind::Invalid, Tr::tr("The proxy's port must be a number from 1 to 65535."));

    const QString login = match.captured(u"login");
    proxy.user = percentDecoded(login.section(u':', 0, 0));
    if (proxy.hasLogin() && login.contains(u':'))
        proxy.password = percentDecoded(login.section(u':', 1));
    return proxy;
}

QString ProxyServer::url() const
{
    return scheme + "://"_L1 + address.text();
}

QString ProxyServer::urlWithLogin() const
{
    if (!hasLogin())
        return url();
    const QByteArray login =
        QUrl::toPercentEncoding(user) + ':' + QUrl::toPercentEncoding(password.value_or(QString()));
    return scheme + "://"_L1 + QLatin1String(login) + u'@' + address.text();
}

} // namespace Podhatch
