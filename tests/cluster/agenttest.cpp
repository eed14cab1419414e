#include "core/agent/agentprogram.h"
#include "core/agent/agentreader.h"
#include "core/agent/shellledger.h"
#include "core/shell/shell.h"
#include "core/workspace/agentpolicy.h"
#include "tests/support/agenttraces.h"
#include "tests/support/ownnamespace.h"

#include <QRegularExpression>
#include <QScopeGuard>

using namespace Qt::StringLiterals;

namespace Podhatch {

#define QTRY_SAYS(process, text)                                                                                       \
    QTRY_VERIFY2_WITH_TIMEOUT(heard(process).contains(text), heard(process).constData(), patience)

// Where the agent runs and what it does there, through podhatch-cli.
class AgentTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox.emplace(); }

    void bothBuildsAreSmallAndKeepAShell_data()
    {
        QTest::addColumn<QByteArray>("processor");
        QTest::newRow("x86-64") << "x86_64"_ba;
        QTest::newRow("arm64") << "aarch64"_ba;
    }

    // qemu is given no libraries, so this also shows that each is static.
    void bothBuildsAreSmallAndKeepAShell()
    {
        QFETCH(QByteArray, processor);
        const QList<AgentProgram> programs = AgentProgram::embedded();
        const auto program = std::ranges::find(programs, processor, &AgentProgram::processor);
        QVERIFY(program != programs.end());
        QVERIFY(program->bytes.size() < 400'000);
        QVERIFY(!program->bytes.contains("ld-musl") && !program->bytes.contains("ld-linux"));
        QFile::setPermissions(m_sandbox->write(u"home/agent-test"_s, program->bytes),
                              QFile::ReadOwner | QFile::ExeOwner);

        ShellLedger ledger;
        QByteArray shown;
        for (const Agent::Number attempt : {1, 2}) {
            const auto process = m_sandbox->start(
                u"sh"_s, {u"-c"_s, u"cd home && exec qemu-%1 ./agent-test create name 0000000000000007 /"_s.arg(
                                       QLatin1String(processor))});
            Agent::Open open = ledger.opening();
            open = {open.version, 5, attempt, 1, open.isFirst, 7, open.received, open.seen, 24, 80, 60};
            process->write(
                agentFrame(open, QByteArray("/usr\0read a; echo got $a; read b; echo $a$b $PWD; exit 5", 56)));
            ledger.addInput(attempt == 1 ? "4\r" : "2\r");
            AgentReader reader;
            reader.add("in /home\n");
            const auto hears = [&](const QByteArray &text) {
                reader.add(process->readAllStandardOutput());
                while (const std::optional<AgentReader::Message> message = reader.next()) {
                    if (const auto *frame = std::get_if<Agent::Frame>(&*message))
                        ledger.take(*frame);
                }
                process->write(ledger.takeFrames(true));
                return shown.append(ledger.takeOutput()).contains(text) && (attempt == 1 || ledger.status());
            };
            QTRY_VERIFY2_WITH_TIMEOUT(hears(attempt == 1 ? "got 4" : "42 /usr"), shown.constData(), patience);
            if (attempt == 2)
                process->write(agentFrame(Agent::End()));
            process->closeWriteChannel();
            QCOMPARE(finish(*process).status, 0);
            ledger.disconnect();
        }
        QCOMPARE(ledger.status().value(), 5);
        QVERIFY(!QFile::exists(m_sandbox->path(u"home"_s)));
    }

    void itIsOffUntilAllowed()
    {
        QCOMPARE(folderOfAgent({u"gnu"_s}), QString());
        QVERIFY_CONTAINS(shell({u"gnu"_s, u"--session=a"_s}, "exit\n").err, "--agent on"_L1);
        QCOMPARE(folderOfAgent({u"gnu"_s, u"--agent=on"_s}), u"/tmp/.podhatch-0"_s);
        QCOMPARE(folderOfAgent({u"gnu"_s}), QString());

        QVERIFY_CONTAINS(m_sandbox->cli({u"agent"_s, u"allow"_s}).out, ".podhatch-UID"_L1);
        QCOMPARE(folderOfAgent({u"busybox"_s}), u"/tmp/.podhatch-0"_s);
        QCOMPARE(folderOfAgent({u"gnu"_s, u"--context=sni"_s}), QString());
        QCOMPARE(folderOfAgent({u"gnu"_s, u"--agent=off"_s}), QString());
        m_sandbox->set(u"PODHATCH_AGENT"_s, u"off"_s);
        QCOMPARE(folderOfAgent({u"gnu"_s, u"--agent=on"_s}), QString());
        m_sandbox->environment.remove(u"PODHATCH_AGENT"_s);
        QVERIFY_CONTAINS(shell({u"gnu"_s, u"--agent=maybe"_s}, {}).err, "on or off"_L1);
        QVERIFY_CONTAINS(shell({u"gnu"_s, u"--session=../a"_s}, {}).err, "name of a session"_L1);

        const auto workspace = m_sandbox->workspace();
        ContextMarks{.isReadOnly = true}.store(workspace->settings(), idOf(*workspace));
        QVERIFY(workspace->settings().flush());
        QVERIFY(!AgentPolicy::of(*workspace, idOf(*workspace)).forNewShell());
        QVERIFY_CONTAINS(shell({u"gnu"_s, u"--agent=on"_s}, "exit\n").err, "read-only"_L1);
    }

    void findsAPlaceOrSaysWhyNot()
    {
        const QString on = u"--agent=on"_s;
        QCOMPARE(folderOfAgent({u"locked"_s, on}), u"/data/.podhatch-1000"_s);
        QCOMPARE(folderOfAgent({u"notar"_s, on, u"--context=operator"_s}), u"/tmp/.podhatch-0"_s);
        QVERIFY_CONTAINS(whyNoAgent(u"catonly"_s), "no program \"uname\""_L1);

        const Lab::OwnPod pod(
            u"toybox"_s, u"securityContext: {readOnlyRootFilesystem: true}, volumeMounts: [{name: a, mountPath: /a}]"_s,
            u"volumes: [{name: a, emptyDir: {medium: Memory, sizeLimit: 1Mi}}]"_s);
        QCOMPARE(folderOfAgent({pod.name, on}), u"/a/.podhatch-0"_s);
        Lab::inPod(pod.name, u"cat /dev/zero >/a/filler"_s);
        QVERIFY_CONTAINS(whyNoAgent(pod.name), "No folder in the container"_L1);
        QTRY_LEAVES_NOTHING(pod.name);
    }

    void anotherProcessorGetsAnOrdinaryShell()
    {
        const auto workspace = m_sandbox->workspace({.usesAgent = true});
        ShellLaunch launch{.container = {u"default"_s, u"gnu"_s, {}},
                           .command = u"exit 4"_s,
                           .lasting = AgentPolicy::of(*workspace, idOf(*workspace)).forNewShell()};
        launch.lasting->programs = {{"riscv64", "x", "00"}};
        const Shell plain(clusterOf(*workspace), launch, {80, 24});
        int status = 0;
        connect(&plain, &Shell::exited, this, [&status](int each) { status = each; });
        QTRY_COMPARE_WITH_TIMEOUT(status, 4, patience);
        QVERIFY_CONTAINS(plain.whyNoAgent(), "no agent for the node's processor"_L1);
    }

    void aClusterCanForbidIt()
    {
        const Lab::OwnPod pod(u"busybox"_s, u"env: [{name: PODHATCH_AGENT, value: 'off'}]"_s);
        QVERIFY_CONTAINS(whyNoAgent(pod.name), "PODHATCH_AGENT=off"_L1);

        // The policy is the one in the manual, for one namespace.
        const Lab::OwnNamespace space;
        space.create(
            {u"{apiVersion: v1, kind: Pod, metadata: {name: guarded}, spec: {terminationGracePeriodSeconds: 0, "
             u"containers: [{name: main, image: 'lab.test/busybox:latest', imagePullPolicy: Never}]}}"_s});
        const QByteArray manual = contentOf(QStringLiteral(PODHATCH_SOURCE "/docs/security.md"));
        QByteArray policy = manual.mid(manual.indexOf("apiVersion: admissionregistration"));
        policy = policy.left(policy.indexOf("```")) + "  matchResources: {namespaceSelector: {matchLabels: "
               + "{kubernetes.io/metadata.name: " + space.name.toLatin1() + "}}}\n";
        const QString file = m_sandbox->write(u"policy.yaml"_s, policy);
        const auto removal = qScopeGuard([&file] { Lab::kubectl({u"delete"_s, u"-f"_s, file}); });
        QCOMPARE(Lab::kubectl({u"create"_s, u"-f"_s, file}).err, QString());
        space.kubectl(u"wait pod/guarded --for=condition=Ready"_s);
        QTRY_VERIFY_WITH_TIMEOUT(whyNoAgent(space.name + "/guarded"_L1).contains("agent is not allowed here"_L1),
                                 patience);
    }

    void aSessionOutlivesKillAndGivesItsStatus()
    {
        const Lab::OwnPod pod(u"gnu"_s);
        const QStringList session{pod.name, u"--agent=on"_s, u"--session=migration"_s};
        const auto first = startShell(session, "n=41; echo $n!\n");
        QTRY_SAYS(*first, "41!");
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(m_sandbox->path(u".config/podhatch/shells"_s), u"*.json"_s).isEmpty(), patience);
        QVERIFY_CONTAINS(m_sandbox->cli({u"shells"_s}).err, "No shell is detached"_L1);

        const QByteArray agents = Lab::inPod(pod.name, uR"(for process in /proc/[0-9]*; do
            grep -qs podhatch-agent $process/comm && grep VmRSS $process/status; done)"_s);
        qint64 kilobytes = 0;
        for (const QByteArray &word : agents.simplified().split(' '))
            kilobytes += word.toInt();
        QVERIFY2(kilobytes > 0 && kilobytes < 4000, agents.constData());
        QCOMPARE(Lab::inPod(pod.name, u"cd /proc/net; tail -qn +2 tcp tcp6 udp udp6; grep ' @' unix; echo none"_s),
                 "none\n"_ba);

        first->kill();
        finish(*first);
        QVERIFY_CONTAINS(m_sandbox->cli({u"shells"_s, u"-o"_s, u"json"_s}).out, "\"session\": \"migration\""_L1);
        // What is in the agent's place is checked before it runs.
        Lab::inPod(pod.name, u"cd /tmp/.podhatch-0; f=$(echo agent-*); rm $f; echo touch /tmp/ran >$f; chmod +x $f"_s);
        const Outcome second = shell(session, "echo $((++n))! $(ls /tmp); exit 7\n");
        QCOMPARE(second.status, 7);
        QVERIFY_CONTAINS(second.out, "41!"_L1);
        QVERIFY_CONTAINS(second.out, "42!\r\n"_L1);
        QVERIFY_CONTAINS(second.err, "Attached to the shell"_L1);
        QTRY_LEAVES_NOTHING(pod.name);

        const auto third = startShell(session, "echo n is ${n:-unset}; sleep 1000\n");
        QTRY_SAYS(*third, "n is unset");
        third->terminate();
        QVERIFY_CONTAINS(finish(*third).err, "--session migration"_L1);
        QVERIFY_CONTAINS(m_sandbox->cli({u"shells"_s, u"end"_s, u"migration"_s}).out, "Ended migration"_L1);
        QTRY_LEAVES_NOTHING(pod.name);

        const auto fourth = startShell(session, "echo $((6 * 7))!\n");
        QTRY_SAYS(*fourth, "42!");
        QTRY_VERIFY_WITH_TIMEOUT(m_sandbox->shell("cat .config/podhatch/shells/*.json").contains("containerd:"),
                                 patience);
        fourth->kill();
        pod.replace();
        const Outcome fifth = shell(session, "exit 0\n");
        QVERIFY_CONTAINS(fifth.err, "has been replaced"_L1);
        QVERIFY_CONTAINS(fifth.err, "Started a new lasting shell"_L1);
    }

    void aSlowReaderHoldsTheProgramBackAndLosesNothing()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const QByteArray script = "mkfifo gate; " + Sandbox::cliProgram().toUtf8() + " shell gnu --agent on <<'END' | "
                                + "{ cat gate; cat; } >out\ncd " + folder.toUtf8()
                                + "; seq 1 900000 & echo $! >pid; wait; exit\nEND\n";
        const auto reader = m_sandbox->start(u"sh"_s, {u"-c"_s, QString::fromUtf8(script)});
        QByteArray before;
        const auto isHeldBack = [&] {
            QTest::qWait(300);
            const QByteArray now = Lab::inPod(u"gnu"_s, u"grep wchar /proc/$(cat %1/pid)/io"_s.arg(folder));
            return now.size() > 13 && std::exchange(before, now) == now;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isHeldBack(), patience);
        m_sandbox->shell(": >gate");
        QCOMPARE(finish(*reader).status, 0);
        QVERIFY(contentOf(m_sandbox->path(u"out"_s)).replace("\r", "").contains(m_sandbox->shell("seq 2 900000")));
    }

    void aTerminalHoldsKeysAndCanDetach()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        m_sandbox->set(u"HTTPS_PROXY"_s, link->proxyUrl());
        const auto terminal = m_sandbox->start(
            u"script"_s,
            {u"-qec"_s, Sandbox::cliProgram() + " --context hidden shell busybox --agent on"_L1, u"/dev/null"_s});
        QTRY_SAYS(*terminal, "# ");
        link.reset();
        QTRY_SAYS(*terminal, "Reconnecting");
        terminal->write("echo $((6 * 7))!\r");
        QTRY_SAYS(*terminal, "Held, and Ctrl-C discards: echo $((6 * 7))!⏎");
        link.emplace(QStringList(), port);
        QTRY_SAYS(*terminal, "Ctrl-Y sends, Ctrl-C discards: echo $((6 * 7))!⏎");
        terminal->write("\x19");
        QTRY_SAYS(*terminal, "42!");
        terminal->write("\r~d");
        QTRY_SAYS(*terminal, "Detached. To return");
        QCOMPARE(finish(*terminal).status, 0);
        const QByteArray name = m_sandbox->cli({u"shells"_s}).out.split('\n').value(1).split(' ').first();
        QCOMPARE(
            shell({u"--context=hidden"_s, u"busybox"_s, u"--agent=on"_s, "--session="_L1 + name}, "exit 6\n").status,
            6);
    }

    void noOtherUserOrContainerCanAttach()
    {
        const Lab::OwnNamespace space;
        const QString container = u"{name: %1, image: 'lab.test/busybox:latest', imagePullPolicy: Never, "
                                  u"volumeMounts: [{name: tmp, mountPath: /tmp}]}"_s;
        space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: pair}, spec: {terminationGracePeriodSeconds: 0, "
                      u"volumes: [{name: tmp, emptyDir: {}}], containers: [%1, %2]}}"_s.arg(container.arg(u"a"_s),
                                                                                            container.arg(u"b"_s))});
        space.kubectl(u"wait pod/pair --for=condition=Ready"_s);
        const QString pod = space.name + "/pair"_L1;
        const auto owner =
            startShell({pod, u"-c=a"_s, u"--agent=on"_s, u"--session=s"_s}, "secret=41; echo $secret!\n");
        QTRY_SAYS(*owner, "41!");
        const auto inside = [&](const QString &name, const QString &script) {
            return m_sandbox
                ->cli({u"exec"_s, pod, u"-c"_s, name, u"--"_s, u"sh"_s, u"-c"_s, "cd /tmp/.podhatch-0; "_L1 + script})
                .out;
        };
        const QByteArray gone = agentFrame(Agent::Refused{Agent::Refused::gone});
        const QString visit = u"./agent-* find s 0 / </dev/null"_s;
        QCOMPARE(inside(u"a"_s, u"stat -c %a ."_s), "700\n"_ba);
        QCOMPARE(inside(u"a"_s, visit + "; echo $?"_L1), "0\n"_ba); // Its own user gets in.
        // Even with the folder opened up, and with the socket under the name that the other container looks for.
        QCOMPARE(inside(u"a"_s, u"chmod 777 . *; su app -c '%1'; chmod 700 ."_s.arg(visit)), gone);
        QCOMPARE(inside(u"b"_s, u"ln -s shell-*@s shell-$(stat -Lc %i /proc/self/ns/mnt)@s; "_s + visit), gone);
        QVERIFY_CONTAINS(shell({pod, u"-c=b"_s, u"--agent=on"_s, u"--session=s"_s}, "echo [$secret]; exit\n").out,
                         "[]"_L1);
        owner->write("exit $secret\n");
        QCOMPARE(finish(*owner).status, 41);
    }

private:
    Outcome shell(const QStringList &arguments, const QByteArray &input) const
    {
        return m_sandbox->cli(QStringList{u"shell"_s} + arguments, input);
    }

    std::unique_ptr<QProcess> startShell(const QStringList &arguments, const QByteArray &input) const
    {
        std::unique_ptr<QProcess> process =
            m_sandbox->start(Sandbox::cliProgram(), QStringList{u"shell"_s} + arguments);
        process->write(input);
        return process;
    }

    static QByteArray heard(QProcess &process)
    {
        const QByteArray all = process.property("heard").toByteArray() + process.readAllStandardOutput();
        process.setProperty("heard", all);
        return all;
    }

    // As the shell finds it: the working folder of its parent, if that is the agent. Its input ends without an exit.
    QString folderOfAgent(const QStringList &arguments) const
    {
        const Outcome outcome = shell(arguments, "echo \"[$((6 * 7))$(readlink /proc/$PPID/cwd)]\"");
        const QRegularExpressionMatch found =
            QRegularExpression(uR"(\[42(.*)\])"_s).match(QString::fromUtf8(outcome.out));
        return found.hasMatch() && outcome.status == 0 ? found.captured(1) : "failed: "_L1 + outcome.err;
    }

    QString whyNoAgent(const QString &pod) const
    {
        const Outcome outcome = shell({pod, u"--agent=on"_s}, "exit 3\n");
        return outcome.status == 3 ? outcome.err : u"There was no shell."_s;
    }

    std::optional<Sandbox> m_sandbox;
};

#undef QTRY_SAYS

const Suite<AgentTest> agentSuite;

} // namespace Podhatch

#include "agenttest.moc"
