#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// In a pod, with no kubeconfig.
class ServiceAccountTest : public QObject
{
    Q_OBJECT

    struct InPod : Sandbox
    {
        InPod()
        {
            environment.remove(u"KUBECONFIG"_s);
            set(u"KUBERNETES_SERVICE_HOST"_s, u"10.88.0.1"_s);
            set(u"KUBERNETES_SERVICE_PORT"_s, u"6443"_s);
            write(account + "token"_L1, "viewer-token");
            write(account + "namespace"_L1, "kube-system");
            write(account + "ca.crt"_L1, contentOf(Lab::path(u"ca.crt"_s)));
        }

        // With the account where Kubernetes mounts it.
        Outcome getPods(const QString &program) const
        {
            return run(u"unshare"_s, {u"--map-root-user"_s, u"--mount"_s, u"sh"_s, u"-c"_s,
                                      u"mount --bind run /var/run && exec \"$0\" get pods -o name"_s, program});
        }

        KubeConfig load() const
        {
            KubeConfigSources sources = KubeConfigSources::find({}, environment);
            if (sources.serviceAccount)
                sources.serviceAccount->folder = path(account);
            return KubeConfig::load(sources);
        }

        const QString account = u"run/secrets/kubernetes.io/serviceaccount/"_s;
    };

private slots:
    void isUsedAsKubectlUsesIt()
    {
        InPod pod;
        for (const QString &program : {u"kubectl"_s, Sandbox::cliProgram()}) {
            pod.environment.remove(u"POD_NAMESPACE"_s);
            const QString refusal = pod.getPods(program).err;
            QVERIFY_CONTAINS(refusal, "User \"viewer\" cannot list"_L1);
            QVERIFY_CONTAINS(refusal, "namespace \"kube-system\""_L1);
            pod.set(u"POD_NAMESPACE"_s, u"default"_s);
            QVERIFY(pod.getPods(program).out.contains("pod/busybox\n"));
        }
    }

    void neverTakesTheKubeConfigsPlace()
    {
        const InPod pod;
        QCOMPARE(pod.load().currentContext, u"in-cluster"_s);
        for (const char *config : {"a: [", "current-context: gone", "contexts: [{name: a, context: {cluster: b}}]"}) {
            pod.write(u".kube/config"_s, config);
            QVERIFY2(!pod.load().select({}), config);
        }
        pod.shell("rm .kube/config " + pod.account.toUtf8() + "token");
        QVERIFY(pod.load().contexts.isEmpty());
    }

    void takesARotatedToken()
    {
        const InPod pod;
        const Context context = *pod.load().select({});
        const ClusterPtr cluster = Cluster::create(context.id, PluginHost::create(PluginHost::Console::Inherited));
        cluster->configure(ClusterSetup{context, {}});
        pod.write(pod.account + "token"_L1, "expired");
        QCOMPARE(Lab::listPods(cluster).error().kind, Error::Kind::Unauthorized);
        pod.write(pod.account + "token"_L1, "viewer-token");
        QVERIFY(Lab::listPods(cluster));
    }
};

const Suite<ServiceAccountTest> serviceAccountSuite;

} // namespace Podhatch

#include "serviceaccounttest.moc"
