#include "core/files/filepath.h"
#include "core/files/listingparser.h"
#include "core/files/localfilesystem.h"
#include "core/files/tarbatch.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class FilesTest : public QObject
{
    Q_OBJECT

private slots:
    void readsAnyLegalName()
    {
        const auto listed = parseListings(
            "to-folder ./l/\n89ed 5 100 7 UNKNOWN ./a b\n\xff ./\na1ff 1 1 0 root ./l/\nend ./3/\nunreadable ././\n",
            {"one", "two"});
        QVERIFY_OK(listed);
        const FolderContent &content = *listed->first();
        QCOMPARE(content.entries[0].name, QByteArray("a b\n\xff ."));
        QCOMPARE(content.entries[0].mode, 0755U); // Without setuid.
        QCOMPARE(content.entries[0].owner, u"7"_s);
        QVERIFY(content.entries[1].linksToFolder);
        QCOMPARE(content.unexamined, 1);
        QVERIFY(!listed->last());
        QCOMPARE(FilePath::display(content.entries[0].name), uR"(a b\n\xff .)"_s);
    }

    void refusesAHostileListing_data()
    {
        QTest::addColumn<QByteArray>("records");
        QTest::newRow("parent") << QByteArray("41ed 0 0 0 root ./../\n");
        QTest::newRow("path") << QByteArray("81a4 0 0 0 root ./../../etc/passwd/\n");
        QTest::newRow("absolute") << QByteArray("81a4 0 0 0 root .//etc/\n");
        QTest::newRow("NUL") << QByteArray("41ed 0 0 0 root ./..\0x/\n", 24);
        QTest::newRow("link and folder of one name") << QByteArray("a1ff 0 0 0 root ./a/\n41ed 0 0 0 root ./a/\n");
        QTest::newRow("negative size") << QByteArray("81a4 -1 0 0 root ./a/\n");
    }

    void refusesAHostileListing()
    {
        QFETCH(QByteArray, records);
        QVERIFY(!parseListings(records + "end ./1/\n", {"folder"}));
    }

    void packsAnyNameAndDropsWhatIsCutOff()
    {
        const QByteArray name = QByteArray(120, 'd') + "/\xff\n" + QByteArray(200, 'n');
        const Result<QByteArray> archive = packFiles({{{name}, "one"}, {{"cut"}, QByteArray(5000, 'x')}});
        QVERIFY_OK(archive);
        QCOMPARE(unpackFiles(*archive).value(name), QByteArray("one"));
        QCOMPARE(unpackFiles(archive->left(4000)).keys(), QByteArrayList{name});
    }

    void mergingNeverWritesThroughALink()
    {
        const Sandbox sandbox;
        sandbox.write(u"from/tree/door/loot"_s, "new");
        sandbox.write(u"from/tree/note"_s, "new");
        sandbox.write(u"outside/note"_s, "old");
        sandbox.write(u"to/tree/kept"_s, "old");
        QVERIFY(QFile::link(sandbox.path(u"outside"_s), sandbox.path(u"to/tree/door"_s)));
        QVERIFY(QFile::link(sandbox.path(u"outside/note"_s), sandbox.path(u"to/tree/note"_s)));

        const CopyResult result = copyLocally(sandbox, "from/tree", "to", true);
        QCOMPARE(result.failures.size(), 1);
        QCOMPARE(QDir(sandbox.path(u"outside"_s)).entryList(QDir::Files), QStringList{u"note"_s});
        QCOMPARE(contentOf(sandbox.path(u"outside/note"_s)), QByteArray("old"));
        QCOMPARE(contentOf(sandbox.path(u"to/tree/note"_s)), QByteArray("new"));
        QCOMPARE(contentOf(sandbox.path(u"to/tree/kept"_s)), QByteArray("old"));
    }

    void replacesOnlyWhenAllowed()
    {
        const Sandbox sandbox;
        sandbox.write(u"a"_s, "new");
        const QString old = sandbox.write(u"to/a"_s, "old");
        QCOMPARE(copyLocally(sandbox, "a", "to", false).taken, QByteArrayList{"a"});
        QCOMPARE(contentOf(old), QByteArray("old"));
        QVERIFY(copyLocally(sandbox, "a", "to", true).isWhole());
        QCOMPARE(contentOf(old), QByteArray("new"));
    }

private:
    static CopyResult copyLocally(const Sandbox &sandbox, const char *source, const char *destination, bool replace)
    {
        const auto local = std::make_shared<LocalFileSystem>();
        return Lab::copy({local,
                          {sandbox.path(QString::fromUtf8(source)).toUtf8()},
                          local,
                          sandbox.path(QString::fromUtf8(destination)).toUtf8(),
                          replace});
    }
};

const Suite<FilesTest> filesSuite;

} // namespace Podhatch

#include "filestest.moc"
