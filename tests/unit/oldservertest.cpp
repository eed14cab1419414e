#include "core/base/timestamp.h"
#include "core/exec/debugcontainer.h"
#include "core/operations/proposal.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"
#include "tests/support/permits.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A server of version 1.21 with one pod, which takes any patch and stores none.
class OldServerTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_answers = {{"/version", "{'gitVersion':'v1.21.14-eks-18ef993'}"}, {m_podPath, podWith({})}};
        Lab::useKubeConfig(m_sandbox, u"server: '%1'"_s.arg(m_server.url()), {});
        m_server.requests.clear();
    }

    void longLogLinesHaveNoStampsInside_data()
    {
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("sent");
        QTest::addColumn<QByteArray>("wanted");
        const auto stamp = [](int nanoseconds) {
            return QByteArray(formatTimestamp(1'700'000'000 * nanosecondsPerSecond + nanoseconds) + ' ');
        };
        const auto row = [&](const char *name, const QByteArray &sent, const QByteArray &wanted,
                             const QByteArray &status = {}) {
            QTest::newRow(name) << status << QByteArray(stamp(5) + sent + '\n') << QByteArray(wanted + '\n');
        };
        const QByteArray part(16384, 'x');
        row("containerd", part + stamp(6) + part + stamp(9) + "end", part + part + "end");
        row("Docker, an empty last part", part + stamp(5), part);
        row("CRI-O", part.left(8192) + stamp(6) + "end", part.left(8192) + "end");
        row("in pieces", part + QByteArray(stamp(6) + part).repeated(600), part.repeated(601));
        row("the program's own, earlier", part + stamp(4), part + stamp(4));
        row("the program's own, elsewhere", part + 'x' + stamp(6), part + 'x' + stamp(6));
        row("a recent node", part + stamp(6), part + stamp(6), "'hostIPs':[],");
    }

    void longLogLinesHaveNoStampsInside()
    {
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, sent);
        QFETCH(QByteArray, wanted);
        m_answers[m_podPath] = podWith(status);
        m_answers[m_podPath + "/log"] = sent;
        const Outcome outcome = m_sandbox.cli({u"logs"_s, u"old"_s});
        QCOMPARE(outcome.out.size(), wanted.size());
        QVERIFY(outcome.out == wanted);
        for (const HttpHead &request : std::as_const(m_server.requests))
            QVERIFY(!request.firstLine.contains("/version"));
    }

    void aDebugContainerIsNotAwaited()
    {
        const auto workspace = m_sandbox.workspace();
        // With the feature turned off, and on.
        for (const char *answer : {"", "{'kind':'EphemeralContainers'}"}) {
            m_answers[m_podPath + "/ephemeralcontainers"] = answer;
            const Result<Done> added = await(
                addDebugContainer(permitFor(clusterOf(*workspace)), {u"default"_s, u"old"_s, {}}, u"image"_s, nullptr));
            QVERIFY(!added);
            QVERIFY_CONTAINS(added.error().text(), "1.21.14, and the oldest that Podhatch supports is 1.25"_L1);
        }
    }

    void aFieldThatWouldBeDroppedIsRefused()
    {
        const auto workspace = m_sandbox.workspace();
        const auto dryRun = [&](const QByteArray &spec) {
            const QByteArray pod = podWith({}).replace('\'', '"');
            const Proposal proposal{.text = QString::fromUtf8(QByteArray(pod).replace(R"("name":"main"}]})", spec)),
                                    .edited = ObjectRef::pod(clusterOf(*workspace), u"default"_s, u"old"_s),
                                    .original = QJsonDocument::fromJson(pod).object()};
            return await(proposal.dryRun(clusterOf(*workspace), nullptr))->first();
        };
        const Proposal::Outcome misspelt = dryRun(R"("name":"main","imgae":"web"}]})");
        QVERIFY(misspelt.error);
        QVERIFY_CONTAINS(misspelt.error->text(), "spec.containers[0].imgae. The server runs Kubernetes 1.21.14"_L1);

        const Proposal::Outcome empty = dryRun(R"("name":"main","tty":false,"env":[]}]})");
        QVERIFY(!empty.error);
        QVERIFY_CONTAINS(empty.warnings.join(u' '), "does not check the names of fields"_L1);
    }

    void theDoctorSaysSo()
    {
        QVERIFY_CONTAINS(QString::fromUtf8(m_sandbox.cli({u"doctor"_s}).out).simplified(),
                         "the oldest that Podhatch supports is 1.25"_L1);
    }

private:
    static QByteArray podWith(const QByteArray &status)
    {
        return "{'apiVersion':'v1','kind':'Pod','metadata':{'name':'old','namespace':'default','uid':'u',"
               "'resourceVersion':'1'},'spec':{'containers':[{'name':'main'}]},'status':{"
             + status + "'containerStatuses':[{'name':'main','containerID':'c','state':{'running':{}}}]}}";
    }

    void answer(const HttpHead &request, QTcpSocket &client) const
    {
        QByteArray body = m_answers.value(request.firstLine.split(' ').value(1).split('?').first());
        FakeServer::reply(client, body.isEmpty() ? "404 Not Found\r\nConnection: close" : "200 OK\r\nConnection: close",
                          body.replace('\'', '"'));
    }

    const QByteArray m_podPath = "/api/v1/namespaces/default/pods/old";
    QHash<QByteArray, QByteArray> m_answers;
    FakeServer m_server{[this](const HttpHead &request, QTcpSocket &client) { answer(request, client); }};
    Sandbox m_sandbox;
};

const Suite<OldServerTest> oldServerSuite;

} // namespace Podhatch

#include "oldservertest.moc"
