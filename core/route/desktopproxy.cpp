#include "core/route/desktopproxy.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/platform/desktopsettings.h"
#include "core/route/bypasslist.h"

#include <QNetworkProxyFactory>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int maximumRedirects = 20;

bool isWebAddress(const QUrl &url)
{
    return (url.scheme() == "http"_L1 || url.scheme() == "https"_L1) && !url.host().isEmpty();
}

// `trail` starts with the script's address, and gains each that it is redirected to.
Result<QByteArray> fetchScript(QList<QUrl> &trail, std::chrono::seconds timeout, DesktopProxy::Fetch fetch)
{
    if (trail.first().isLocalFile()) {
        const Result<TextFile> file = TextFile::read(trail.first().toLocalFile());
        return file ? Result(file->utf8()) : file.error();
    }
    while (trail.size() <= maximumRedirects + 1) {
        if (!isWebAddress(trail.last()))
            return Error(Error::Kind::Invalid, Tr::tr("It leads to an address that is neither http:// nor https://."));
        const Result<DesktopProxy::Page> response = fetch(trail.last(), timeout);
        if (!response)
            return response.error();
        if (response->status / 100 == 2)
            return TextFile::decode(response->body.left(PacScript::maximumSize * 4 + 8)).utf8();
        if (response->location.isEmpty())
            return Error(Error::Kind::Invalid, Tr::tr("Its server answered with HTTP %1.").arg(response->status));
        trail.append(response->location);
    }
    return Error(Error::Kind::Invalid,
                 Tr::tr("It is redirected more than the limit of %1 times.").arg(maximumRedirects));
}

// Anyone on a network can answer to the name "wpad", or replace a script that has left the protection of TLS.
bool isUpToTheNetwork(const QList<QUrl> &trail)
{
    return std::ranges::any_of(trail, [&trail](const QUrl &url) {
        return url.scheme() == "http"_L1
            && (url.host().section(u'.', 0, 0) == "wpad"_L1 || trail.first().scheme() == "https"_L1);
    });
}

Result<DesktopProxy> fromScript(const QString &address, const QUrl &target, std::chrono::seconds timeout,
                                DesktopProxy::Fetch fetch)
{
    const QString origin = Tr::tr("The PAC script %1").arg(printable(redacted(address)));
    QList<QUrl> trail{address.startsWith(u'/') ? QUrl::fromLocalFile(address) : QUrl(address)};
    const Result<QByteArray> script = fetchScript(trail, timeout, fetch);
    // Looking for a script by that name is only a guess that there is one, until a redirect says so.
    if (!script && address == DesktopSettings::discoveredScript && trail.size() == 1)
        return DesktopProxy{{std::nullopt}, Tr::tr("The search for a PAC script (WPAD)")};
    const Result<PacScript::Choices> proxy = script ? PacScript::choicesFor(*script, target, timeout) : script.error();
    if (proxy)
        return DesktopProxy{*proxy, origin, isUpToTheNetwork(trail)};
    return Error(proxy.error().isTransient() ? Error::Kind::ProxyUnreachable : Error::Kind::Invalid,
                 Tr::tr("%1 cannot be used. %2").arg(origin, sentence(proxy.error().message)),
                 Tr::tr("Check the desktop's proxy settings, or choose another profile."));
}

DesktopProxy fromQt(const QUrl &target, const QProcessEnvironment &environment)
{
    const QNetworkProxy system = QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(target)).value(0);
    DesktopProxy found{{std::nullopt}, Tr::tr("The system's settings")};
    if (system.type() == QNetworkProxy::HttpProxy || system.type() == QNetworkProxy::Socks5Proxy) {
        found.choices.first() = ProxyServer{system.type() == QNetworkProxy::Socks5Proxy ? u"socks5"_s : u"http"_s,
                                            {system.hostName(), system.port()},
                                            system.user(),
                                            system.password()};
        // Qt does not say whether it used WPAD, so only a proxy that a variable names is known to be the user's.
        found.isDiscovered = std::ranges::none_of(environment.keys(), [&](const QString &name) {
            if (!name.endsWith("_proxy"_L1, Qt::CaseInsensitive))
                return false;
            const Result<ProxyServer> named = ProxyServer::fromUrl(environment.value(name));
            return named && named->address.host == found.choices.first()->address.host;
        });
    }
    return found;
}

} // namespace

Result<DesktopProxy> DesktopProxy::find(const QUrl &target, const QProcessEnvironment &environment,
                                        std::chrono::seconds timeout, Fetch fetch)
{
    const DesktopSettings settings = DesktopSettings::read(target.scheme(), environment);
    if (!settings.scriptUrl.isEmpty())
        return fromScript(settings.scriptUrl, target, timeout, fetch);
    if (settings.proxyUrl.isEmpty())
        return fromQt(target, environment);
    if (BypassList(settings.bypass).match(Endpoint::of(target)).isEmpty() == settings.isBypassReversed)
        return DesktopProxy{{std::nullopt}, settings.origin};
    const Result<ProxyServer> proxy = ProxyServer::fromUrl(settings.proxyUrl);
    if (!proxy)
        return Error(Error::Kind::Invalid, settings.origin + ": "_L1 + proxy.error().message);
    return DesktopProxy{{*proxy}, settings.origin};
}

} // namespace Podhatch
