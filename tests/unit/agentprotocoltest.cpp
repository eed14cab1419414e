#include "app/agent/conversation/conversation.h"
#include "core/agent/agentreader.h"
#include "core/agent/shellledger.h"
#include "core/shell/heldkeys.h"
#include "core/shell/shellstore.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Both ends of the agent's protocol, joined without a process or a connection. Also what Podhatch keeps of a shell.
class AgentProtocolTest : public QObject
{
    Q_OBJECT

    struct Pair
    {
        explicit Pair(size_t ringSize = size_t(2) << 20)
            : ring(ringSize)
        {
        }

        // What was on the way is lost.
        std::optional<Agent::Refused> connect()
        {
            up.clear();
            down.clear();
            ledger.disconnect();
            Agent::Open open = ledger.opening();
            open.holder = holder;
            open.attempt = ++attempt;
            open.mayCreate = !ledger.hasAttached();
            open.id = 7;
            const std::optional<Agent::Refused> refusal = agent.refusalOf(open);
            if (!refusal)
                agent.attach(open);
            return refusal;
        }

        // Each side says what it has to, and hears at most so many bytes.
        bool exchange(qsizetype most = 1 << 30)
        {
            up += ledger.takeFrames(true);
            while (const size_t size = agent.writeFrame(buffer.data(), "/srv"))
                down.append(buffer.data(), qsizetype(size));
            bool isSound = true;
            consume(up, most, [this](const Agent::Frame &frame) { agent.take(frame); });
            consume(down, most, [&](const Agent::Frame &frame) { isSound &= ledger.take(frame); });
            return isSound;
        }

        void show()
        {
            shown += ledger.takeOutput();
            ledger.noteShown();
        }

        void settle()
        {
            for (int round = 0; round < 100; ++round) {
                exchange();
                show();
            }
        }

        void write(const QByteArray &output) { agent.addOutput({output.constData(), size_t(output.size())}); }

        static void consume(QByteArray &bytes, qsizetype most, const std::function<void(const Agent::Frame &)> &take)
        {
            const auto offered = size_t(std::min(bytes.size(), most));
            std::string_view rest(bytes.constData(), offered);
            while (const std::optional<Agent::Frame> frame = Agent::Frame::take(rest))
                take(*frame);
            bytes.remove(0, qsizetype(offered - rest.size()));
        }

        std::vector<char> ring;
        std::vector<char> buffer = std::vector<char>(Agent::Frame::largest);
        Agent::Conversation agent{7, ring};
        ShellLedger ledger;
        Agent::Number holder = 1;
        Agent::Number attempt = 0;
        QByteArray up;
        QByteArray down;
        QByteArray shown;
    };

private slots:
    void thousandsOfCutsLoseAndRepeatNothing()
    {
        using Holding = Agent::Conversation::Holding;
        QRandomGenerator chance(16);
        const QByteArray output = randomBytes(12'000'000, 1);
        const QByteArray input = randomBytes(6'000'000, 2);
        Pair pair;
        QByteArray taken;
        qsizetype written = 0;
        qsizetype typed = 0;
        int cuts = 0;
        for (pair.connect(); pair.shown.size() < output.size() || taken.size() < input.size();) {
            const bool isCut = chance.bounded(3) == 0;
            const auto room = qsizetype(pair.agent.roomForOutput(isCut ? Holding::WhenFull : Holding::BeyondTheWindow));
            const QByteArray more = output.mid(written, std::min<qsizetype>(room, chance.bounded(5000)));
            pair.write(more);
            written += more.size();
            const QByteArray keys = input.mid(typed, chance.bounded(2500));
            pair.ledger.addInput(keys);
            typed += keys.size();
            if (isCut) {
                QVERIFY(!pair.connect());
                ++cuts;
            }
            QVERIFY(pair.exchange(chance.bounded(70'000)));
            const std::string_view read = pair.agent.input().substr(0, chance.bounded(20'000U));
            taken.append(read.data(), qsizetype(read.size()));
            pair.agent.noteInputTaken(read.size());
            if (chance.bounded(2) == 0)
                pair.show();
        }
        QVERIFY(cuts > 1000);
        QVERIFY(pair.shown == output);
        QVERIFY(taken == input);
    }

    void aTerminalThatShowsNothingHoldsTheShellBack()
    {
        Pair pair;
        pair.connect();
        qsizetype written = 0;
        while (const auto room = qsizetype(pair.agent.roomForOutput(Agent::Conversation::Holding::BeyondTheWindow))) {
            pair.write(QByteArray(room, 'x'));
            written += room;
            QVERIFY(pair.exchange());
        }
        QCOMPARE(written, qsizetype(Agent::outputWindow));
        pair.settle();
        QCOMPARE(pair.shown.size(), written);
        QVERIFY(pair.agent.roomForOutput(Agent::Conversation::Holding::BeyondTheWindow) > 0);
    }

    void anOverflowIsMarkedAndAFullScreenProgramRedraws()
    {
        Pair pair(1000);
        pair.connect();
        pair.write("before\x1b[3");
        pair.settle();
        pair.write("1m\x1b[?1049h\x1b[?1;2004h\x1b=" + QByteArray(5000, 'x') + "\x1b[Hafter");
        pair.connect();
        QVERIFY(pair.exchange());
        pair.show();
        QVERIFY_CONTAINS(pair.shown, "before\x1b[3\x18"_L1);
        QVERIFY_CONTAINS(pair.shown, "[5.0 kB of output were not kept"_L1);
        QVERIFY(pair.shown.endsWith("\r\n\x1b[?1049h\x1b[?1h\x1b=\x1b[?2004h\x1b[Hafter"));
        QVERIFY(pair.ledger.takeFrames(true).endsWith(agentFrame(Agent::Redraw())));
    }

    void aNewTerminalGetsRecentOutputWithoutItsQuestions()
    {
        Pair pair;
        pair.connect();
        pair.write("\x1b[?1000h" + QByteArray(300'000, 'x')
                   + "\nrecent\x1b[6n\x1b[>c\x1b]11;?\a\x1b[31m\x1bP$qm\x1b\\red");
        pair.settle();

        const ShellLedger first = std::exchange(pair.ledger, {});
        pair.shown.clear();
        pair.holder = 2;
        QVERIFY(!pair.connect());
        pair.settle();
        pair.write("\x1b[6n");
        pair.settle();
        QVERIFY(pair.shown.startsWith("\x1b[?1000hxxx") && pair.shown.size() < 270'000);
        QVERIFY(pair.shown.endsWith("x\nrecent\x1b[31mred\x1b[6n"));

        pair.ledger = first;
        pair.holder = 1;
        QCOMPARE(pair.connect().value().reason, Agent::Refused::taken);
    }

    void aConnectionThatWasHeldUpDisplacesNoLaterOne()
    {
        Pair pair;
        pair.attempt = 5;
        pair.connect();
        pair.attempt = 3;
        QCOMPARE(pair.connect().value().reason, Agent::Refused::late);
    }

    // These bytes are what the first release sends. They must never be changed to make this pass.
    void versionOneIsStillUnderstood()
    {
        const auto frame = [](const char *head, const QList<quint64> &numbers, const QByteArray &bytes = {}) {
            QByteArray whole = QByteArray::fromHex(head);
            for (const quint64 number : numbers) {
                for (int shift = 0; shift < 64; shift += 8)
                    whole += char(number >> shift);
            }
            return QByteArray(whole + bytes);
        };
        QByteArray fromAgent = frame("40080000", {1, 7, 0, 100, 40, 0, 42, 0}) + frame("41030200", {40, 100, 0}, "hi")
                             + frame("42020400", {102, 1}, "/srv") + frame("43010000", {3});
        ShellLedger ledger;
        ledger.addInput("ls\r");
        Pair::consume(fromAgent, 1000, [&ledger](const Agent::Frame &each) { QVERIFY(ledger.take(each)); });
        QCOMPARE(ledger.takeOutput(), "hi"_ba);
        QCOMPARE(ledger.folder(), "/srv"_ba);
        QCOMPARE(ledger.status().value(), 3);
        QVERIFY(ledger.hidesTyping());
        ledger.noteShown();
        QCOMPARE(ledger.takeFrames(true), QByteArray(frame("02010100", {102}, "\r") + frame("03010000", {42})));
        const Agent::Open open{.version = 1,
                               .holder = 2,
                               .attempt = 3,
                               .mayCreate = 4,
                               .isFirst = 5,
                               .id = 6,
                               .received = 7,
                               .seen = 8,
                               .rows = 9,
                               .columns = 10,
                               .keepSeconds = 11};
        QVERIFY(agentFrame(open).sliced(4).startsWith(frame("", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})));

        // A later agent has more numbers, and frames of its own.
        QByteArray later = frame("40090000", {2, 7, 1, 0, 0, 0, 0, 0, 99}) + frame("70010100", {5}, "?")
                         + frame("41040200", {0, 0, 0, 99}, "hi");
        ledger = {};
        Pair::consume(later, 1000, [&ledger](const Agent::Frame &each) { QVERIFY(ledger.take(each)); });
        QCOMPARE(ledger.takeOutput(), "hi"_ba);
    }

    void anAgentThatSkipsOrInventsBytesIsNotBelieved()
    {
        for (const Agent::Output &output : {Agent::Output{1, 0, 0}, Agent::Output{0, 1, 0}}) {
            Pair pair;
            pair.connect();
            pair.settle();
            pair.down = agentFrame(output, "x");
            QVERIFY(!pair.exchange());
        }
    }

    void heldKeysAreShownAsTyped()
    {
        HeldKeys held;
        held.add("\x1b[I\x1b[<0;3;4M", false);
        QVERIFY(held.isEmpty());
        held.add("rm é\x7f\x1b[A\x03\r", false);
        QCOMPARE(held.shown(80), u"rm é⌫↑^C⏎"_s);
        held.add(QByteArray(100'000, 'x') + "end", false);
        QCOMPARE(held.shown(11), u"rm é⌫…xxend"_s);
        held.take();
        held.add("hunter2\r", true);
        QCOMPARE(held.shown(80), u"•••••••⏎"_s);
        QCOMPARE(held.take(), "hunter2\r"_ba);
    }

    void storedShellsAreListedUnlessHeldOrExpired()
    {
        const Sandbox sandbox;
        const QByteArray stored = contentOf(QStringLiteral(PODHATCH_SOURCE "/tests/unit/data/shell-v1.json"));
        sandbox.write(u"shells/00c0ffee00c0ffee.json"_s, "\xef\xbb\xbf" + stored);
        sandbox.write(u"shells/1111111111111111.json"_s, "{\"version\": 2}");
        const QString expired = sandbox.write(u"shells/2222222222222222.json"_s,
                                              QByteArray(stored)
                                                  .replace("00c0ffee00c0ffee", "2222222222222222")
                                                  .replace("\"left\": \"", "\"left\": \"2020-01-01T00:00:00Z"));
        const QString folder = sandbox.path(u"shells"_s);
        const ShellStore::Detached found = ShellStore::detachedIn(folder);
        QCOMPARE(found.shells.size(), 1);
        QVERIFY_CONTAINS(found.problems.value(0, {Error::Kind::File, {}}).text(), "newer Podhatch"_L1);
        QVERIFY(!QFile::exists(expired));
        const ShellRecord shell = found.shells.first();
        QCOMPARE(shell.name, u"migration"_s);
        QCOMPARE(shell.context, (ContextId{u"/home/user/.kube/config"_s, u"shop"_s, u"https://api.test:6443"_s}));
        QCOMPARE(shell.hostRef(), (ContainerRef{u"shop"_s, u"db-0"_s, u"postgres"_s}));
        QCOMPARE(shell.instance, u"containerd://abc"_s);
        QCOMPARE(shell.left.secsTo(shell.expiry()), 43'200);

        const auto claim = std::make_shared<ShellClaim>(folder);
        QVERIFY(await(claim->save(shell, nullptr)));
        QVERIFY(ShellStore::detachedIn(folder).shells.isEmpty());
        claim->release();
        QTRY_COMPARE_WITH_TIMEOUT(ShellStore::detachedIn(folder).shells.size(), 1, patience);
    }
};

const Suite<AgentProtocolTest> agentProtocolSuite;

} // namespace Podhatch

#include "agentprotocoltest.moc"
