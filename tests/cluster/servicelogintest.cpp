#include "core/usage/prometheus.h"
#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/rolloutlab.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A service behind the API server's proxy that wants a login of its own.
class ServiceLoginTest : public QObject
{
    Q_OBJECT

private slots:
    void itsRefusalRenewsNoCredentials()
    {
        const Lab::OwnNamespace space;
        space.create(
            {Lab::rolloutManifest(u"Deployment"_s, u"locked"_s, 1,
                                  u"command: [sh, -c, 'echo /:user:word >/tmp/conf; httpd -f -c /tmp/conf -h /tmp']"_s),
             u"{apiVersion: v1, kind: Service, metadata: {name: locked}, spec: {selector: {app: locked}, ports: [{port: 80}]}}"_s});
        Sandbox sandbox;
        const QString plugin =
            sandbox.write(u"plugin"_s, "echo >>$0.runs; echo '{\"apiVersion\":\"client.authentication.k8s.io/v1\","
                                       "\"kind\":\"ExecCredential\",\"status\":{\"token\":\"admin-token\"}}'");
        space.kubectl(u"rollout status deploy/locked --timeout 60s"_s);
        Lab::useKubeConfig(sandbox, u"API"_s,
                           u"exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: sh, "
                           u"args: ['%1']}"_s.arg(plugin));
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const Prometheus locked = *Prometheus::parse(u"%1/locked:80"_s.arg(space.name));
        QString said;
        const auto isRefused = [&] {
            const Result<Done> checked = await(checkPrometheus(cluster, locked, nullptr));
            said = checked ? QString() : checked.error().message;
            return said.contains("login of its own (HTTP 401)"_L1);
        };
        QTRY_VERIFY2_WITH_TIMEOUT(isRefused(), qPrintable(said), patience);
        QCOMPARE(QFileInfo(plugin + ".runs").size(), 1);
    }
};

const Suite<ServiceLoginTest> serviceLoginSuite;

} // namespace Podhatch

#include "servicelogintest.moc"
