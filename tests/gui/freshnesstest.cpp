#include "core/files/localfilesystem.h"
#include "core/resources/objectwatch.h"
#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What is on show follows what is true, and does not move under the user's hands meanwhile.
class FreshnessTest : public QObject
{
    Q_OBJECT

private slots:
    void oneSuccessEndsEveryComplaintAboutTheProxy()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link->proxyUrl());
        const User user(sandbox, {u"hidden"_s, {}, false, u"gnu"_s, CommandId::files});
        FilePane *pane = user.enter(u"/"_s);

        link.reset();
        QTRY_SHOWS(user, "resourceBanner", "The proxy cannot be reached"_L1);
        const int height = user.rowIn("fileList", u"etc"_s, pane).y();
        pane->refresh();
        user.see("paneProblem");
        QCOMPARE(user.rowIn("fileList", u"etc"_s, pane).y(), height);

        // Nothing but a success makes a pane try again.
        link.emplace(QStringList(), port);
        QVERIFY(Lab::exec(clusterOf(*user.workspace, u"hidden"_s), u"gnu"_s, {"true"}));
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("paneProblem") && !user.sees("resourceBanner"), patience);
    }

    void oneOutageCountsOnce()
    {
        const QStringList slow{u"--mbit=8"_s};
        std::optional<Lab::BadLink> link(std::in_place, slow);
        const int port = link->port();
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link->proxyUrl());
        const User user(sandbox, {u"hidden"_s});
        user.rowIn("resourceTable", u"gnu"_s);
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const FileSelection file{std::make_shared<LocalFileSystem>(),
                                 {sandbox.write(u"file"_s, randomBytes(2'000'000)).toUtf8()}};
        const qint64 before = link->bytesCarried();
        user.window.findChild<Desk *>()->files().copy(
            file, Lab::filesOf(clusterOf(*user.workspace, u"hidden"_s), u"gnu"_s), folder.toUtf8());
        QTRY_VERIFY_WITH_TIMEOUT(link->bytesCarried() > before + 400'000, patience);
        link.reset();
        QTest::qWait(2000); // The outage, long enough for several attempts.
        link.emplace(QStringList(), port);
        QTRY_SHOWS(user, "transferStatus", "resumed once"_L1);
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }

    void aYamlTabSaysWhatOthersDo()
    {
        const Lab::OwnNamespace space;
        space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {by: first}}, "
                      u"spec: {schedulerName: none, containers: [{name: main, image: none}]}}"_s});
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        User::click(user.rowIn("resourceTable", u"a"_s));
        User::press(u"ctrl+e"_s);
        QTRY_SHOWS(user, "editor", "by: first"_L1);
        auto *editor = user.see<QPlainTextEdit>("editor");

        // Neither our own change nor the status is news.
        QVERIFY(editor->find(u"first"_s));
        User::type(u"mine"_s);
        User::press(u"ctrl+s"_s);
        user.see("applyButton");
        User::press(u"Return"_s);
        QTRY_SHOWS(user, "manifestNotice", "Applied"_L1);
        space.kubectl(u"patch pod a --subresource status -p {\"status\":{\"message\":\"busy\"}}"_s);
        QVERIFY(!QTest::qWaitFor([&user] { return user.sees("manifestChanged"); }, 1500));

        User::type(u"typed"_s);
        space.kubectl(u"label pod a --overwrite by=theirs"_s);
        QTRY_SHOWS(user, "manifestChanged", "pod/a has changed"_L1);
        QVERIFY(editor->hasFocus());
        user.click("loadChangedButton");
        user.see("reloadButton");
        QTRY_SHOWS(user, "editor", "typed"_L1);
        user.click("reloadButton");
        QTRY_SHOWS(user, "editor", "by: theirs"_L1);
        QVERIFY(!user.sees("manifestChanged"));

        space.kubectl(u"delete pod a"_s);
        QTRY_SHOWS(user, "manifestChanged", "pod/a has been deleted."_L1);
        QTRY_SHOWS(user, "editor", "by: theirs"_L1);
    }

    void theLocalPaneFollowsItsFolder()
    {
        const Sandbox sandbox;
        sandbox.shell("mkdir work; cd work; touch $(seq -f m%02.0f 60)");
        const User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        FilePane *pane = user.enter(sandbox.path(u"work"_s), "localPane");
        const auto rows = [&] { return user.rowsOf("fileList", pane); };
        const auto staysAway = [&](const QString &name) {
            return !QTest::qWaitFor([&] { return rows().contains(name); }, 800);
        };
        pane->view().verticalScrollBar()->setValue(20);
        const QString top = pane->view().indexAt({0, 0}).data().toString();
        const QString chosen =
            pane->view().indexAt({0, 0}).siblingAtRow(int(rows().indexOf(top)) + 1).data().toString();
        const QPoint place = user.rowIn("fileList", chosen, pane);

        User::xdo(u"mousemove %1 %2 mousedown 1"_s.arg(place.x()).arg(place.y()));
        sandbox.write(u"work/"_s + top + u'b', "new"); // It belongs just above the row that is held.
        QVERIFY(staysAway(top + u'b'));
        User::xdo(u"mouseup 1"_s);
        QTRY_COMPARE_WITH_TIMEOUT(rows().last(), top + u'b', patience);
        QCOMPARE(user.rowIn("fileList", chosen, pane), place);

        user.click("pathField", pane);
        QTRY_COMPARE_WITH_TIMEOUT(rows().indexOf(top + u'b'), rows().indexOf(top) + 1, patience);
        pane->setFocus();
        User::press(u"F2"_s);
        User::type(u"m99"_s);
        sandbox.write(u"work/a"_s, "new");
        QVERIFY(staysAway(u"a"_s));
        QVERIFY(pane->view().isRenaming());
        User::press(u"Escape"_s);
        QTRY_COMPARE_WITH_TIMEOUT(rows().first(), u"a"_s, patience);
        QCOMPARE(pane->view().indexAt({0, 0}).data().toString(), top);
        QCOMPARE(pane->view().selectedFiles().paths, QByteArrayList{sandbox.path(u"work/"_s + chosen).toUtf8()});
    }

    void aPaneFollowsItsPodsReplacement()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        Lab::inPod(pod.name, u"touch /tmp/old"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::files});
        FilePane *pane = user.enter(u"/tmp"_s);
        user.rowIn("fileList", u"old"_s, pane);
        // The pane must have seen the old pod, to tell the new one from it.
        auto *watch = pane->findChild<ObjectWatch *>();
        QSignalSpy seen(watch, &ObjectWatch::seen);
        watch->lookAgain();
        QVERIFY(seen.wait(patience));
        pod.replace();
        QTRY_SHOWS(user, "panePrompt", "The pod has been replaced"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.rowsOf("fileList", pane).contains("old"_L1) && !user.sees("paneProblem"),
                                 patience);
    }
};

const Suite<FreshnessTest> freshnessSuite;

} // namespace Podhatch

#include "freshnesstest.moc"
