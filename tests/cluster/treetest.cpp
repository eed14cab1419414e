#include "tests/support/lab.h"

#include <QRandomGenerator>

#include <filesystem>
#include <fstream>
#include <sys/stat.h>
#include <utime.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Random trees go up and come back under random cuts. PODHATCH_TEST_SEEDS=N runs more of them.
class TreeTest : public QObject
{
    Q_OBJECT

private slots:
    void comesBackTheSame_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::addColumn<QString>("context");
        QTest::addColumn<quint32>("seed");
        quint32 seed = 0;
        for (int round = 0; round < std::max(qEnvironmentVariableIntValue("PODHATCH_TEST_SEEDS"), 1); ++round) {
            for (const auto &[pod, context] :
                 {std::pair("busybox", "direct"), std::pair("gnu", "direct"), std::pair("notar", "direct"),
                  std::pair("locked", "direct"), std::pair("busybox", "v4"), std::pair("catonly", "direct")}) {
                ++seed;
                QTest::addRow("%s %s %u", pod, context, seed) << pod << context << seed;
            }
        }
    }

    void comesBackTheSame()
    {
        QFETCH(QString, pod);
        QFETCH(QString, context);
        QFETCH(quint32, seed);
        Sandbox sandbox;
        m_chance.seed(seed);
        m_room = 5'000'000; // The locked pod has 8 MiB.
        grow(sandbox.path(u"tree"_s).toUtf8(), 0);
        // With nothing but cat a container takes no folders, so a debug container does the work.
        const auto own = pod == "catonly"_L1 ? std::make_unique<Lab::OwnPod>(pod) : nullptr;
        const QString folder = own ? u"/tmp"_s : Lab::freshFolderIn(pod);
        const QString there = (own ? own->name : pod) + u':' + folder;

        // The agent crosses each connection first.
        const Lab::BadLink link(
            {u"--mbit=80"_s, u"--cut-after=%1"_s.arg(testsAgent ? 800'000 : 500'000), u"--seed=%1"_s.arg(seed)});
        const Lab::SquidLog log;
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const QStringList cp{u"--context"_s, context, u"cp"_s, u"--debug-image=lab.test/busybox:latest"_s};
        const Outcome up = sandbox.cli(cp + QStringList{u"tree"_s, there});
        QVERIFY2(up.status == 0, qPrintable(up.err));
        const Outcome down = sandbox.cli(cp + QStringList{there + "/tree"_L1, u"back"_s});
        QVERIFY2(down.status == 0, qPrintable(down.err));

        QCOMPARE(sandbox.describe("back"), sandbox.describe("tree"));
        QCOMPARE(Lab::inPod(own ? own->name : pod, u"cd %1; echo .p* *"_s.arg(folder)), QByteArray(".p* tree\n"));
        QTRY_VERIFY2_WITH_TIMEOUT(log.lines().size() > 12, "The link was hardly cut.", patience);
        Lab::inPod(pod, own ? QString() : u"chmod -R u+w %1; rm -r %1"_s.arg(folder));
        sandbox.shell("chmod -R u+w .");
    }

private:
    template<typename T>
    T oneOf(std::initializer_list<T> choices)
    {
        return std::data(choices)[m_chance.bounded(int(choices.size()))];
    }

    QByteArray randomName()
    {
        QByteArray name;
        for (int parts = m_chance.bounded(1, 5); parts > 0; --parts) {
            const auto byte = char(m_chance.bounded(1, 256));
            name += oneOf<QByteArray>({"a", "-", ".", " ", "\n", "*", "\\", "'", "\"", "$(x)", "%s", "ü", "中", " -> ",
                                       QByteArray(60, 'n'), QByteArray(1, byte == '/' ? '_' : byte)});
        }
        return name;
    }

    QByteArray randomContent(qint64 size)
    {
        const QByteArray noise = randomBytes(size, m_chance.generate());
        m_room -= size + 4096;
        return m_chance.bounded(3) == 0 ? noise.toHex().left(size) : noise;
    }

    void grow(const QByteArray &folder, int depth)
    {
        std::filesystem::create_directory(folder.toStdString());
        if (depth == 0)
            std::ofstream(folder.toStdString() + "/large")
                << randomContent(m_chance.bounded(1'100'000, 2'000'000)).toStdString();
        for (int count = m_chance.bounded(depth == 0 ? 20 : 0, depth == 0 ? 30 : 12); count > 0; --count) {
            const QByteArray path = folder + '/' + randomName();
            const int kind = m_chance.bounded(10);
            const qint64 size = m_chance.bounded(oneOf({1, 600, 600, 5000, 5000, 70'000, 600'000}));
            if (std::filesystem::exists(std::filesystem::symlink_status(path.toStdString())))
                continue;
            if (kind == 0) {
                std::filesystem::create_symlink(oneOf<QByteArray>({"/etc", "..", randomName()}).toStdString(),
                                                path.toStdString());
            } else if (kind < 3 && depth < 4) {
                grow(path, depth + 1);
                stamp(path, oneOf({0755U, 0700U, 0555U}));
            } else if (size < m_room) {
                std::ofstream(path.toStdString()) << randomContent(size).toStdString();
                stamp(path, oneOf({0644U, 0600U, 0755U, 0444U, 0666U}));
            }
        }
    }

    void stamp(const QByteArray &path, quint32 mode)
    {
        const time_t time = m_chance.bounded(1, 2'000'000'000);
        const utimbuf times{time, time};
        utime(path.constData(), &times);
        chmod(path.constData(), mode);
    }

    QRandomGenerator m_chance;
    qint64 m_room = 0;
};

const Suite<TreeTest> treeSuite;

} // namespace Podhatch

#include "treetest.moc"
