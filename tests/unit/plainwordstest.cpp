#include "core/problems/plainwords.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Kubernetes' messages, retold.
class PlainWordsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSchedulersWordsBecomePlain_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("plain");
        QTest::newRow("two for all")
            << "0/1 nodes are available: 1 Insufficient cpu, 1 Insufficient memory. no new claims to deallocate, "
               "preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
            << "no node has 500m CPU free, and no node has enough memory free";
        QTest::newRow("mixed")
            << "0/5 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 3 "
               "Insufficient nvidia.com/gpu, 1 node(s) were unschedulable. preemption: 0/5"
            << "none of 5 nodes fits (3 without enough nvidia.com/gpu free, 1 tainted "
               "node-role.kubernetes.io/control-plane, 1 cordoned)";
        QTest::newRow("selector") << "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector."
                                  << "no node matches the node selector or affinity";
        QTest::newRow("zone") << "0/2 nodes are available: 2 node(s) had volume node affinity conflict."
                              << "no node can reach the volume";
        QTest::newRow("claim") << "0/1 nodes are available: persistentvolumeclaim \"data\" not found. preemption: 0/1"
                               << "the claim data does not exist";
        QTest::newRow("unbound")
            << "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found"
            << "a claim has no volume yet";
        QTest::newRow("unknown") << "gang is not complete"
                                 << "gang is not complete";
    }

    void theSchedulersWordsBecomePlain()
    {
        QFETCH(QString, message);
        QFETCH(QString, plain);
        QCOMPARE(whyUnschedulable(message, 0.5, 0), plain);
    }

    void theNameOfAnImageIsNotItsCause()
    {
        QCOMPARE(
            whyNoImage({}, u"failed to resolve reference \"r.test/authorizer:1\": r.test/authorizer:1: not found"_s),
            u"the registry has no such name or tag"_s);
        QCOMPARE(whyNoImage({}, u"Head \"https://r.test/v2/\": net/http: TLS handshake timeout"_s),
                 u"the node cannot reach the registry"_s);
    }
};

const Suite<PlainWordsTest> plainWordsSuite;

} // namespace Podhatch

#include "plainwordstest.moc"
