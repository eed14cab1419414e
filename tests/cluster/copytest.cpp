#include "tests/support/lab.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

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
        QVERIFY(up.out.contains("verified by MD5"));
        const Outcome down = m_sandbox->cli(
            {u"--context"_s, context, u"cp"_s, "default/"_L1 + pod + u':' + folder + "/tree"_L1, u"back"_s});
        QVERIFY2(down.status == 0, qPrintable(down.err));

        const QByteArray describe = "; { find . -type l -printf '%p %l\\n'; find . ! -type l -printf '%p %y %m "
                                    "%T@\\n'; find . -type f -exec md5sum {} +; } | LC_ALL=C sort";
        QCOMPARE(local("cd back" + describe), local("cd tree" + describe));
        QCOMPARE(Lab::inPod(pod, "ls -A "_L1 + folder), QByteArray("tree\n"));
        Lab::inPod(pod, u"chmod -R u+w %1; rm -r %1"_s.arg(folder));
        local("chmod -R u+w .");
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
        QCOMPARE(local("ls -A"), QByteArray());
    }

    // Through this link a plain `cat` loses the end of its output, and still reports success.
    void aSlowLinkDeliversTheEnd()
    {
        const Lab::BadLink link({u"--mbit=20"_s, u"--delay-ms=25"_s});
        const QString file = Lab::freshFolderIn(u"gnu"_s) + "/big"_L1;
        const QByteArray sum = Lab::inPod(u"gnu"_s, u"head -c 40000000 /dev/urandom | tee %1 | md5sum"_s.arg(file));
        m_sandbox->set(u"HTTPS_PROXY"_s, link.proxyUrl());
        QCOMPARE(cp("gnu:"_L1 + file, u"big"_s).status, 0);
        QCOMPARE(local("md5sum <big"), sum);
    }

    void anInterruptedCopyLeavesNoTrace_data()
    {
        QTest::addColumn<QString>("context");
        QTest::addColumn<bool>("upload");
        QTest::addColumn<int>("signal"); // 0: the link is cut.
        for (const char *context : {"direct", "v4"}) {
            for (const bool upload : {true, false}) {
                QTest::addRow("%s %s cancelled", context, upload ? "up" : "down") << context << upload << SIGINT;
                QTest::addRow("%s %s cut", context, upload ? "up" : "down") << context << upload << 0;
            }
            QTest::addRow("%s up killed", context) << context << true << SIGKILL;
        }
    }

    void anInterruptedCopyLeavesNoTrace()
    {
        QFETCH(QString, context);
        QFETCH(bool, upload);
        QFETCH(int, signal);
        const Lab::BadLink link({signal ? u"--mbit=80"_s : u"--cut-after=3000000"_s});
        m_sandbox->set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const auto remote = [&folder](const QByteArray &script) {
            return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(folder) + QString::fromUtf8(script));
        };
        const auto atDestination = [&](const QByteArray &script) { return upload ? remote(script) : local(script); };
        const QByteArray make = "truncate -s 2G file";
        upload ? local(make) : remote(make);
        atDestination("echo old >file");

        const QString there = "gnu:"_L1 + folder + "/file"_L1;
        const auto copy =
            m_sandbox->start(Sandbox::cliProgram(), {u"--context"_s, context, u"cp"_s, upload ? u"file"_s : there,
                                                     upload ? there : u"file"_s});
        if (signal) {
            QTRY_VERIFY_WITH_TIMEOUT(!atDestination("find . -path './.podhatch-*' -size +100k").isEmpty(), patience);
            ::kill(pid_t(copy->processId()), signal);
        }
        QVERIFY(finish(*copy).status != 0);
        QTRY_COMPARE_WITH_TIMEOUT(atDestination("ls -A; cat file"), QByteArray("file\nold\n"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(remote("cat /proc/[0-9]*/cmdline | tr '\\0' '\\n' | grep -xE -e '-s|dd|tee|md5sum'"),
                                  QByteArray(), patience);
    }

private:
    QByteArray local(const QByteArray &script) const { return m_sandbox->run(u"sh"_s, {}, script).out; }
    Outcome cp(const QString &source, const QString &destination) const
    {
        return m_sandbox->cli({u"cp"_s, source, destination});
    }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<CopyTest> copySuite;

} // namespace Podhatch

#include "copytest.moc"
