#include "core/files/localfilesystem.h"
#include "core/workspace/transferqueue.h"
#include "tests/support/lab.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Copies over links that are slow or break, and copies that are stopped.
class ResumeTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_folder = Lab::freshFolderIn(u"gnu"_s);
    }

    void cleanup()
    {
        m_link.reset();
        Lab::inPod(u"gnu"_s, "rm -rf "_L1 + m_folder);
    }

    // Through this link a plain `cat` loses the end of its output, and still reports success.
    void aSlowLinkDeliversTheEnd()
    {
        useLink({u"--mbit=20"_s, u"--delay-ms=25"_s});
        const QByteArray sum = remote("head -c 40000000 /dev/urandom | tee file | md5sum");
        QCOMPARE(m_sandbox->cli(copyOf(false)).status, 0);
        QCOMPARE(m_sandbox->shell("md5sum <file"), sum);
    }

    void compressesOnASlowLink_data() { addDirections(); }
    void compressesOnASlowLink()
    {
        QFETCH(bool, upload);
        const QByteArray sum = at(!upload, "yes 'a line of a log' | head -c 30000000 | tee file | md5sum");
        useLink({u"--mbit=20"_s});
        QCOMPARE(m_sandbox->cli(copyOf(upload)).status, 0);
        QCOMPARE(at(upload, "md5sum <file"), sum);
        QVERIFY(m_link->bytesCarried() < 3'000'000);
    }

    // No connection carries more than a fifth of the file. The sum of bytes would prove less, because a cut also loses
    // whatever a busy server has not yet passed on.
    void carriesOnFromWhereItWasCut_data() { addDirections(); }
    void carriesOnFromWhereItWasCut()
    {
        QFETCH(bool, upload);
        const QByteArray sum = at(!upload, "head -c 20000000 /dev/urandom | tee file | md5sum");
        useLink({u"--cut-after=4000000"_s, u"--mbit=80"_s});
        const auto copy = m_sandbox->start(Sandbox::cliProgram(), copyOf(upload));
        QVERIFY(holdAtPartial(*copy, upload));
        at(upload, "ln .podhatch-*/file begun");
        send(*copy, SIGCONT);
        QCOMPARE(finish(*copy).err, QString());
        QCOMPARE(at(upload, "md5sum <file; " + namesOfBegun + "; ls -AI .config"), sum + "./file\nfile\n");
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
    }

    void copiesBetweenPodsUnderCuts()
    {
        const QByteArray sum = remote("mkdir dir; head -c 6000000 /dev/urandom | tee dir/file | md5sum");
        const QString other = Lab::freshFolderIn(u"busybox"_s);
        useLink({u"--cut-after=2000000"_s, u"--seed=1"_s, u"--mbit=80"_s});
        QVERIFY(m_sandbox->cli({u"cp"_s, "gnu:"_L1 + m_folder + "/dir"_L1, "busybox:"_L1 + other})
                    .out.contains(testsAgent ? "verified by xxHash" : "verified by cksum and MD5"));
        QCOMPARE(Lab::inPod(u"busybox"_s, u"md5sum <%1/dir/file"_s.arg(other)), sum);
    }

    void noticesASourceThatChanges_data()
    {
        QTest::addColumn<bool>("upload");
        QTest::addColumn<QByteArray>("change");
        for (const bool upload : {true, false}) {
            const char *way = upload ? "up" : "down";
            QTest::addRow("%s, same size and time", way)
                << upload << QByteArray("touch -r file stamp; echo x | dd of=file conv=notrunc; touch -r stamp file");
            QTest::addRow("%s, replaced", way)
                << upload << QByteArray("head -c 9000000 /dev/urandom >new; mv new file");
            QTest::addRow("%s, shrunk", way) << upload << QByteArray("truncate -s 500000 file");
        }
    }

    void noticesASourceThatChanges()
    {
        QFETCH(bool, upload);
        QFETCH(QByteArray, change);
        at(!upload, "head -c 16000000 /dev/urandom >file");
        useLink({u"--cut-after=5000000"_s, u"--mbit=60"_s});
        const auto copy = m_sandbox->start(Sandbox::cliProgram(), copyOf(upload));
        QVERIFY(holdAtPartial(*copy, upload));
        const QByteArray sum = at(!upload, change + "; md5sum <file");
        send(*copy, SIGCONT);
        QCOMPARE(finish(*copy).err, QString());
        QCOMPARE(at(upload, "md5sum <file"), sum);
    }

    void aGrowingLogGivesABoundedCopy()
    {
        remote("head -c 6000000 /dev/urandom >file");
        const auto logger = m_sandbox->start(Lab::path(u"bin/kubectl"_s),
                                             {u"exec"_s, u"gnu"_s, u"--"_s, u"sh"_s, u"-c"_s,
                                              u"while echo line >>%1/file; do sleep 0.01; done"_s.arg(m_folder)});
        useLink({u"--cut-after=2000000"_s, u"--mbit=40"_s});
        const Outcome outcome = m_sandbox->cli(copyOf(false));
        QCOMPARE(outcome.status, 0);
        QVERIFY_CONTAINS(outcome.err, "changed while it was being copied"_L1);
        const QByteArray size = QByteArray::number(QFileInfo(m_sandbox->path(u"file"_s)).size());
        QCOMPARE(m_sandbox->shell("md5sum <file"),
                 remote("head -c " + size + " file | md5sum; mv $PWD $PWD.old; rm -r $PWD.old"));
        finish(*logger);
    }

    void aCancelledCopyLeavesNoTrace_data() { addDirections(); }
    void aCancelledCopyLeavesNoTrace()
    {
        QFETCH(bool, upload);
        const auto copy = startLongCopy(upload);
        QVERIFY(holdAtPartial(*copy, upload));
        send(*copy, SIGINT);
        send(*copy, SIGCONT);
        QCOMPARE(finish(*copy).status, 1);
        QCOMPARE(at(upload, "ls -AI .config; cat file"), QByteArray("file\nold\n"));
        QCOMPARE(m_sandbox->shell("ls .config/podhatch/transfers"), QByteArray());
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
    }

    void aKilledCopyResumesWithTheSameCommand_data() { addDirections(); }
    void aKilledCopyResumesWithTheSameCommand()
    {
        QFETCH(bool, upload);
        const auto copy = startLongCopy(upload);
        QVERIFY(holdAtPartial(*copy, upload, "10M")); // The rest of the margin is for the agent and for framing.
        // Without warning, and as a terminal that closes does it.
        send(*copy, QByteArray(QTest::currentDataTag()).startsWith("v4") ? SIGKILL : SIGHUP);
        send(*copy, SIGCONT);
        finish(*copy);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
        QCOMPARE(at(upload, "cat file"), QByteArray("old\n"));

        useLink({});
        QCOMPARE(m_sandbox->cli(copyOf(upload)).err, QString());
        QCOMPARE(at(upload, "md5sum <file; ls -AI .config"), at(!upload, "md5sum <file") + "file\n");
        QVERIFY(m_link->bytesCarried() < longCopySize - 8'000'000);
    }

    void aMissingContextKeepsWhatHasArrived()
    {
        const auto copy = startLongCopy(false);
        QVERIFY(holdAtPartial(*copy, false));
        copy->kill();
        finish(*copy);
        m_sandbox->set(u"KUBECONFIG"_s, m_sandbox->write(u"empty"_s, ""));
        const auto workspace = m_sandbox->workspace();
        const TransferQueue queue(*workspace);
        QTRY_COMPARE_WITH_TIMEOUT(queue.transfers().size(), 1, patience);
        Transfer *transfer = queue.transfers().first();
        transfer->enqueue();
        QTRY_COMPARE_WITH_TIMEOUT(transfer->state(), Transfer::State::Ended, patience);
        QVERIFY(transfer->result().canResume);
        QVERIFY(hasPartial(false));
    }

    void givesUpOnlyWithoutProgressAndCanGoOn()
    {
        m_sandbox->write(u"file"_s, randomBytes(24'000'000));
        useLink({u"--mbit=20"_s});
        const auto workspace = m_sandbox->workspace();
        CopyRequest request = uploadOf("file", *workspace, u"gnu"_s, m_folder);
        request.tries = 3;
        Transfer transfer(request);
        transfer.start();
        QTRY_VERIFY_WITH_TIMEOUT(hasPartial(true), patience);
        const int port = m_link->port();
        m_link.reset();
        QTRY_COMPARE_WITH_TIMEOUT(transfer.state(), Transfer::State::Ended, patience);
        QVERIFY_CONTAINS(transfer.result().error->message,
                         "3 tries in a row made no progress. Cannot reach the proxy"_L1);
        QVERIFY(transfer.result().canResume && hasPartial(true));

        m_link = std::make_unique<Lab::BadLink>(QStringList(), port);
        transfer.enqueue();
        transfer.start();
        QTRY_COMPARE_WITH_TIMEOUT(transfer.state(), Transfer::State::Ended, patience);
        QVERIFY_WHOLE(transfer.result());
        QCOMPARE(remote("md5sum <file; ls -A"), m_sandbox->shell("md5sum <file") + "file\n");
    }

    void aFolderCarriesOnAfterARestart()
    {
        for (quint32 i = 0; i < 120; ++i)
            m_sandbox->write(u"dir/%1/%2"_s.arg(i % 7).arg(i), randomBytes(100'000, i));
        useLink({u"--mbit=40"_s});
        const auto workspace = m_sandbox->workspace();
        auto queue = std::make_unique<TransferQueue>(*workspace);
        const Transfer *first = queue->add(uploadOf("dir", *workspace, u"gnu"_s, m_folder));
        QTRY_VERIFY_WITH_TIMEOUT(first->progress().filesDone >= 60, patience);
        quit(queue);

        // One staged file is damaged, one is no longer in the source, and a link has been slipped in.
        const QByteArray gone = remote("cd .podhatch-*; set -- $(find dir -type f); touch -r $1 stamp; echo x | dd "
                                       "of=$1 conv=notrunc; touch -r stamp $1; "
                                       "rm $3; ln -s /tmp/escaped $3; printf %s $2");
        m_sandbox->shell("rm " + gone);
        const qint64 before = m_link->bytesCarried();
        queue = std::make_unique<TransferQueue>(*workspace);
        QTRY_VERIFY_WITH_TIMEOUT(
            !queue->transfers().isEmpty() && queue->transfers().first()->state() == Transfer::State::Ended, patience);
        QVERIFY_WHOLE(queue->transfers().first()->result());
        QVERIFY(m_link->bytesCarried() - before < 7'500'000);
        const QByteArray sums = "ls -AI .config; find dir -type f -exec md5sum {} + | LC_ALL=C sort";
        QCOMPARE(remote(sums + "; ls /tmp/escaped"), m_sandbox->shell(sums));
    }

    void asksBeforeContinuingIntoAReplacedPod()
    {
        const Lab::OwnPod pod(u"busybox"_s);
        m_sandbox->write(u"file"_s, randomBytes(12'000'000));
        useLink({u"--mbit=40"_s});
        const auto workspace = m_sandbox->workspace();
        auto queue = std::make_unique<TransferQueue>(*workspace);
        Transfer *transfer = queue->add(uploadOf("file", *workspace, pod.name, u"/tmp"_s));
        QTRY_VERIFY_WITH_TIMEOUT(transfer->progress().bytesDone > 0, patience);
        quit(queue);
        pod.replace();

        queue = std::make_unique<TransferQueue>(*workspace);
        QTRY_VERIFY_WITH_TIMEOUT(
            (transfer = queue->transfers().value(0)) && transfer->state() == Transfer::State::Asking, patience);
        QCOMPARE(transfer->question().kind, CopyQuestion::Kind::PodReplaced);
        QCOMPARE(Lab::inPod(pod.name, u"ls -A /tmp"_s), QByteArray());
        transfer->answer({Conflict::Replace});
        QTRY_COMPARE_WITH_TIMEOUT(transfer->state(), Transfer::State::Ended, patience);
        QCOMPARE(Lab::inPod(pod.name, u"md5sum </tmp/file"_s), m_sandbox->shell("md5sum <file"));
    }

    void carriesOnOnceItsContainerIsBack()
    {
        const Lab::OwnPod pod(u"gnu"_s, stoppableWithVolume, u"volumes: [{name: data, emptyDir: {}}]"_s);
        m_sandbox->write(u"file"_s, randomBytes(24'000'000));
        useLink({u"--mbit=40"_s});
        const auto copy = m_sandbox->start(Sandbox::cliProgram(), {u"cp"_s, u"file"_s, pod.name + ":/data"_L1});
        stopDuringUpload(pod, "8M");
        const Outcome outcome = finish(*copy);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(Lab::inPod(pod.name, u"cd /data; md5sum <file; %1; ls -A"_s.arg(QLatin1String(namesOfBegun))),
                 m_sandbox->shell("md5sum <file") + "./file\nfile\n");
        QCOMPARE(Lab::kubectl({u"get"_s, u"pod"_s, pod.name, u"-ojsonpath={..restartCount}"_s}).out, QByteArray("1"));
    }

    void saysSoIfItsContainerHasEndedForGood()
    {
        const Lab::OwnPod pod(u"gnu"_s, stoppableWithVolume,
                              u"restartPolicy: Never, volumes: [{name: data, emptyDir: {}}]"_s);
        m_sandbox->write(u"file"_s, randomBytes(24'000'000));
        useLink({u"--mbit=20"_s});
        const auto copy = m_sandbox->start(Sandbox::cliProgram(), {u"cp"_s, u"file"_s, pod.name + ":/data"_L1});
        stopDuringUpload(pod, "1100k");
        const Outcome outcome = finish(*copy);
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "and will not run again"_L1);

        // The record stays, since a pod of that name may come back with the same volume.
        QCOMPARE(m_sandbox->shell("ls .config/podhatch/transfers | cut -d. -f2"), QByteArray("json\n"));
        pod.replace();
        useLink({});
        QCOMPARE(m_sandbox->cli({u"cp"_s, u"file"_s, pod.name + ":/data"_L1}).err, QString());
        QCOMPARE(m_sandbox->shell("ls .config/podhatch/transfers"), QByteArray());
    }

private:
    // `begun` is a hard link to a partial file. A copy that starts over makes a new file, and leaves that one behind.
    const QByteArray namesOfBegun = "find . -samefile begun ! -name begun; rm begun";
    const QString stoppableWithVolume = u"command: [sh, -c, 'trap exit TERM; sleep 9999 & wait'], "
                                        "volumeMounts: [{name: data, mountPath: /data}]"_s;

    static void stopDuringUpload(const Lab::OwnPod &pod, const char *size)
    {
        Lab::inPod(
            pod.name,
            u"cd /data; until find . -size +%1 | grep .; do sleep 0.05; done; ln .podhatch-*/file begun; kill 1"_s.arg(
                QLatin1String(size)));
    }

    static constexpr qint64 longCopySize = 40'000'000;

    void addDirections()
    {
        QTest::addColumn<QString>("context");
        QTest::addColumn<bool>("upload");
        for (const char *context : {"direct", "v4"}) {
            for (const bool upload : {true, false})
                QTest::addRow("%s %s", context, upload ? "up" : "down") << context << upload;
        }
    }

    void useLink(const QStringList &faults)
    {
        m_link = std::make_unique<Lab::BadLink>(faults);
        m_sandbox->set(u"HTTPS_PROXY"_s, m_link->proxyUrl());
    }

    QByteArray remote(const QByteArray &script) const
    {
        return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + QString::fromUtf8(script));
    }
    QByteArray at(bool inPod, const QByteArray &script) const
    {
        return inPod ? remote(script) : m_sandbox->shell(script);
    }
    bool hasPartial(bool inPod, const QByteArray &size = "1100k") const
    {
        return !at(inPod, "find . -path './.podhatch-*' -size +" + size).isEmpty();
    }

    static void send(const QProcess &copy, int signal)
    {
        if (copy.processId() > 0)
            ::kill(pid_t(copy.processId()), signal);
    }

    // The copy stands still during each look and afterwards, since on a busy machine it could finish meanwhile.
    bool holdAtPartial(const QProcess &copy, bool upload, const QByteArray &size = "1100k") const
    {
        for (const QDeadlineTimer deadline(2 * patience); !deadline.hasExpired();) {
            send(copy, SIGCONT);
            QTest::qWait(300);
            send(copy, SIGSTOP);
            if (hasPartial(upload, size))
                return true;
        }
        return false;
    }

    QStringList copyOf(bool upload) const
    {
        const QString there = "gnu:"_L1 + m_folder + "/file"_L1;
        const bool withoutV5 = QByteArray(QTest::currentDataTag()).startsWith("v4");
        return {u"--context"_s, withoutV5 ? u"v4"_s : u"direct"_s, u"cp"_s, upload ? u"file"_s : there,
                upload ? there : u"file"_s};
    }

    CopyRequest uploadOf(const QByteArray &name, Workspace &workspace, const QString &pod, const QString &folder) const
    {
        return {std::make_shared<LocalFileSystem>(),
                {m_sandbox->path().toUtf8() + '/' + name},
                Lab::filesOf(clusterOf(workspace), pod),
                folder.toUtf8(),
                Conflict::Ask};
    }

    std::unique_ptr<QProcess> startLongCopy(bool upload)
    {
        at(!upload, "head -c " + QByteArray::number(longCopySize) + " /dev/urandom >file");
        at(upload, "echo old >file");
        useLink({u"--mbit=60"_s});
        return m_sandbox->start(Sandbox::cliProgram(), copyOf(upload));
    }

    // As far as the queue can tell, the program ends.
    void quit(std::unique_ptr<TransferQueue> &queue) const
    {
        queue.reset();
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->shell("ls .config/podhatch/transfers | cut -d. -f2"), QByteArray("json\n"),
                                  patience);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
    }

    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Lab::BadLink> m_link;
    QString m_folder;
};

const Suite<ResumeTest> resumeSuite;

} // namespace Podhatch

#include "resumetest.moc"
