#include "tests/support/lab.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

class SyncTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsOnlyWhatDiffers_data()
    {
        QTest::addColumn<QString>("pod");
        for (const char *pod : {"busybox", "gnu", "notar"})
            QTest::newRow(pod) << pod;
    }

    void sendsOnlyWhatDiffers()
    {
        QFETCH(QString, pod);
        const Sandbox sandbox;
        const QString there = pod + u':' + Lab::freshFolderIn(pod) + "/site"_L1;
        sandbox.shell("mkdir -p site/css site/old site/turns; cd site; for f in same edited touched mode 'odd\\\\' "
                      "css/a old/b turns/c; do echo 1 >$f; done; ln -s same link");
        QCOMPARE(sandbox.cli({u"sync"_s, u"site"_s, there}).status, 0);
        QCOMPARE(sandbox.cli({u"sync"_s, u"site"_s, there}).out, QByteArray("Nothing differs.\n"));

        // The edit keeps both size and time.
        sandbox.shell("cd site; touch -r edited ../stamp; echo 2 >edited; touch -r ../stamp edited; touch -d @1000 "
                      "touched odd*; chmod 700 mode\n"
                      "echo 22 >css/a; echo 3 >css/new; rm -r old turns; echo 4 >turns; ln -sfn edited link");
        const auto changes = [&](const QStringList &flags) {
            const Outcome outcome = sandbox.cli(QStringList{u"sync"_s, u"site"_s, there} + flags);
            QByteArrayList lines = outcome.out.split('\n');
            std::ranges::sort(lines);
            lines.removeIf([](const QByteArray &line) { return line.isEmpty() || line.front() < 'a'; });
            return QString::fromUtf8(lines.join(',')) + outcome.err;
        };
        QCOMPARE(changes({u"--dry-run"_s, u"--delete"_s}),
                 u"add css/new,chmod mode,delete old/,update css/a,update edited,update link,update turns"_s);
        const QString withoutDeleting = changes({});
        QVERIFY_CONTAINS(withoutDeleting, "add css/new,chmod mode,update css/a,update edited,update link"_L1);
        QVERIFY_CONTAINS(withoutDeleting, "turns is a folder, so a file does not replace it"_L1);
        QCOMPARE(changes({u"--delete"_s}), u"delete old/,update turns"_s);

        sandbox.shell("mkdir back; echo 5 >back/extra");
        QCOMPARE(sandbox.cli({u"sync"_s, u"--delete"_s, there, u"back"_s}).status, 0);
        QCOMPARE(sandbox.shell("diff -r --no-dereference site back; stat -c %a back/mode"), QByteArray("700\n"));
    }

    void deletesNothingThatItCouldNotCompare()
    {
        const Sandbox sandbox;
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(u"locked"_s, u"cd %1; mkdir shut; echo 1 >shut/kept; chmod 0 shut"_s.arg(folder));
        sandbox.write(u"back/shut/kept"_s, "mine");
        QVERIFY_CONTAINS(sandbox.cli({u"sync"_s, u"--delete"_s, "locked:"_L1 + folder, u"back"_s}).err,
                         "shut: Permission denied"_L1);
        QVERIFY_CONTAINS(sandbox.cli({u"sync"_s, u"--delete"_s, u"locked:/absent"_s, u"back"_s}).err,
                         "No such file"_L1);
        QVERIFY_CONTAINS(sandbox.cli({u"sync"_s, u"--delete"_s, u"locked:/etc/passwd"_s, u"back"_s}).err,
                         "is not a folder"_L1);
        QCOMPARE(contentOf(sandbox.path(u"back/shut/kept"_s)), QByteArray("mine"));
    }

    void keepsTheOldNameIfTheNewOneDidNotArrive()
    {
        const Sandbox sandbox;
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(u"locked"_s, u"cd %1; echo 1 >new; mkdir turns; chmod 0 new turns"_s.arg(folder));
        sandbox.shell("mkdir back; echo 1 | tee back/old >back/turns");
        QVERIFY_CONTAINS(sandbox.cli({u"sync"_s, u"--delete"_s, "locked:"_L1 + folder, u"back"_s}).err,
                         "Nothing is deleted"_L1);
        QCOMPARE(sandbox.shell("cat back/old back/turns"), QByteArray("1\n1\n"));
    }

    void refusesFoldersInsideEachOther()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"cd %1; mkdir -p a/b; ln -s a/b link"_s.arg(folder));
        QVERIFY_CONTAINS(
            Sandbox()
                .cli({u"sync"_s, u"--delete"_s, "gnu:"_L1 + folder + "/link"_L1, "gnu:"_L1 + folder + "/a"_L1})
                .err,
            "inside the other"_L1);
        QCOMPARE(Lab::inPod(u"gnu"_s, u"ls %1/a"_s.arg(folder)), QByteArray("b\n"));
    }

    void reachesAWritableFolderUnderAReadOnlyOne()
    {
        const Sandbox sandbox;
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(u"locked"_s, u"cd %1; mkdir sub; chmod 555 ."_s.arg(folder));
        sandbox.shell("mkdir -p site/sub/new; echo 1 | tee site/top >site/sub/new/a; chmod 700 site/sub");
        QVERIFY_CONTAINS(sandbox.cli({u"sync"_s, u"site"_s, "locked:"_L1 + folder}).err, "Permission denied"_L1);
        QCOMPARE(Lab::inPod(u"locked"_s, u"cd %1; find . -type f; stat -c %a sub"_s.arg(folder)),
                 QByteArray("./sub/new/a\n700\n"));
    }

    void stagesOnEachVolume()
    {
        const Lab::OwnPod pod(
            u"busybox"_s,
            u"securityContext: {readOnlyRootFilesystem: true}, volumeMounts: [{name: data, mountPath: /srv/app/data}]"_s,
            u"volumes: [{name: data, emptyDir: {medium: Memory}}]"_s);
        const Sandbox sandbox;
        sandbox.write(u"srv/app/data/file"_s, "new");
        QCOMPARE(sandbox.cli({u"sync"_s, u"srv"_s, pod.name + ":/srv"_L1}).err, QString());
        QCOMPARE(Lab::inPod(pod.name, u"find /srv -type f -o -name '.pod*'"_s), QByteArray("/srv/app/data/file\n"));
    }

    void keepsWatching()
    {
        const Sandbox sandbox;
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        sandbox.write(u"site/a"_s, "1");
        const auto watcher = sandbox.start(Sandbox::cliProgram(),
                                           {u"sync"_s, u"--watch"_s, u"--delete"_s, u"site"_s, "gnu:"_L1 + folder});
        const auto there = [&folder] { return Lab::inPod(u"gnu"_s, u"cd %1; grep -r ."_s.arg(folder)); };
        QTRY_COMPARE_WITH_TIMEOUT(there(), QByteArray("a:1\n"), patience);
        sandbox.write(u"site/a"_s, "2");
        QTRY_COMPARE_WITH_TIMEOUT(there(), QByteArray("a:2\n"), patience);
        sandbox.shell("mkdir site/deep; mv site/a site/deep/b");
        QTRY_COMPARE_WITH_TIMEOUT(there(), QByteArray("deep/b:2\n"), patience);
        ::kill(pid_t(watcher->processId()), SIGINT);
        QCOMPARE(finish(*watcher).status, 0);
    }
};

const Suite<SyncTest> syncSuite;

} // namespace Podhatch

#include "synctest.moc"
