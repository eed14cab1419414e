#include "core/agentfiles/answers.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The frames of the agent's file session, and both builds of the agent at the other end of them.
class AgentWireTest : public QObject
{
    Q_OBJECT

private slots:
    void packsOnlyWhatPays_data()
    {
        QTest::addColumn<QByteArray>("piece");
        QTest::addColumn<bool>("isLinkSlow");
        QTest::addColumn<bool>("isPacked");
        const QByteArray noise = randomBytes(60 * 60'000);
        QTest::newRow("text") << QByteArray("a line of a log\n").repeated(225'000) << false << true;
        QTest::newRow("noise") << noise << true << false;
        QTest::newRow("a small gain on a fast link") << noise.toBase64().left(noise.size()) << false << false;
        QTest::newRow("a small gain on a slow link") << noise.toBase64().left(noise.size()) << true << true;
    }

    void packsOnlyWhatPays()
    {
        QFETCH(QByteArray, piece);
        QFETCH(bool, isLinkSlow);
        QFETCH(bool, isPacked);
        const auto writer = std::make_unique<AgentFiles::FrameWriter>();
        const auto reader = std::make_unique<AnswerReader>();
        int packed = 0;
        int batches = 0;
        for (qsizetype at = 0; at < piece.size(); at += 60'000) {
            writer->add(AgentFiles::Data(), {piece.constData() + at, 60'000});
            if (!writer->isFull())
                continue;
            writer->setPace(isLinkSlow, 1 + ++batches / 8 * 4);
            const std::string_view wire = writer->take();
            packed += wire.front() == AgentFiles::Packed::type ? 1 : 0;
            reader->add(QByteArray(wire.data(), qsizetype(wire.size())));
        }
        QVERIFY(isPacked ? packed == batches : packed < batches / 2);
        QByteArray arrived;
        while (const std::optional<Agent::Frame> frame = reader->next())
            arrived.append(bytesOf(*frame));
        QVERIFY(arrived == piece);
    }

    void bothBuildsServeFiles_data()
    {
        QTest::addColumn<QString>("processor");
        QTest::newRow("x86-64") << "x86_64";
        QTest::newRow("arm64") << "aarch64";
    }

    void bothBuildsServeFiles()
    {
        using namespace AgentFiles;
        QFETCH(QString, processor);
        const Sandbox sandbox;
        QFile::setPermissions(sandbox.write(u"home/agent-test"_s, contentOf(":/agent/"_L1 + processor)),
                              QFile::ReadOwner | QFile::ExeOwner);
        sandbox.shell("mkdir root");
        const auto agent = sandbox.start(
            u"sh"_s, {u"-c"_s, u"cd home && exec qemu-%1 ./agent-test serve ~/root 7 /"_s.arg(processor)});

        const QByteArray content = randomBytes(50).toHex().repeated(555) + "end";
        const auto writer = std::make_unique<FrameWriter>();
        writer->setPace(true, FrameWriter::highestLevel);
        writer->add(Write{Write::create, 0, 1}, "/../file");
        writer->add(Data(), {content.constData(), size_t(content.size())});
        writer->add(Close());
        writer->add(Read{0, wholeFile, 1}, "file");
        writer->add(Sum{Sum::crc, 0, wholeFile}, "file");
        writer->add(Sum{Sum::md5, 0, wholeFile}, "file");
        const std::string_view requests = writer->take();
        agent->write(requests.data(), qint64(requests.size()));

        const auto reader = std::make_unique<AnswerReader>();
        QList<Ended> answers;
        QByteArray data;
        qsizetype onWire = 0;
        const auto countAnswers = [&] {
            onWire += agent->bytesAvailable();
            reader->add(agent->readAll());
            while (const std::optional<Frame> frame = reader->next()) {
                if (const std::optional<Ended> ended = frame->as<Ended>())
                    answers.append(*ended);
                data.append(bytesOf(*frame));
            }
            return answers.size();
        };
        QTRY_COMPARE_WITH_TIMEOUT(countAnswers(), 5, patience);
        QVERIFY(!QFile::exists(sandbox.path(u"home"_s)));
        QVERIFY(contentOf(sandbox.path(u"root/file"_s)) == content);
        QVERIFY(data == QByteArray("/\0", 2) + content);
        QVERIFY(onWire < 2000);
        for (const int index : {1, 2})
            QCOMPARE(Checksum::xxh3Text(answers[index].digest), Checksum::of(Checksum::Kind::Xxh3, content));
        QCOMPARE(QByteArray::number(quint64(answers[3].digest)), sandbox.shell("cksum <root/file").split(' ').first());
        const std::array halves{answers[4].value, answers[4].digest};
        QCOMPARE(QByteArray(reinterpret_cast<const char *>(halves.data()), 16).toHex(),
                 sandbox.shell("md5sum <root/file").left(32));
        agent->closeWriteChannel();
        QCOMPARE(finish(*agent).status, 0);
    }
};

const Suite<AgentWireTest> agentWireSuite;

} // namespace Podhatch

#include "agentwiretest.moc"
