#include "core/route/desktopproxy.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/route/bypasslist.h"
#include "core/route/pacscript.h"
#include "core/threads/threads.h"
#include "core/transport/httpreply.h"

#include <QNetworkProxyFactory>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct DesktopSettings
{
    QString origin;
    QString scriptUrl = {};
    QString proxyUrl = {};
    QString bypass = {};
    bool isBypassReversed = false; // Only the hosts listed use the proxy.
};

constexpr QStringView discoveredScript = u"http://wpad/wpad.dat";
constexpr int maximumRedirects = 20;

// Each match's first capture names its second.
QHash<QString, QString> valuesIn(const QString &text, const QString &pattern)
{
    QHash<QString, QString> values;
    for (const auto &match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        values.insert(match.captured(1), match.captured(2).trimmed());
    return values;
}

DesktopSettings kdeSettings(const QString &scheme, const QProcessEnvironment &environment)
{
    const QString folder = environment.value(u"XDG_CONFIG_HOME"_s, environment.value(u"HOME"_s) + "/.config"_L1);
    const Result<TextFile> file = TextFile::read(folder + "/kioslaverc"_L1);
    const QHash<QString, QString> values = valuesIn(file ? file->text : QString(), uR"(^([\w ]+)(?:\[.*\])?=(.*)$)"_s);
    const int type = values.value(u"ProxyType"_s).toInt();
    DesktopSettings settings{Tr::tr("KDE's settings")};
    if (type == 1) {
        // "http://host port"
        const QString proxy = values.value(scheme + "Proxy"_L1);
        const QString socks = values.value(u"socksProxy"_s).section("://"_L1, -1);
        settings.proxyUrl =
            QString(proxy.isEmpty() && !socks.isEmpty() ? "socks5://"_L1 + socks : proxy).replace(u' ', u':');
        settings.bypass = values.value(u"NoProxyFor"_s);
        settings.isBypassReversed = values.value(u"ReversedException"_s) == "true"_L1;
    } else if (type == 2 || type == 3) {
        settings.scriptUrl = type == 2 ? values.value(u"Proxy Config Script"_s) : discoveredScript.toString();
    }
    return settings;
}

DesktopSettings gnomeSettings(const QString &scheme, const QProcessEnvironment &environment)
{
    QProcessEnvironment harmless = environment;
    harmless.remove(u"PODHATCH_PROXY_PASSWORD"_s);
    QProcess tool;
    tool.setProcessEnvironment(harmless);
    tool.start(u"gsettings"_s, {u"list-recursively"_s, u"org.gnome.system.proxy"_s});
    tool.waitForFinished(5000);
    const QHash<QString, QString> values =
        valuesIn(QString::fromUtf8(tool.readAllStandardOutput()).remove(u'\''),
                 uR"(^org\.gnome\.system\.proxy[. ]((?:\w+ )??[a-z\-]+) (?!(?:host|port) )(?:@as )?\[?(.*?)\]?$)"_s);
    DesktopSettings settings{Tr::tr("GNOME's settings")};
    if (values.value(u"mode"_s) == "auto"_L1) {
        const QString url = values.value(u"autoconfig-url"_s);
        settings.scriptUrl = url.isEmpty() ? discoveredScript.toString() : url;
    } else if (values.value(u"mode"_s) == "manual"_L1) {
        settings.bypass = values.value(u"ignore-hosts"_s);
        for (const QString &kind : {u"socks"_s, u"http"_s, scheme}) { // The last that is set counts.
            const QString host = values.value(kind + " host"_L1);
            if (const int port = values.value(kind + " port"_L1).toInt(); !host.isEmpty() && port > 0)
                settings.proxyUrl = (kind == "socks"_L1 ? "socks5://"_L1 : "http://"_L1) + hostAndPort(host, port);
        }
    }
    return settings;
}

bool isWebAddress(const QUrl &url)
{
    return (url.scheme() == "http"_L1 || url.scheme() == "https"_L1) && !url.host().isEmpty();
}

Result<HttpResponse> fetchDirectly(const QUrl &url, std::chrono::seconds timeout)
{
    Transport::Options options{url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)};
    options.route.timeout = timeout;
    const HttpRequest request{.target =
                                  url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment),
                              .returnsRedirects = true};
    return Worker().await(runOnIoThread<HttpResponse>(
        nullptr, [options, request](QObject *scope) { return Transport::create(options)->send(request, scope); }));
}

// `trail` starts with the script's address, and gains each that it is redirected to.
Result<QByteArray> fetchScript(QList<QUrl> &trail, std::chrono::seconds timeout)
{
    if (trail.first().isLocalFile()) {
        const Result<TextFile> file = TextFile::read(trail.first().toLocalFile());
        return file ? Result(file->utf8()) : file.error();
    }
    while (trail.size() <= maximumRedirects + 1) {
        if (!isWebAddress(trail.last()))
            return Error(Error::Kind::Invalid, Tr::tr("It leads to an address that is neither http:// nor https://."));
        const Result<HttpResponse> response = fetchDirectly(trail.last(), timeout);
        if (!response)
            return response.error();
        if (response->isSuccess())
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

Result<DesktopProxy> fromScript(const QString &address, const QUrl &target, std::chrono::seconds timeout)
{
    const QString origin = Tr::tr("The PAC script %1").arg(printable(redacted(address)));
    QList<QUrl> trail{address.startsWith(u'/') ? QUrl::fromLocalFile(address) : QUrl(address)};
    const Result<QByteArray> script = fetchScript(trail, timeout);
    // Looking for a script by that name is only a guess that there is one, until a redirect says so.
    if (!script && address == discoveredScript && trail.size() == 1)
        return DesktopProxy{{}, Tr::tr("The search for a PAC script (WPAD)")};
    const Result<std::optional<ProxyServer>> proxy =
        script ? PacScript::proxyFor(*script, target, timeout) : script.error();
    if (proxy)
        return DesktopProxy{*proxy, origin, isUpToTheNetwork(trail)};
    return Error(proxy.error().isTransient() ? Error::Kind::ProxyUnreachable : Error::Kind::Invalid,
                 Tr::tr("%1 cannot be used. %2").arg(origin, sentence(proxy.error().message)),
                 Tr::tr("Check the desktop's proxy settings, or choose another profile."));
}

DesktopProxy fromQt(const QUrl &target, const QProcessEnvironment &environment)
{
    const QNetworkProxy system = QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(target)).value(0);
    DesktopProxy found{{}, Tr::tr("The system's settings")};
    if (system.type() == QNetworkProxy::HttpProxy || system.type() == QNetworkProxy::Socks5Proxy) {
        found.proxy = ProxyServer{system.type() == QNetworkProxy::Socks5Proxy ? ProxyServer::Type::Socks5
                                                                              : ProxyServer::Type::Http,
                                  {system.hostName(), system.port()},
                                  system.user(),
                                  system.password()};
        // Qt does not say whether it used WPAD, so only a proxy that a variable names is known to be the user's.
        found.isDiscovered = std::ranges::none_of(environment.keys(), [&](const QString &name) {
            if (!name.endsWith("_proxy"_L1, Qt::CaseInsensitive))
                return false;
            const Result<ProxyServer> named = ProxyServer::fromUrl(environment.value(name));
            return named && named->address.host == found.proxy->address.host;
        });
    }
    return found;
}

} // namespace

Result<DesktopProxy> DesktopProxy::find(const QUrl &target, const QProcessEnvironment &environment,
                                        std::chrono::seconds timeout)
{
    const bool isKde = environment.value(u"XDG_CURRENT_DESKTOP"_s).contains("KDE"_L1);
    const DesktopSettings settings = (isKde ? kdeSettings : gnomeSettings)(target.scheme(), environment);
    if (!settings.scriptUrl.isEmpty())
        return fromScript(settings.scriptUrl, target, timeout);
    if (settings.proxyUrl.isEmpty())
        return fromQt(target, environment);
    if (BypassList(settings.bypass).match(Endpoint::of(target)).isEmpty() == settings.isBypassReversed)
        return DesktopProxy{{}, settings.origin};
    const Result<ProxyServer> proxy = ProxyServer::fromUrl(settings.proxyUrl);
    if (!proxy)
        return Error(Error::Kind::Invalid, settings.origin + ": "_L1 + proxy.error().message);
    return DesktopProxy{*proxy, settings.origin};
}

} // namespace Podhatch
