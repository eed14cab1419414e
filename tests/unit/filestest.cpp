#include "core/base/gzip.h"
#include "core/containerfiles/listingparser.h"
#include "core/containerfiles/tarbatch.h"
#include "core/files/filepath.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The formats in which files cross the link.
class FilesTest : public QObject
{
    Q_OBJECT

private slots:
    void readsAnyLegalName()
    {
        const auto listed = parseListings(
            "ru\n89ed 5 100 101 7 8 9 10 /one/\na b\xff .//\na1ff 1 1 1 0 0 0 0 /one/l//\n", {"/one", "/two"});
        QVERIFY_OK(listed);
        const FileEntry &odd = listed->first().entries.first();
        QCOMPARE(odd.name, QByteArray("\na b\xff ."));
        QCOMPARE(odd.modeText(), u"-rwsr-xr-x"_s);
        QCOMPARE(odd.user, 7U);
        QCOMPARE(listed->first().entries.last().type, FileEntry::Type::Link);
        QCOMPARE(listed->last().state, FolderState::Unreadable);
        QCOMPARE(FilePath::display(odd.name), uR"(\na b\xff .)"_s);
    }

    void refusesAHostileListing_data()
    {
        QTest::addColumn<QByteArrayList>("paths");
        QTest::newRow("parent") << QByteArrayList{"/f/.."};
        QTest::newRow("path") << QByteArrayList{"/f/../../etc/passwd"};
        QTest::newRow("elsewhere") << QByteArrayList{"/etc/passwd"};
        QTest::newRow("no folder") << QByteArrayList{"passwd"};
        QTest::newRow("NUL") << QByteArrayList{QByteArray("/f/..\0x", 7)};
        QTest::newRow("twice") << QByteArrayList{"/f/a", "/f/a"};
        QTest::newRow("negative size") << QByteArrayList{"/f/a//\n81a4 -1 0 0 0 0 0 0 /f/b"};
    }

    void refusesAHostileListing()
    {
        QFETCH(QByteArrayList, paths);
        QByteArray output = "r\n41ed 0 0 0 0 0 0 0 /f/sound//\n";
        QVERIFY(parseListings(output, {"/f"}));
        for (const QByteArray &path : std::as_const(paths))
            output += "41ed 0 0 0 0 0 0 0 " + path + "//\n";
        QVERIFY(!parseListings(output, {"/f"}));
    }

    void readsALinksTargetUnlessInDoubt()
    {
        QCOMPARE(parseLinkTarget("/a -> b -> 'c'", "/a", 8), QByteArray("b -> 'c'"));
        QCOMPARE(parseLinkTarget("'/a' -> 'it's'", "/a", 4), QByteArray("it's"));
        QCOMPARE(parseLinkTarget(R"('/a' -> 'it\'s')", "/a", 4), QByteArray());
        QCOMPARE(parseLinkTarget("/other -> b", "/a", 1), QByteArray());
        // The same words from toybox, and from GNU for a target with quotes of its own.
        QCOMPARE(parseLinkTarget("/a -> 'b'", "/a", 1), QByteArray("b"));
        QCOMPARE(parseLinkTarget("/a -> 'b'", "/a", 3), QByteArray("'b'"));
        QCOMPARE(parseLinkTarget("/a -> `b'", "/a", 1), QByteArray());
    }

    void takesNamesOnlyIfTheyAreAllThere()
    {
        const QByteArray output("./a\0./b\nc\0", 10);
        QCOMPARE(*parseNames(output, "2,"), (QByteArrayList{"a", "b\nc"}));
        QCOMPARE(*parseNames({}, "0,"), QByteArrayList());
        QVERIFY(!parseNames(output, "3,"));
        QVERIFY(!parseNames({}, {}));
        QVERIFY(!parseNames(QByteArray("./..\0", 5), "1,"));
    }

    void packsAnyNameAndDropsWhatIsCutOff()
    {
        const QByteArray name = QByteArray(120, 'd') + "/\xff\n" + QByteArray(200, 'n');
        const Result<QByteArray> archive = packFiles({{{name}, "one"}, {{"cut"}, QByteArray(5000, 'x')}});
        QVERIFY_OK(archive);
        QCOMPARE(unpackFiles(*archive).value(name), QByteArray("one"));
        QCOMPARE(unpackFiles(archive->left(4000)).keys(), QByteArrayList{name});
    }

    void checksumsAgreeWithTheTools()
    {
        const Sandbox sandbox;
        for (const Checksum::Kind kind : {Checksum::Kind::Crc, Checksum::Kind::Md5, Checksum::Kind::Sha256}) {
            for (const qsizetype size : {0, 1, 15, 16, 63, 64, 129, 255, 256, 1000, 70'001}) {
                const QByteArray bytes = randomBytes(size);
                Checksum inPieces(kind);
                inPieces.add(QByteArrayView(bytes).first(size / 3));
                inPieces.add(QByteArrayView(bytes).sliced(size / 3));
                QCOMPARE(inPieces.result(),
                         sandbox.run(QLatin1String(Checksum::tool(kind)), {}, bytes).out.split(' ').first());
            }
        }
    }

    void unpacksInPiecesAndRefusesDamage()
    {
        const QByteArray original = randomBytes(1000) + QByteArray(3'000'000, 'x');
        const QByteArray packed = gzipped(original, 6);
        QByteArray unpacked;
        const auto keep = [&unpacked](QByteArrayView bytes) {
            unpacked.append(bytes);
            return Result(Done());
        };
        Gunzip gunzip(keep);
        for (qsizetype at = 0; at < packed.size(); at += 700) {
            QVERIFY(!gunzip.isComplete());
            QVERIFY(gunzip.add(packed.mid(at, 700)));
        }
        QVERIFY(gunzip.isComplete() && unpacked == original);
        QVERIFY(!gunzip.add("more"));
        QVERIFY(!Gunzip(keep).add(QByteArray(packed).replace(500, 1, "!")));
    }
};

const Suite<FilesTest> filesSuite;

} // namespace Podhatch

#include "filestest.moc"
