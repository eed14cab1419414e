#include "core/auth/execcredential.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/config/yamlnode.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

Result<QByteArray> execInfo(const ExecConfig &exec, const ClusterConfig &cluster, bool interactive)
{
    QJsonObject spec{{u"interactive"_s, interactive}};
    if (exec.provideClusterInfo) {
        const Result<QByteArray> authority = loadText(cluster.authority);
        if (!authority)
            return authority.error();
        QJsonObject info;
        const auto addUnlessEmpty = [&info](QStringView key, const QJsonValue &value) {
            if (!value.isNull() && value != QJsonValue(false) && value != QJsonValue(QString()))
                info.insert(key, value);
        };
        addUnlessEmpty(u"server", cluster.server.toString(QUrl::FullyEncoded));
        addUnlessEmpty(u"tls-server-name", cluster.tlsServerName);
        addUnlessEmpty(u"insecure-skip-tls-verify", cluster.insecure);
        addUnlessEmpty(u"certificate-authority-data", QString::fromLatin1(authority->toBase64()));
        addUnlessEmpty(u"proxy-url", cluster.proxyUrl);
        addUnlessEmpty(u"disable-compression", cluster.disableCompression);
        addUnlessEmpty(u"config", cluster.execExtension);
        spec.insert(u"cluster", info);
    }
    const QJsonObject request{{u"kind"_s, u"ExecCredential"_s}, {u"apiVersion"_s, exec.apiVersion}, {u"spec"_s, spec}};
    return QJsonDocument(request).toJson(QJsonDocument::Compact);
}

Result<Credentials> readExecCredential(const QByteArray &output, const ExecConfig &exec)
{
    const QString plugin = Tr::tr("The login plugin \"%1\"").arg(printable(exec.command));
    const auto failure = [&exec](const QString &message, const QString &advice = {}) {
        return Error(Error::Kind::Login, message.arg(printable(exec.command)), advice);
    };

    const Result<YamlNode> document = YamlNode::parse(TextFile::decode(output).utf8());
    if (!document || (*document)[u"apiVersion"].isNull()) {
        return failure(
            output.trimmed().isEmpty()
                ? Tr::tr("The login plugin \"%1\" printed no credentials.")
                : Tr::tr(
                    "The login plugin \"%1\" printed something other than an ExecCredential on its standard output."),
            Tr::tr("The output is not shown, as it may hold a secret. Run the plugin yourself and look for "
                   "a banner or a warning in front of the JSON."));
    }
    if ((*document)[u"apiVersion"].text() != exec.apiVersion) {
        return Error(
            Error::Kind::Login,
            Tr::tr("The login plugin \"%1\" answered in %2, but the kubeconfig asks for %3.")
                .arg(printable(exec.command), printable((*document)[u"apiVersion"].text().left(60)), exec.apiVersion),
            Tr::tr("Update the plugin, or the apiVersion in the kubeconfig."));
    }

    const YamlNode status = (*document)[u"status"];
    const QByteArray token = status[u"token"].text().trimmed().toUtf8();
    const Material certificate{
        status[u"clientCertificateData"].text().toUtf8(), {}, plugin + ": clientCertificateData"_L1};
    const Material key{status[u"clientKeyData"].text().toUtf8(), {}, plugin + ": clientKeyData"_L1};
    if (certificate.isSet() != key.isSet())
        return failure(Tr::tr("The login plugin \"%1\" returned only one of a client certificate and its key."));
    if (token.isEmpty() && !certificate.isSet())
        return failure(Tr::tr("The login plugin \"%1\" returned neither a token nor a client certificate."));

    const Result<QByteArray> header = token.isEmpty() ? QByteArray() : bearer(token, plugin + ": token"_L1);
    const Result<ClientCertificate> pair = loadClientCertificate(certificate, key);
    if (!header || !pair)
        return Error(Error::Kind::Login, (header ? pair.error() : header.error()).message);

    Credentials credentials{*header,
                            *pair,
                            (token.isEmpty() ? Tr::tr("a client certificate from the login plugin \"%1\"")
                                             : Tr::tr("a token from the login plugin \"%1\""))
                                .arg(printable(exec.command)),
                            {}};
    if (const QDateTime expiry = QDateTime::fromString(status[u"expirationTimestamp"].text(), Qt::ISODateWithMs);
        expiry.isValid()) {
        // Early enough for a request to arrive in time, without spending much of a short life.
        const qint64 margin = std::clamp<qint64>(QDateTime::currentDateTimeUtc().msecsTo(expiry) / 10, 0, 10'000);
        credentials.renewAt = expiry.addMSecs(-margin);
    }
    return credentials;
}

} // namespace Podhatch
