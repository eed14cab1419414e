#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Events that are not filed under their object's UID.
class EventsTest : public QObject
{
    Q_OBJECT

private slots:
    void aStaticPodHasItsKubeletsAndItsMirrors()
    {
        const Lab::OwnNamespace space;
        // The lab's kubelet would delete a mirror that is not its own.
        space.create(
            {u"{apiVersion: v1, kind: Pod, metadata: {name: etcd, annotations: {kubernetes.io/config.mirror: "
             u"5ca1ab1e}}, "
             u"spec: {nodeName: elsewhere, terminationGracePeriodSeconds: 0, containers: [{name: main, image: none}]}}"_s});
        const QString uid = space.kubectl(u"get pod etcd -o jsonpath={.metadata.uid}"_s);
        const QString event =
            u"{apiVersion: v1, kind: Event, metadata: {generateName: e}, message: %1, lastTimestamp: "
            u"'%2-01-01T00:00:00Z', "
            u"firstTimestamp: '%2-01-01T00:00:00Z', involvedObject: {kind: Pod, namespace: %3, name: etcd, uid: '%4'}}"_s;
        space.create({event.arg(u"from-the-controller"_s, u"2020"_s, space.name, uid),
                      event.arg(u"from-the-kubelet"_s, u"2021"_s, space.name, u"5ca1ab1e"_s),
                      event.arg(u"of-a-namesake"_s, u"2022"_s, space.name, u"other"_s)});
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        User::click(user.rowIn("resourceTable", u"etcd"_s));
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"(?s)from-the-kubelet.*from-the-controller"_s));
        QVERIFY(!user.textOf("detailsPane").contains("of-a-namesake"_L1));
    }

    void aNodeHasThoseOfEitherNamespace()
    {
        const Sandbox sandbox;
        const QString event =
            u"---\n{apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: about-the-node, namespace: %1}, "
            u"eventTime: '%2', note: in-%1, type: Normal, reason: Test, action: Test, "
            u"reportingController: lab.test/test, reportingInstance: test, regarding: {kind: Node, name: lab, uid: %3}}\n"_s;
        const QString now = QDateTime::currentDateTimeUtc().toString(u"yyyy-MM-ddThh:mm:ss.000000Z"_s);
        const QString file = sandbox.write(
            u"events.yaml"_s,
            QString(event.arg(u"default"_s, now, u"lab"_s) + event.arg(u"kube-system"_s, now, u"a-uid"_s)).toUtf8());
        QCOMPARE(Lab::kubectl({u"create"_s, u"-f"_s, file}).err, QString());
        const auto remove = qScopeGuard([&file] { Lab::kubectl({u"delete"_s, u"-f"_s, file}); });
        const User user(sandbox);
        user.goTo(u"nodes"_s);
        User::click(user.rowIn("resourceTable", u"lab"_s));
        QTRY_SHOWS(user, "detailsPane", "in-default"_L1);
        QTRY_SHOWS(user, "detailsPane", "in-kube-system"_L1);
    }
};

const Suite<EventsTest> eventsSuite;

} // namespace Podhatch

#include "eventstest.moc"
