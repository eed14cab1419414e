#include "tests/gui/user.h"
#include "ui/features/editor/textformat.h"
#include "ui/kit/codeedit.h"

#include <QDesktopServices>
#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace Podhatch {

class EditorTest : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl &url) { m_opened = url.toLocalFile(); }

private slots:
    void keepsEncodingAndLineEnds_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after"); // With a line "é" put in front.
        QTest::newRow("empty") << QByteArray() << QByteArray("é\n");
        QTest::newRow("no last line end") << QByteArray("a\nb") << QByteArray("é\na\nb");
        QTest::newRow("CRLF with BOM") << QByteArray("\xef\xbb\xbfx\r\n") << QByteArray("\xef\xbb\xbfé\r\nx\r\n");
        QTest::newRow("mixed") << QByteArray("a\r\nb\nc\rd\r\n") << QByteArray("é\r\na\r\nb\nc\rd\r\n");
        QTest::newRow("UTF-16") << QByteArray("\xff\xfex\0\r\0\n\0", 8)
                                << QByteArray("\xff\xfe\xe9\0\r\0\n\0x\0\r\0\n\0", 14);
        QTest::newRow("what Qt would tidy")
            << QByteArray("x\n\u00a0\u2028\u2029\ty\n") << QByteArray("é\nx\n\u00a0\u2028\u2029\ty\n");
        QTest::newRow("padded with nulls") << QByteArray("ü\n\0\0", 5) << QByteArray("é\nü\n\0\0", 8);
    }

    void keepsEncodingAndLineEnds()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QTextDocument document;
        const Result<TextFormat> format = TextFormat::load(before, document);
        QVERIFY_OK(format);
        QTextCursor(&document).insertText(u"é\n"_s);
        QCOMPARE(*format->save(document), after);
    }

    void keepsAChosenEncoding_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("ISO-8859-1") << QByteArray("\xfc\n") << u"é\n"_s << QByteArray("\xe9\n\xfc\n");
        QTest::newRow("windows-1252") << QByteArray("\xfc\n") << u"€"_s << QByteArray("\x80\xfc\n");
        QTest::newRow("Shift_JIS") << QByteArray("\x96\x7b\r\n") << u"日"_s << QByteArray("\x93\xfa\x96\x7b\r\n");
        QTest::newRow("UTF-16LE") << QByteArray("x\0\n\0", 4) << u"é"_s << QByteArray("\xe9\0x\0\n\0", 6);
    }

    void keepsAChosenEncoding()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, typed);
        QTextDocument document;
        QCOMPARE(TextFormat::load(before, document).error().kind, Error::Kind::Damaged);
        const Result<TextFormat> format = TextFormat::load(before, document, QTest::currentDataTag());
        QVERIFY_OK(format);
        QTextCursor(&document).insertText(typed);
        QTEST(*format->save(document), "after");
    }

    void refusesWhatItWouldDamage()
    {
        QTextDocument document;
        QVERIFY(!TextFormat::load(contentOf(u"/bin/sh"_s), document));
        for (const auto &[encoding, use] : TextFormat::encodings())
            QVERIFY2(!TextFormat::load(contentOf(u"/bin/sh"_s), document, encoding), encoding);
        QVERIFY(!TextFormat::load("cut short \xc3", document));
        QVERIFY(!TextFormat::load("cut short \x96", document, "Shift_JIS"));
        const Result<TextFormat> latin = TextFormat::load("\xfc\n", document, "ISO-8859-1");
        QTextCursor(&document).insertText(u"中"_s);
        QVERIFY_CONTAINS(latin->save(document).error().message, "Line 1"_L1);
    }

    void editsAndKeepsModeOwnerAndLink()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const auto remote = [&folder](const QString &script) {
            return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(folder) + script);
        };
        remote(
            uR"(printf 'server:\r\n  port: 80\r\n' >real; chown 1000:7 real; chmod 640 real; ln -s real app.yaml)"_s);
        const Sandbox sandbox;
        User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        User::click(user.rowIn("fileList", u"app.yaml → real"_s, user.enter(folder)), 2);
        QTRY_SHOWS(user, "editorStatus", u"YAML · UTF-8 · CRLF"_s);
        const auto *edit = user.see<CodeEdit>("editor");
        QTRY_VERIFY_WITH_TIMEOUT(!edit->document()->firstBlock().layout()->formats().isEmpty(), patience);
        if (qEnvironmentVariableIsSet("PODHATCH_TEST_HIGHLIGHTER"))
            QCOMPARE(Highlighter::engine(), qEnvironmentVariable("PODHATCH_TEST_HIGHLIGHTER"));

        User::press(u"ctrl+f"_s);
        User::type(u"80"_s);
        User::press(u"Escape"_s);
        User::type(u"8080\ntls: true"_s);
        User::press(u"ctrl+s"_s);
        const QString look = u"cat real; stat -c '%a %u %g' real; ls -A; readlink app.yaml"_s;
        QTRY_COMPARE_WITH_TIMEOUT(
            remote(look), QByteArray("server:\r\n  port: 8080\r\n  tls: true\r\n640 1000 7\napp.yaml\nreal\nreal\n"),
            patience);

        // Someone else's change keeps the size and the time.
        remote(u"touch -r real /tmp/stamp; echo S | dd of=real bs=1 count=1 conv=notrunc; touch -r /tmp/stamp real"_s);
        User::type(u" # mine"_s);
        QVERIFY(!user.window.close());
        user.click("saveAndCloseButton");
        QTRY_SHOWS(user, "editorNotice", "has changed since it was opened"_L1);
        QVERIFY(remote(look).startsWith("Server"));
        user.click("saveAnywayButton");
        QTRY_VERIFY_WITH_TIMEOUT(remote(look).contains("true # mine\r\n640 1000 7"), patience);
    }

    void asksForTheEncodingAndSavesWithoutLoss()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, uR"(printf '\344\340\n' >%1/old.txt)"_s.arg(folder));
        const auto stored = [&folder] { return Lab::inPod(u"gnu"_s, u"cat %1/old.txt"_s.arg(folder)); };
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        User::click(user.rowIn("fileList", u"old.txt"_s, user.enter(folder)), 2);
        QTRY_SHOWS(user, "editorPage", "not valid UTF-8"_L1);
        User::press(u"Return"_s);
        auto *edit = user.see<CodeEdit>("editor");
        QCOMPARE(edit->toPlainText(), u"äà\n"_s);

        User::press(u"ctrl+r"_s);
        user.choose("encodingChooser", u"Cyrillic (windows-1251)"_s);
        user.click("openWithEncodingButton");
        QTRY_SHOWS(user, "editorStatus", "windows-1251"_L1);
        edit->insertPlainText(u"я中"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "editorNotice", u"Line 1 has the character \"中\""_s);
        QCOMPARE(edit->toPlainText(), u"я中да\n"_s);
        QCOMPARE(stored(), QByteArray("\xe4\xe0\n"));
        User::press(u"BackSpace"_s);
        User::press(u"ctrl+s"_s);
        QTRY_COMPARE_WITH_TIMEOUT(stored(), QByteArray("\xff\xe4\xe0\n"), patience);
    }

    void saysWhyItCannotSave()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, u"locked"_s, CommandId::files});
        User::click(user.rowIn("fileList", u"colour → ..data/colour"_s, user.enter(u"/settings"_s)), 2);
        const auto *edit = user.see<CodeEdit>("editor");
        User::type(u"dark "_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "editorNotice", "Read-only file system"_L1);
        QCOMPARE(edit->toPlainText(), u"dark green"_s);
    }

    void offersToWriteAMountedFileInPlace()
    {
        const Lab::OwnPod pod(u"busybox"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::files});
        User::click(user.rowIn("fileList", u"hosts"_s, user.enter(u"/etc"_s)), 2);
        user.see("editor");
        User::type(u"10.0.0.1 db\n"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "editorNotice", "it is a mount point"_L1);
        user.click("saveAnywayButton");
        QTRY_VERIFY_WITH_TIMEOUT(Lab::inPod(pod.name, u"cat /etc/hosts"_s).startsWith("10.0.0.1 db\n#"), patience);
    }

    void uploadsWhatAnotherProgramSaves()
    {
        QDesktopServices::setUrlHandler(u"file"_s, this, "noteOpened");
        const QString folder = Lab::freshFolderIn(u"busybox"_s);
        Lab::inPod(u"busybox"_s, u"cd %1; echo old >run.sh; chmod 755 run.sh"_s.arg(folder));
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, u"busybox"_s, CommandId::files});
        User::click(user.rowIn("fileList", u"run.sh"_s, user.enter(folder)));
        User::press(u"shift+F4"_s);
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(m_opened), QByteArray("old\n"), patience);
        QDesktopServices::unsetUrlHandler(u"file"_s);
        QVERIFY(!QFileInfo(m_opened).isExecutable());

        // In place, and then as most editors do it.
        for (const auto &[script, content] :
             {std::pair("echo new >$f", "new\n755\n"), std::pair("echo newer >$f~; mv $f~ $f", "newer\n755\n")}) {
            sandbox.shell("f=" + m_opened.toUtf8() + "; " + script);
            QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(u"busybox"_s, u"cd %1; cat run.sh; stat -c %a run.sh"_s.arg(folder)),
                                      QByteArray(content), patience);
        }
        QTRY_SHOWS(user, "transferStatus", "Uploaded"_L1);

        // In production, the answer to one question uploads the last of two saves.
        user.click("contextSettingsButton");
        user.click("productionBox");
        User::press(u"Escape"_s);
        sandbox.shell("echo first >" + m_opened.toUtf8());
        user.see("contextNameField");
        sandbox.shell("echo second >" + m_opened.toUtf8());
        QTest::qWait(2000);
        user.fill("contextNameField", u"direct\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(u"busybox"_s, u"cat %1/run.sh"_s.arg(folder)), QByteArray("second\n"),
                                  patience);
        QTRY_SHOWS(user, "transferStatus", "Uploaded"_L1);
        QVERIFY(!user.sees("contextNameField"));
        user.click("transferDismiss");
        QTRY_VERIFY_WITH_TIMEOUT(!QFile::exists(m_opened), patience);
    }

    void previewsAnImage()
    {
        const Sandbox sandbox;
        QImage picture(3000, 2000, QImage::Format_RGB32);
        picture.fill(QColor(10, 200, 30));
        QVERIFY(picture.save(sandbox.path(u"chart.png"_s)));
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        QCOMPARE(sandbox.cli({u"cp"_s, u"chart.png"_s, "gnu:"_L1 + folder}).status, 0);
        const User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        User::click(user.rowIn("fileList", u"chart.png"_s, user.enter(folder)), 2);
        QWidget *view = user.see("imageView");
        QCOMPARE(view->grab().toImage().pixelColor(view->rect().center()), QColor(10, 200, 30));
        QTRY_SHOWS(user, "editorStatus", u"3000 × 2000"_s);
    }

private:
    QString m_opened;
};

const Suite<EditorTest> editorSuite;

} // namespace Podhatch

#include "editortest.moc"
