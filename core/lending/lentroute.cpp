#include "core/lending/lentroute.h"

#include "core/base/text.h"
#include "core/lending/lentserver.h"
#include "core/platform/process/privatefolder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The server keeps its own address, by which kubectl and Helm find their caches. A program that ignores proxy-url goes
// there by itself, meets a certificate that it does not trust, and stops.
QByteArray kubeConfigFor(const LentServer::Terms &terms, quint16 port, const QString &namespaceName)
{
    const QString name = terms.cluster->id().name;
    const auto one = [&name](const QString &kind, const QJsonObject &fields) {
        return QJsonArray{QJsonObject{{u"name"_s, name}, {kind, fields}}};
    };
    const QJsonObject cluster{
        {u"server"_s, terms.server.toString(QUrl::FullyEncoded)},
        {u"proxy-url"_s, u"http://127.0.0.1:%1"_s.arg(port)},
        {u"tls-server-name"_s, QLatin1String(LentCertificate::serverName)},
        {u"certificate-authority-data"_s, QLatin1String(terms.certificate.certificate.toBase64())}};
    const QJsonObject context{{u"cluster"_s, name}, {u"user"_s, name}, {u"namespace"_s, namespaceName}};
    return QJsonDocument(QJsonObject{{u"apiVersion"_s, u"v1"_s},
                                     {u"kind"_s, u"Config"_s},
                                     {u"current-context"_s, name},
                                     {u"clusters"_s, one(u"cluster"_s, cluster)},
                                     {u"users"_s, one(u"user"_s, {{u"token"_s, QLatin1String(terms.token)}})},
                                     {u"contexts"_s, one(u"context"_s, context)}})
        .toJson();
}

QUrl lentAddressOf(const Cluster &cluster)
{
    QUrl server = QUrl(cluster.id().server).adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    if (server.path().endsWith(u'/'))
        server.setPath(server.path().chopped(1));
    if (server.scheme() != "https"_L1) { // kubectl sends no token without TLS.
        server.setPort(Endpoint::of(server).port);
        server.setScheme(u"https"_s);
    }
    return server;
}

} // namespace

LentRoute::LentRoute() = default;
LentRoute::~LentRoute() = default;

Result<std::unique_ptr<LentRoute>> LentRoute::open(const ClusterPtr &cluster, const QString &namespaceName,
                                                   const Consent &consent, const QString &howToConsent)
{
    Result<std::unique_ptr<PrivateFolder>> folder = PrivateFolder::make(u"route"_s);
    const Result<LentCertificate> certificate = folder ? LentCertificate::make() : folder.error();
    if (!certificate)
        return certificate.error();
    std::unique_ptr<LentRoute> route(new LentRoute);
    route->m_folder = std::move(*folder);
    route->m_server.reset(
        new LentServer({cluster, lentAddressOf(*cluster), randomToken(32), *certificate, howToConsent}, consent));
    LentServer &server = *route->m_server;
    const Result<quint16> port = server.listen();
    const Result<QString> written =
        port ? route->m_folder->write(u"kubeconfig"_s, kubeConfigFor(server.terms(), *port, namespaceName))
             : port.error();
    if (!written)
        return written.error();
    connect(&server, &LentServer::troubled, route.get(), &LentRoute::troubled);
    server.moveToThread(ioThread());
    return route;
}

QStringList LentRoute::withheldVariables()
{
    return u"KUBECONFIG KUBERNETES_MASTER PODHATCH_PROXY_PASSWORD HELM_NAMESPACE HELM_KUBECONTEXT HELM_KUBEAPISERVER "
           u"HELM_KUBETOKEN "
           u"HELM_KUBECAFILE HELM_KUBEASUSER HELM_KUBEASGROUPS HELM_KUBETLS_SERVER_NAME HELM_KUBEINSECURE_SKIP_TLS_VERIFY"_s
               .split(u' ');
}

QString LentRoute::kubeConfig() const
{
    return m_folder->path(u"kubeconfig"_s);
}

void LentRoute::dialAhead()
{
    QMetaObject::invokeMethod(m_server.get(), &LentServer::dialAhead, Qt::QueuedConnection);
}

void LentRoute::setConsent(const Consent &consent)
{
    QMetaObject::invokeMethod(
        m_server.get(), [server = m_server.get(), consent] { server->setConsent(consent); }, Qt::QueuedConnection);
}

} // namespace Podhatch
