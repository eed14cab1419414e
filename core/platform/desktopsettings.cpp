#include "core/platform/desktopsettings.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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
        settings.scriptUrl =
            type == 2 ? values.value(u"Proxy Config Script"_s) : DesktopSettings::discoveredScript.toString();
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
        settings.scriptUrl = url.isEmpty() ? DesktopSettings::discoveredScript.toString() : url;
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

} // namespace

DesktopSettings DesktopSettings::read(const QString &scheme, const QProcessEnvironment &environment)
{
    const bool isKde = environment.value(u"XDG_CURRENT_DESKTOP"_s).contains("KDE"_L1);
    return isKde ? kdeSettings(scheme, environment) : gnomeSettings(scheme, environment);
}

} // namespace Podhatch
