#include "tests/support/lab.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

class CopyTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void aTreeComesBackTheSame_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::addColumn<QString>("context");
        for (const char *pod : {"busybox", "gnu", "notar", "locked"})
            QTest::newRow(pod) << pod << "proxied";
        QTest::newRow("without v5") << "busybox"
                                    << "v4";
    }

    void aTreeComesBackTheSame()
    {
        QFETCH(QString, pod);
        QFETCH(QString, context);
        m_sandbox->write(u"tree/big"_s, randomBytes(1'500'000));
        QCOMPARE(local("cd tree; mkdir -p empty 'a b/deep' -- -rf; : >zero; echo x >run.sh; chmod 750 run.sh\n"
                       "for name in -n '*' 'a\\nb' '$(id)' \"q'\\\"\" ' lead ' '%s' 'ü中' \"$(printf 'new\\nline')\" "
                       "\"$(printf '\\377\\201')\" $(printf 'n%.0s' $(seq 250)) ..x; do\n"
                       "  printf %s \"$name\" >\"./$name\"; printf 1 >\"a b/deep/$name\"; done\n"
                       "mkdir \"$(printf 'd\\n\\376')\"; ln zero hard; ln -s /etc/passwd absolute; ln -s 'a b' "
                       "to-folder; ln -s -- -gone dangling\n"
                       "chmod 555 'a b/deep'; find . ! -type l -exec touch -d @1600000000 {} +; echo made"),
                 QByteArray("made\n"));
        const QString folder = Lab::freshFolderIn(pod);

        const Outcome up = m_sandbox->cli({u"--context"_s, context, u"cp"_s, u"tree"_s, pod + u':' + folder});
        QVERIFY2(up.status == 0, qPrintable(up.err));
        const QString ofImage = pod == "gnu"_L1 || pod == "notar"_L1 ? u"cksum"_s : u"MD5"_s;
        QVERIFY_CONTAINS(QString::fromUtf8(up.out), QString("verified by "_L1 + (testsAgent ? u"xxHash"_s : ofImage)));
        const Outcome down = m_sandbox->cli(
            {u"--context"_s, context, u"cp"_s, "default/"_L1 + pod + u':' + folder + "/tree"_L1, u"back"_s});
        QVERIFY2(down.status == 0, qPrintable(down.err));

        QCOMPARE(m_sandbox->describe("back"), m_sandbox->describe("tree"));
        QCOMPARE(Lab::inPod(pod, "ls -A "_L1 + folder), QByteArray("tree\n"));
        Lab::inPod(pod, u"chmod -R u+w %1; rm -r %1"_s.arg(folder));
        local("chmod -R u+w .");
    }

    void copiesWithToybox()
    {
        const Lab::OwnPod pod(u"toybox"_s);
        m_sandbox->write(u"tree/big"_s, randomBytes(2'500'000));
        local(
            "cd tree; mkdir -p sub/empty; echo 1 >a; echo 2 >sub/b; chmod 750 a; ln -s a plain; ln -s \"'a'\" quoted\n"
            "ln -s 'a b' spaced; ln -s 'x -> y\\z' arrow; ln -s \"$(printf 'new\\nline\\377')\" odd; ln -s sub folder\n"
            "find . ! -type l -exec touch -d @1600000000 {} +");
        QCOMPARE(cp(u"tree"_s, pod.name + ":/tmp"_L1).err, QString());
        QCOMPARE(Lab::inPod(pod.name, u"cd /tmp/tree; readlink plain quoted"_s), QByteArray("a\n'a'\n"));
        QCOMPARE(cp(pod.name + ":/tmp/tree"_L1, u"back"_s).err, QString());
        QCOMPARE(m_sandbox->describe("back"), m_sandbox->describe("tree"));
        QCOMPARE(m_sandbox->cli({u"sync"_s, u"--delete"_s, u"tree"_s, pod.name + ":/tmp/tree"_L1}).out,
                 QByteArray("Nothing differs.\n"));
    }

    void keepsTheOldFileOrTheNewAcrossAMount_data()
    {
        QTest::addColumn<QString>("image");
        for (const char *image : {"busybox", "gnu", "toybox"})
            QTest::newRow(image) << image;
    }

    // Both mounts have one device number, and mv crosses between them by deleting the old file first.
    void keepsTheOldFileOrTheNewAcrossAMount()
    {
        QFETCH(QString, image);
        const Lab::OwnPod pod(
            image,
            u"volumeMounts: [{name: v, mountPath: /data, subPath: a}, {name: v, mountPath: /data/db, subPath: b}]"_s,
            u"volumes: [{name: v, emptyDir: {medium: Memory, sizeLimit: 8Mi}}]"_s);
        Lab::inPod(pod.name, u"mkdir /data/near /data/db/sub; head -c 3000000 /dev/urandom >/data/db/f"_s);
        const QString look = u"cd /data; md5sum <db/f; find . ! -type d | sort; find . -name '.pod*'"_s;
        const QByteArray listed = "./db/f\n./db/sub/g\n./near/h\n";
        local("mkdir -p data/db/sub data/near; echo 1 | tee data/db/sub/g >data/near/h");

        m_sandbox->write(u"data/db/f"_s, randomBytes(4'800'000));
        QCOMPARE(cp(u"data/."_s, pod.name + ":/data"_L1).err, QString());
        const QByteArray arrived = local("md5sum <data/db/f");
        QCOMPARE(Lab::inPod(pod.name, look), arrived + listed);

        m_sandbox->write(u"data/db/f"_s, randomBytes(4'800'000, 2));
        QVERIFY_CONTAINS(cp(u"data/."_s, pod.name + ":/data"_L1).err, "No space left on device"_L1);
        QCOMPARE(Lab::inPod(pod.name, look), arrived + listed);
    }

    void downloadsAcrossALocalMount()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"cd %1; mkdir db; echo new >db/f"_s.arg(folder));
        const QString script = uR"(mkdir -p into/db other; echo old >other/f; mount --bind other into/db
                                   "$0" cp "$1" into >/dev/null; ls -A into/db; cat into/db/f)"_s;
        const Outcome outcome =
            m_sandbox->run(u"unshare"_s, {u"--map-root-user"_s, u"--mount"_s, u"sh"_s, u"-c"_s, script,
                                          Sandbox::cliProgram(), "gnu:"_L1 + folder + "/."_L1});
        QCOMPARE(outcome.err, QString());
        QCOMPARE(outcome.out, QByteArray("f\nnew\n"));
    }

    void followsCpRulesForTheDestination()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        m_sandbox->write(u"dir/a"_s, "new");
        m_sandbox->write(u"dump-10:30.gz"_s, "colon");
        Lab::inPod(u"gnu"_s, u"cd %1; mkdir dir; echo old >dir/a; echo kept >dir/b; echo old >named"_s.arg(folder));
        for (const auto &[source, destination] : {std::pair("dir/", ""), std::pair("./dump-10:30.gz", "/named"),
                                                  std::pair("dir/.", "/"), std::pair("dir", "/fresh")})
            QCOMPARE(cp(QString::fromUtf8(source), "gnu:"_L1 + folder + QLatin1String(destination)).status, 0);
        QCOMPARE(Lab::inPod(u"gnu"_s, u"cd %1; grep -r . | sort"_s.arg(folder)),
                 QByteArray("a:new\ndir/a:new\ndir/b:kept\nfresh/a:new\nnamed:colon\n"));

        QVERIFY_CONTAINS(cp(u"dir/a"_s, "gnu:"_L1 + folder + "/no/"_L1).err, "There is no folder"_L1);
        QVERIFY_CONTAINS(cp(u"dir"_s, "gnu:"_L1 + folder + "/named"_L1).err, "so a folder does not replace it"_L1);
        QVERIFY_CONTAINS(cp(u"dir/a"_s, u"gnu:/dev/null"_s).err, "is a device"_L1);

        const QString other = Lab::freshFolderIn(u"notar"_s);
        QCOMPARE(cp("gnu:"_L1 + folder + "/dir"_L1, "notar:"_L1 + other).status, 0);
        const QJsonDocument listed =
            QJsonDocument::fromJson(m_sandbox->cli({u"ls"_s, "notar:"_L1 + other + "/dir"_L1, u"-ojson"_s}).out);
        QCOMPARE(listed.array().size(), 2);
        QCOMPARE(listed[1][u"size"].toInt(), 5);
    }

    void anyNameCanBePickedByItself()
    {
        for (const QString &pod : {u"busybox"_s, u"gnu"_s}) {
            const QString folder = pod + u':' + Lab::freshFolderIn(pod) + u'/';
            for (const QString &name : {u"a; b: c"_s, u"new\nline"_s, u"Broken pipe"_s, u"-rf"_s, QString(255, u'n')}) {
                QCOMPARE(cp(m_sandbox->write(name, name.toUtf8()), folder).err, QString());
                QCOMPARE(cp(folder + name, u"back"_s).err, QString());
                QCOMPARE(contentOf(m_sandbox->path(u"back"_s)), name.toUtf8());
            }
        }
    }

    void readsMountedSecretsAndFilesWhoseSizeLies()
    {
        QCOMPARE(cp(u"locked:/settings/colour"_s, u"."_s).status, 0);
        QCOMPARE(contentOf(m_sandbox->path(u"colour"_s)), QByteArray("green"));
        QCOMPARE(cp(u"locked:/proc/version"_s, u"."_s).status, 0);
        QCOMPARE(contentOf(m_sandbox->path(u"version"_s)), contentOf(u"/proc/version"_s));

        // Under another name, and many at once.
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"ln -s /proc/sys/fs/inotify %1/limits"_s.arg(folder));
        QCOMPARE(cp("gnu:"_L1 + folder + "/limits"_L1, u"."_s).err, QString());
        QCOMPARE(local("cat limits/*"), Lab::inPod(u"gnu"_s, u"cat /proc/sys/fs/inotify/*"_s));
    }

    void namesTheCauseAndKeepsTheOldFile()
    {
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(u"locked"_s, u"echo old >%1/big"_s.arg(folder));
        m_sandbox->write(u"big"_s, randomBytes(20'000'000));
        QVERIFY_CONTAINS(cp(u"big"_s, "locked:"_L1 + folder).err, folder + "/big: No space left on device"_L1);
        QCOMPARE(Lab::inPod(u"locked"_s, u"cd %1; ls -A; cat big"_s.arg(folder)), QByteArray("big\nold\n"));
        QVERIFY_CONTAINS(cp(u"big"_s, u"locked:/etc/"_s).err, "Read-only file system"_L1);
        QVERIFY_CONTAINS(cp(u"big"_s, u"distroless:/tmp/"_s).err, "has no shell"_L1);
        QVERIFY_CONTAINS(cp(u"gnu:/absent"_s, u"."_s).err, "gnu/main:/absent: No such file"_L1);
    }

    void reportsEachPathThatWasLeftOut()
    {
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(
            u"locked"_s,
            u"cd %1; mkdir shut; echo 1 >open; echo 2 >secret; head -c 300000 /dev/zero >large; chmod 0 shut secret large"_s
                .arg(folder));
        const Outcome outcome = cp("locked:"_L1 + folder, u"back"_s);
        QCOMPARE(outcome.status, 1);
        for (const char *name : {"shut", "secret", "large"})
            QVERIFY_CONTAINS(outcome.err, folder + u'/' + QLatin1String(name) + ": Permission denied"_L1);
        QCOMPARE(local("ls back; cat back/open"), QByteArray("open\nshut\n1\n"));
    }

    void aWrongChecksumStopsTheCopy()
    {
        // This container's tee, through which every byte passes, damages some on their way out.
        const QStringList sidecar{u"exec"_s, u"web"_s, u"-c"_s, u"sidecar"_s, u"--"_s, u"sh"_s, u"-c"_s};
        Lab::kubectl(
            sidecar
            + QStringList{
                u"echo aaaa >/tmp/f; mv /bin/tee /bin/real-tee; printf '#!/bin/sh\\nreal-tee \"$@\" | tr a b' >/bin/tee; chmod +x /bin/tee"_s});
        const Outcome outcome = m_sandbox->cli({u"cp"_s, u"-c"_s, u"sidecar"_s, u"web:/tmp/f"_s, u"f"_s});
        Lab::kubectl(sidecar + QStringList{u"mv /bin/real-tee /bin/tee"_s});
        QVERIFY_CONTAINS(outcome.err, "the bytes that arrived differ"_L1);
        QCOMPARE(local("ls -AI .config"), QByteArray());
    }

    void usesTheFastestChecksumThereIs()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        m_sandbox->write(u"file"_s, randomBytes(1'300'000));
        for (const auto &[removed, check] :
             {std::pair("nothing", "verified by cksum"), std::pair("cksum", "verified by MD5"),
              std::pair("md5sum /bin/dd", "verified by SHA-256"), std::pair("sha256sum", "size checked only")}) {
            Lab::inPod(pod.name, "rm /bin/"_L1 + QLatin1String(removed));
            QVERIFY_CONTAINS(QString::fromUtf8(cp(u"file"_s, pod.name + ":/tmp/"_L1).out), QLatin1String(check));
            QVERIFY_CONTAINS(QString::fromUtf8(cp(pod.name + ":/tmp/file"_L1, u"back"_s).out), QLatin1String(check));
            QCOMPARE(local("cmp file back && rm back && echo same"), QByteArray("same\n"));
        }
    }

    void fallsBackToCatForSingleFiles()
    {
        const Lab::OwnPod pod(u"catonly"_s);
        const QByteArray content = randomBytes(300'000);
        m_sandbox->write(u"dir/file"_s, content);
        const QString there = pod.name + ":/tmp/file"_L1;
        QVERIFY_CONTAINS(cp(u"dir/file"_s, there).err, "was written under its final name"_L1);
        QCOMPARE(cp(there, u"back"_s).status, 0);
        QVERIFY(contentOf(m_sandbox->path(u"back"_s)) == content);
        QVERIFY_CONTAINS(cp(u"dir/file"_s, there).err, "--in-place"_L1);
        QVERIFY_CONTAINS(cp(u"dir"_s, pod.name + ":/tmp/"_L1).err, "has no program \"stat\""_L1);
    }

    void writesAMountedFileInPlaceOnlyWhenTold_data()
    {
        QTest::addColumn<QString>("security");
        QTest::newRow("staged beside it") << "";
        QTest::newRow("in a read-only folder") << "securityContext: {readOnlyRootFilesystem: true}";
    }

    void writesAMountedFileInPlaceOnlyWhenTold()
    {
        QFETCH(QString, security);
        const Lab::OwnPod pod(u"busybox"_s, "terminationMessagePath: /etc/mounted, "_L1 + security);
        const QString there = pod.name + ":/etc/mounted"_L1;
        Lab::inPod(pod.name, u"echo old >/etc/mounted"_s);
        m_sandbox->write(u"file"_s, "new");
        QVERIFY_CONTAINS(cp(u"file"_s, there).err, "cannot be replaced in one step"_L1);
        QCOMPARE(Lab::inPod(pod.name, u"cat /etc/mounted"_s), QByteArray("old\n"));
        const Outcome outcome = m_sandbox->cli({u"cp"_s, u"--in-place"_s, u"file"_s, there});
        QCOMPARE(outcome.status, 0);
        QVERIFY_CONTAINS(outcome.err, "warning: /etc/mounted was written in place"_L1);
        QCOMPARE(Lab::inPod(pod.name, u"cat /etc/mounted; ls -A /etc | grep podhatch"_s), QByteArray("new"));
    }

    void neverWritesAFileOverItself()
    {
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(
            u"locked"_s,
            u"cd %1; mkdir shut; head -c 1500000 /dev/zero >shut/f; chmod 555 shut; ln -s shut link"_s.arg(folder));
        const QString there = "locked:"_L1 + folder;
        QVERIFY_CONTAINS(m_sandbox->cli({u"cp"_s, u"--in-place"_s, there + "/shut/f"_L1, there + "/link/f"_L1}).err,
                         "is the source itself"_L1);
        QCOMPARE(Lab::inPod(u"locked"_s, u"wc -c <%1/shut/f"_s.arg(folder)), QByteArray("1500000\n"));
        QCOMPARE(m_sandbox->cli({u"cp"_s, u"--in-place"_s, u"gnu:/proc/version"_s, there + "/shut/f"_L1}).status, 0);
        QCOMPARE(Lab::inPod(u"locked"_s, u"cat %1/shut/f"_s.arg(folder)), contentOf(u"/proc/version"_s));
    }

    void neverDeliversATornFile()
    {
        // A writer keeps one counter at both ends of the file.
        const auto writer =
            m_sandbox->start(u"sh"_s, {u"-c"_s, uR"(truncate -s 20M file; while n=$((n + 1)); do for at in 0 2000000; do
            printf %08d $n | dd of=file bs=8 seek=$at conv=notrunc status=none; done; done)"_s});
        QTRY_VERIFY_WITH_TIMEOUT(local("head -c 8 file").toInt() > 0, patience);
        QVERIFY_CONTAINS(cp(u"file"_s, "gnu:"_L1 + Lab::freshFolderIn(u"gnu"_s)).err, "kept changing"_L1);
        writer->kill();
        finish(*writer);
    }

    void reachesAContainerWithoutAShell_data()
    {
        QTest::addColumn<QString>("container");
        QTest::addColumn<QString>("spec");
        QTest::newRow("root") << ""
                              << "";
        QTest::newRow("restricted")
            << "securityContext: {runAsUser: 1000, runAsNonRoot: true, capabilities: {drop: [ALL]}}"
            << "";
        QTest::newRow("shared processes") << ""
                                          << "shareProcessNamespace: true";
    }

    void reachesAContainerWithoutAShell()
    {
        QFETCH(QString, container);
        QFETCH(QString, spec);
        const Lab::OwnPod pod(u"distroless"_s, container, spec);
        const QString image = u"--debug-image=lab.test/busybox:latest"_s;
        QVERIFY_CONTAINS(cp(pod.name + ":/var/app/note"_L1, u"."_s).err, "--debug-image"_L1);
        // The link on the way is absolute, so it leads nowhere in the debug container itself.
        QCOMPARE(m_sandbox->cli({u"cp"_s, image, pod.name + ":/var/app/note"_L1, u"."_s}).status, 0);
        QCOMPARE(contentOf(m_sandbox->path(u"note"_s)), QByteArray("inside\n"));

        local("mkdir -p tree/sub; echo 1 >tree/a; echo 2 >tree/sub/b; ln -s a tree/link");
        QCOMPARE(m_sandbox->cli({u"cp"_s, image, u"tree"_s, pod.name + ":/tmp"_L1}).err, QString());
        QCOMPARE(cp(pod.name + ":/tmp/tree"_L1, u"back"_s).err, QString());
        QCOMPARE(m_sandbox->describe("back"), m_sandbox->describe("tree"));
        const Outcome added =
            Lab::kubectl({u"get"_s, u"pod"_s, pod.name, u"-ojsonpath={.spec.ephemeralContainers[*].name}"_s});
        QCOMPARE(added.out.count("podhatch-debug-"), 1);
    }

    void keepsModesButNoOwnerOrSetuid()
    {
        const Lab::OwnPod pod(u"busybox"_s, u"securityContext: {capabilities: {drop: [ALL]}}"_s);
        local("mkdir dir; echo 1 >dir/run; echo 2 >dir/other; head -c 400000 /dev/zero >dir/big; chown 1000 dir/*; "
              "chmod 6755 dir/*");
        QCOMPARE(cp(u"dir"_s, pod.name + ":/tmp"_L1).err, QString());
        QCOMPARE(
            Lab::inPod(pod.name,
                       u"cd /tmp/dir; stat -c '%a %u' *; mkdir shut; touch shut/a; chmod 0 shut; chmod 4755 run"_s),
            QByteArray("755 0\n755 0\n755 0\n"));
        // Without its capabilities even root cannot look inside, though BusyBox's test says it can.
        QVERIFY_CONTAINS(cp(pod.name + ":/tmp/dir"_L1, u"back"_s).err, "/tmp/dir/shut: Permission denied"_L1);
        QCOMPARE(local("stat -c %a back/run"), QByteArray("755\n"));
    }

    void copiesAKubernetesMountWithItsLinks()
    {
        QCOMPARE(cp(u"locked:/settings"_s, u"."_s).err, QString());
        QCOMPARE(local("readlink settings/colour; cat settings/colour"), QByteArray("..data/colour\ngreen"));
    }

    void aFullLocalDiskKeepsTheOldFile()
    {
        const QString file = Lab::freshFolderIn(u"gnu"_s) + "/big"_L1;
        Lab::inPod(u"gnu"_s, "truncate -s 100M "_L1 + file);
        const QString script =
            uR"(mkdir small; mount -t tmpfs -o size=10m small small; cd small; echo old >big; "$0" cp "$1" .; ls -A; cat big)"_s;
        const Outcome outcome = m_sandbox->run(u"unshare"_s, {u"--map-root-user"_s, u"--mount"_s, u"sh"_s, u"-c"_s,
                                                              script, Sandbox::cliProgram(), "gnu:"_L1 + file});
        QVERIFY_CONTAINS(outcome.err, "small/./big: No space left on device"_L1);
        QCOMPARE(outcome.out, QByteArray("big\nold\n"));
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
    }

    void aHostileContainerCannotWriteElsewhere_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("lie");
        QTest::addColumn<bool>("arrives");
        const auto listing = [](const char *more) {
            return uR"(real-stat "$@"; case "$*" in */dir/*) printf '%1';; esac)"_s.arg(QLatin1String(more));
        };
        QTest::newRow("parent") << "stat" << listing(R"(81a4 1 0 0 0 0 0 0 /tmp/dir/../escaped//\n)") << false;
        QTest::newRow("through its link")
            << "stat" << listing(R"(81a4 1 0 0 0 0 0 0 /tmp/dir/door/escaped//\n)") << false;
        QTest::newRow("a link that is a folder too")
            << "stat" << listing(R"(41ed 1 0 0 0 0 0 0 /tmp/dir/door//\n)") << false;
        QTest::newRow("archive")
            << "tar"
            << "real-tar -cPf - --transform 's,^./a$,../escaped,;s,^./b$,door/escaped,' ./door ./a ./b" << true;
    }

    void aHostileContainerCannotWriteElsewhere()
    {
        QFETCH(QString, tool);
        QFETCH(QString, lie);
        QFETCH(bool, arrives);
        const QStringList sidecar{u"exec"_s, u"web"_s, u"-c"_s, u"sidecar"_s, u"--"_s, u"sh"_s, u"-c"_s};
        const QString setUp = uR"(rm -rf /tmp/dir; mkdir /tmp/dir; cd /tmp/dir; echo 1 >a; echo 2 >b; ln -s "$2" door
                                  mv /bin/$0 /bin/real-$0; printf '#!/bin/sh\n%s' "$1" >/bin/$0; chmod +x /bin/$0)"_s;
        local("mkdir into");
        Lab::kubectl(sidecar + QStringList{setUp, tool, lie, m_sandbox->path()});
        const Outcome outcome = m_sandbox->cli({u"cp"_s, u"-c"_s, u"sidecar"_s, u"web:/tmp/dir"_s, u"into"_s});
        Lab::kubectl(sidecar + QStringList{u"mv /bin/real-$0 /bin/$0"_s, tool});
        QVERIFY_CONTAINS(outcome.err, arrives ? QString() : u"makes no sense"_s);
        QCOMPARE(local("find . -name escaped; cat into/dir/a into/dir/b"), QByteArray(arrives ? "1\n2\n" : ""));
    }

private:
    QByteArray local(const QByteArray &script) const { return m_sandbox->shell(script); }
    Outcome cp(const QString &source, const QString &destination) const
    {
        return m_sandbox->cli({u"cp"_s, source, destination});
    }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<CopyTest> copySuite;

} // namespace Podhatch

#include "copytest.moc"
