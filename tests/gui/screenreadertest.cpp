#include "tests/support/lab.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What a screen reader gets from the real program, through AT-SPI on a session bus of its own.
class ScreenReaderTest : public QObject
{
    Q_OBJECT

private slots:
    void readsATerminal()
    {
        const Lab::OwnPod pod(u"busybox"_s, u"command: [sleep, '600']"_s);
        const QJsonObject heard = listen(u"--shell"_s, pod.name);
        QCOMPARE(heard[u"role"].toString(), u"terminal"_s);
        QVERIFY(heard[u"textBeforeCaret"].toString().endsWith("# "_L1));
        checkReading(heard);
    }

    void readsALog()
    {
        const Lab::OwnPod pod(u"busybox"_s,
                              u"command: [sh, -c, 'for i in `seq 20000`; do echo line-$i of text; sleep 0.01; "
                              u"[ ! -e /tmp/stop ] || sleep 600; done']"_s);
        const QJsonObject heard = listen(u"--logs"_s, pod.name);
        QCOMPARE(heard[u"role"].toString(), u"text"_s);
        QVERIFY(heard[u"textBeforeCaret"].toString().endsWith("text\n"_L1));
        checkReading(heard);
    }

private:
    static QJsonObject listen(const QString &flag, const QString &pod)
    {
        Sandbox sandbox;
        sandbox.environment.remove(u"AT_SPI_BUS_ADDRESS"_s);
        sandbox.set(u"XDG_RUNTIME_DIR"_s, sandbox.path());
        sandbox.set(u"GSETTINGS_BACKEND"_s, u"memory"_s);
        sandbox.set(u"QT_LINUX_ACCESSIBILITY_ALWAYS_ON"_s, u"1"_s);
        const Outcome outcome = sandbox.run(
            u"dbus-run-session"_s,
            {u"--"_s, u"/usr/bin/python3"_s, QStringLiteral(PODHATCH_SOURCE "/tests/gui/screenreader.py"),
             sandbox.path(u"heard.json"_s), QCoreApplication::applicationDirPath() + "/podhatch"_L1, flag, pod});
        if (outcome.status != 0)
            qWarning("%s", qPrintable(outcome.err));
        return QJsonDocument::fromJson(contentOf(sandbox.path(u"heard.json"_s))).object();
    }

    static void checkReading(const QJsonObject &heard)
    {
        QVERIFY_CONTAINS(heard[u"line"].toString(), QRegularExpression(uR"(^line-\d+ of text\n?$)"_s));
        QCOMPARE(heard[u"selected"].toString(), u"line"_s);
        QVERIFY(heard[u"pointFindsCharacter"].toBool());
        QVERIFY(heard[u"caretEvents"].toInt() > 0);
        QVERIFY(heard[u"selectionEvents"].toInt() > 0);
        // Lines come many times faster than that.
        QVERIFY(heard[u"insertions"].toInt() >= 3);
        QVERIFY(heard[u"insertions"].toInt() <= heard[u"seconds"].toDouble() * 11 + 2);
        QCOMPARE(heard[u"linesSpokenTwice"].toInt(-1), 0);
    }
};

const Suite<ScreenReaderTest> screenReaderSuite;

} // namespace Podhatch

#include "screenreadertest.moc"
