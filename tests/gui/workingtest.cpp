#include "tests/gui/user.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/logs/logview.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QPlainTextEdit>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Logs, YAML and port-forwards in the window.
class WorkingTest : public QObject
{
    Q_OBJECT

public slots:
    void openUrl(const QUrl &url) { m_opened = url; }

private slots:
    void initTestCase() { m_shop.emplace(); }
    void cleanupTestCase() { m_shop.reset(); }

    void findsWhyAPodCrashesAndFixesItsConfig()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"deploy"_s, u"worker"_s);
        user.click("logsButton");
        QTRY_SHOWS(user, "logView", "QUEUE_URL must start with amqp://"_L1);

        select(user, u"cm"_s, u"worker"_s);
        user.click("yamlButton");
        QTRY_SHOWS(user, "editor", "QUEUE_URL: queue.shop"_L1);
        QVERIFY(!user.textOf("editor").contains("managedFields"_L1));
        replace(user, u"queue.shop:5672"_s, u"amqp://queue"_s);
        m_shop->kubectl(u"patch cm worker -p {\"data\":{\"QUEUE_URL\":\"theirs\"}}"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "manifestNotice", "Someone else has changed"_L1);
        QTRY_SHOWS(user, "editor", "amqp://queue"_L1);
        user.click("forceButton");
        QTRY_SHOWS(user, "diffView", "-   QUEUE_URL: theirs\n+   QUEUE_URL: amqp://queue"_L1);
        user.click("applyButton");
        QTRY_SHOWS(user, "manifestNotice", "Applied"_L1);
        User::press(u"ctrl+shift+w"_s);

        // A pod's details lead to the same place.
        user.goTo(u"worker-"_s);
        QTRY_SHOWS(user, "detailsPane", "from configMap worker"_L1);
        User::click(user.onPage(u"from configMap"_s));
        QTRY_SHOWS(user, "detailsPane", "ConfigMap\nworker"_L1);
        user.click("yamlButton");
        QTRY_SHOWS(user, "editor", "QUEUE_URL: amqp://queue"_L1);
        User::press(u"ctrl+shift+w"_s);

        user.goTo(u"worker-"_s);
        QTRY_SHOWS(user, "detailsPane", "from configMap worker"_L1);
        User::press(u"ctrl+r"_s);
        QTRY_SHOWS(user, "question", "Restart deployment/worker"_L1);
        user.click("confirmButton");
        QTRY_SHOWS(user, "logView", "shipped 20 orders"_L1);
        select(user, u"deploy"_s, u"worker"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "replicasField", "1"_L1);
        user.fill("replicasField", u"0\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(m_shop->kubectl(u"get deploy worker -o jsonpath={.spec.replicas}"_s), u"0"_s,
                                  patience);
    }

    void aSecretShowsOnlyWhenAskedAndARejectionKeepsTheText()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"secrets"_s, u"database"_s);
        User::press(u"Return"_s);
        QTRY_SHOWS(user, "editor", u"password: ••••••••"_s);
        user.click("revealButton");
        QTRY_SHOWS(user, "editor", "password: only-for-the-demo"_L1);
        replace(user, u"type:"_s, u"typo:"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "manifestNotice", "unknown field"_L1);
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "manifestNotice", "not applied"_L1);
        QTRY_SHOWS(user, "editor", "typo: Opaque"_L1);
    }

    void appliesADroppedFile()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        const QString text =
            u"\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: dropped\r\ndata:\r\n  zip: 01234\r\n"_s;
        const QString file = sandbox.write(u"map.yaml"_s, QStringEncoder(QStringEncoder::Utf16LE).encode(text));
        User::dropFromDesktop(file, user.blankIn("resourceTable", nullptr));
        QTRY_SHOWS(user, "diffView", "will be created"_L1);
        QCOMPARE(m_shop->kubectl(u"get cm dropped"_s), QString());
        user.click("applyButton");
        QTRY_COMPARE_WITH_TIMEOUT(m_shop->kubectl(u"get cm dropped -o jsonpath={.data.zip}"_s), u"01234"_s, patience);
    }

    void searchesFiltersCopiesAndSavesALog()
    {
        const Lab::OwnPod pod(u"gnu"_s,
                              u"command: [sh, -c, 'seq -f \"<b>line\\ %.0f\" 3000; seq -s, 400; sleep 999']"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::logs});
        user.click("detailsPaneButton"); // So that the last line, once wrapped, leaves room for the one before.
        QTRY_SHOWS(user, "logView", "399,400"_L1);
        user.click("wrapButton");
        QTRY_VERIFY_WITH_TIMEOUT(
            !user.textOf("logView").contains(" 2985"_L1) && user.textOf("logView").contains(" 3000"_L1), patience);
        user.click("logView");
        User::press(u"ctrl+f"_s);
        User::type(u" 1234"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<LogView>("logView")->match(), 1233, patience);
        QTRY_SHOWS(user, "logView", " 1234\n"_L1);
        QVERIFY(!user.see("followButton")->property("checked").toBool());

        user.fill("logFilter", u"/ 12.$/ !125"_s);
        QTRY_SHOWS(user, "logStatus", "9 of 3"_L1);
        user.click("logView");
        User::press(u"ctrl+a ctrl+c"_s);
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text().count(u'\n'), 9, patience);
        user.click("timesButton");
        user.see<LogTab>("logTab")->saveAs(sandbox.path(u"saved"_s));
        QTRY_SHOWS(user, "logBanner", "Saved as"_L1);
        QVERIFY(QString::fromUtf8(contentOf(sandbox.path(u"saved"_s)))
                    .contains(QRegularExpression(u"^\\d{4}-.{18} <b>line.* 120\n"_s)));
    }

    void forwardsAServiceAndOpensItInTheBrowser()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_shop->name});
        select(user, u"svc"_s, u"storefront"_s);
        User::press(u"ctrl+t"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see("remotePortField")->property("currentText").toString(), u"80 (http)"_s,
                                  patience);
        user.click("forwardStartButton");
        QDesktopServices::setUrlHandler(u"http"_s, this, "openUrl");
        user.click("browserButton");
        QTRY_COMPARE_WITH_TIMEOUT(m_opened.host(), u"127.0.0.1"_s, patience);
        QDesktopServices::unsetUrlHandler(u"http"_s);
        const auto port = quint16(m_opened.port());
        QVERIFY(Lab::talkTo(port).contains("The shop"));
        QTRY_SHOWS(user, "transferStatus", "18 B sent"_L1);
        user.click("stopForwardButton");
        QTRY_COMPARE_WITH_TIMEOUT(Lab::talkTo(port), QByteArray(), patience);
    }

private:
    static void select(const User &user, const QString &kind, const QString &name)
    {
        user.goTo(kind);
        User::click(user.rowIn("resourceTable", name));
    }

    static void replace(const User &user, const QString &old, const QString &text)
    {
        user.click("editor");
        User::press(u"ctrl+Home ctrl+f"_s);
        User::type(old);
        User::press(u"Escape"_s);
        User::type(text);
    }

    std::optional<Lab::Shop> m_shop;
    QUrl m_opened;
};

const Suite<WorkingTest> workingSuite;

} // namespace Podhatch

#include "workingtest.moc"
