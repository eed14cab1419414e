#include "core/route/pacscript.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/process/tetheredprogram.h"
#include "core/route/pacstatus.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkInterface>
#include <QProcess>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Those by which other computers can reach this one.
QJsonArray ownAddresses()
{
    QJsonArray addresses;
    for (const QHostAddress &address : QNetworkInterface::allAddresses()) {
        if (!address.isLoopback() && !address.isLinkLocal())
            addresses.append(address.toString());
    }
    return addresses;
}

// Microsoft's name for the function comes first, as in its specification. An answer of null means no proxy.
QByteArray callFor(const QUrl &target)
{
    // As browsers do, it gives the script no path, and no port that goes without saying.
    QUrl url = target.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    url.setPath(u"/"_s);
    if (url.port() == (url.scheme() == "https"_L1 ? 443 : 80))
        url.setPort(-1);
    const QJsonArray arguments{url.toString(QUrl::FullyEncoded), url.host(QUrl::FullyEncoded)};
    return "(answer => answer === null ? '' : String(answer))("
           "(typeof FindProxyForURLEx === 'function' ? FindProxyForURLEx : FindProxyForURL)(..."
         + QJsonDocument(arguments).toJson(QJsonDocument::Compact) + "))";
}

Result<QString> evaluate(const QByteArray &script, const QUrl &target, std::chrono::seconds timeout)
{
    QFile functions(u":/pac/functions.js"_s);
    if (!functions.open(QIODevice::ReadOnly))
        return Error(Error::Kind::File, functions.errorString());
    const Result<QString> program = ownProgram(u"podhatch-pac"_s);
    if (!program)
        return program.error();

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove(u"PODHATCH_PROXY_PASSWORD"_s);
    QProcess runner;
    runner.setProcessEnvironment(environment);
    runner.setStandardErrorFile(QProcess::nullDevice());
    runner.start(*program, {QString::number(timeout.count()), QString::number(PacScript::maximumMemory)});
    const QByteArray addresses = "podhatchOwnAddresses = " + QJsonDocument(ownAddresses()).toJson();
    runner.write(QByteArrayList{addresses, functions.readAll(), script, callFor(target)}.join('\0'));
    runner.closeWriteChannel();
    // It keeps its own deadline. This one is for a process that never gets as far.
    if (!runner.waitForFinished(int(std::chrono::milliseconds(timeout + std::chrono::seconds(20)).count()))) {
        const QString reason = runner.errorString();
        runner.kill();
        runner.waitForFinished();
        return Error(Error::Kind::Invalid, Tr::tr("%1 failed: %2").arg(*program, reason));
    }
    if (runner.exitStatus() == QProcess::CrashExit)
        return Error(Error::Kind::Invalid, Tr::tr("The JavaScript engine crashed"));

    const QString output = QString::fromUtf8(runner.readAllStandardOutput());
    switch (PacStatus(runner.exitCode())) {
    case PacStatus::Answered:
        return output;
    case PacStatus::Threw:
        return Error(Error::Kind::Invalid, Tr::tr("It failed: %1").arg(printable(output.left(200))));
    case PacStatus::OutOfTime:
        return Error(Error::Kind::Invalid, Tr::tr("It did not finish within %1 s").arg(timeout.count()));
    case PacStatus::OutOfMemory:
        return Error(Error::Kind::Invalid,
                     Tr::tr("It needs more memory than the limit of %1 MiB").arg(PacScript::maximumMemory >> 20));
    }
    return Error(Error::Kind::Invalid,
                 Tr::tr("%1 ended with status %2").arg(*program, QString::number(runner.exitCode())));
}

} // namespace

Result<PacScript::Choices> PacScript::choicesFor(const QByteArray &script, const QUrl &target,
                                                 std::chrono::seconds timeout)
{
    if (script.size() > maximumSize)
        return Error(Error::Kind::Invalid, Tr::tr("It is larger than the limit of %1 MiB").arg(maximumSize >> 20));
    if (script.contains('\0'))
        return Error(Error::Kind::Invalid, Tr::tr("It holds binary data, not text"));
    const Result<QString> answer = evaluate(script, target, timeout);
    if (!answer)
        return answer.error();
    if (QString(*answer).remove(u';').trimmed().isEmpty())
        return Choices{std::nullopt};
    const QHash<QString, QString> schemes{{u"PROXY"_s, u"http"_s},
                                          {u"HTTP"_s, u"http"_s},
                                          {u"HTTPS"_s, u"https"_s},
                                          {u"SOCKS"_s, u"socks5"_s},
                                          {u"SOCKS5"_s, u"socks5"_s}};
    Choices choices;
    for (const QString &choice : answer->split(u';')) {
        if (choices.size() == mostChoices)
            break;
        const QStringList words = choice.simplified().split(u' ');
        if (words.first().toUpper() == "DIRECT"_L1)
            return choices << std::nullopt;
        const QString scheme = schemes.value(words.first().toUpper());
        if (const Result<ProxyServer> proxy = ProxyServer::fromUrl(scheme + "://"_L1 + words.value(1));
            proxy && !scheme.isEmpty())
            choices.append(*proxy);
    }
    if (!choices.isEmpty())
        return choices;
    return Error(Error::Kind::Invalid,
                 Tr::tr("Its answer, \"%1\", names no proxy that Podhatch can use").arg(printable(answer->left(200))));
}

} // namespace Podhatch
