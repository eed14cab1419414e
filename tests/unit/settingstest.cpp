#include "core/platform/loginshell.h"
#include "tests/support/sandbox.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

class SettingsTest : public QObject
{
    Q_OBJECT

private slots:
    // The fixture is what users have on disk. It must never be edited; a new format gets a new one.
    void opensFormatVersion1()
    {
        Sandbox sandbox;
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"none"_s));
        sandbox.write(u".config/podhatch/settings.json"_s,
                      contentOf(QStringLiteral(PODHATCH_SOURCE "/tests/unit/data/settings-v1.json")));
        const auto workspace = sandbox.workspace();
        const ProxyProfiles &profiles = workspace->profiles();

        const ProxyProfile office{
            u"0123456789abcdef"_s,
            u"Office"_s,
            ProxyProfile::Mode::Manual,
            {u"https"_s, {u"proxy.example"_s, 3129}, u"CORP\\alice"_s, {}, ProxyServer::Auth::Auto},
            u".corp.example"_s,
            u"/etc/proxy-ca.pem"_s,
            u"/etc/inspection-ca.pem"_s,
            true};
        QVERIFY(profiles.byId(office.id) == office);
        QCOMPARE(profiles.byId(profiles.defaultId())->mode, ProxyProfile::Mode::System);
        Context context;
        context.id = {u"/srv/team.yaml"_s, u"prod"_s, u"https://api.example:6443"_s};
        context.fromAddedFile = true;
        QCOMPARE(profiles.assignedTo(context.id), office.id);
        QCOMPARE(workspace->kubeConfigs().addedFiles(), QStringList{context.id.file});
        QVERIFY(workspace->kubeConfigs().isApproved(context));
        QCOMPARE(workspace->settings().value(u"appearance").toString(), u"dark"_s);
    }

    void twoRunningCopiesKeepEachOthersChanges()
    {
        const Sandbox sandbox;
        sandbox.write(u"settings.json"_s, R"({"version": 1, "fromLater": [1]})");
        Settings first(sandbox.path());
        Settings second(sandbox.path());
        first.setEntry(u"map"_s, u"a"_s, 1);
        second.setEntry(u"map"_s, u"b"_s, 2);
        QVERIFY(first.flush() && second.flush());
        QCOMPARE(QJsonDocument::fromJson(contentOf(sandbox.path(u"settings.json"_s))).toJson(QJsonDocument::Compact),
                 QByteArray(R"({"fromLater":[1],"map":{"a":1,"b":2},"version":1})"));
    }

    void aRunningCopySeesAnothersChangeAndIgnoresAHalfWrittenFile()
    {
        const Sandbox sandbox;
        Settings window(sandbox.path());
        window.followFile();
        Settings other(sandbox.path());
        for (int count = 1; count <= 20; ++count) {
            window.setEntry(u"bookmarks"_s, u"mine"_s, count);
            other.setEntry(u"bookmarks"_s, u"theirs"_s, count);
        }
        const QJsonValue both = QJsonObject{{u"mine"_s, 20}, {u"theirs"_s, 20}};
        QTRY_COMPARE_WITH_TIMEOUT(window.value(u"bookmarks"), both, patience);
        QVERIFY(window.flush() && other.flush());

        const QByteArray half = contentOf(sandbox.path(u"settings.json"_s)).left(30);
        sandbox.write(u"settings.json"_s, half);
        window.set(u"appearance"_s, u"dark"_s);
        QVERIFY(window.flush());
        QTest::qWait(200); // For it to read the file again.
        QCOMPARE(window.value(u"bookmarks"), both);
        QCOMPARE(Settings(sandbox.path()).value(u"bookmarks"), both);
        QCOMPARE(contentOf(sandbox.path(QDir(sandbox.path()).entryList({u"*.damaged-*"_s}).value(0))), half);
    }

    void keepsADamagedFile()
    {
        const Sandbox sandbox;
        sandbox.write(u"settings.json"_s, "{\"half\": ");
        Settings settings(sandbox.path());
        QVERIFY_CONTAINS(settings.problem()->message, "damaged"_L1);
        settings.set(u"a"_s, 1);
        QVERIFY(!settings.flush());
        settings.reset();
        QTRY_VERIFY_WITH_TIMEOUT(settings.isSound(), patience);
        settings.set(u"a"_s, 1);
        QVERIFY(settings.flush());
        QCOMPARE(contentOf(sandbox.path(QDir(sandbox.path()).entryList({u"*.damaged-*"_s}).value(0))),
                 QByteArray("{\"half\": "));
        QCOMPARE(Settings(sandbox.path()).value(u"a").toInt(), 1);
    }

    void leavesANewerFileAlone()
    {
        const Sandbox sandbox;
        const QString path = sandbox.write(u"settings.json"_s, R"({"version": 99})");
        Settings settings(sandbox.path());
        settings.set(u"a"_s, 1);
        QVERIFY_CONTAINS(settings.flush().error().message, "newer Podhatch"_L1);
        QCOMPARE(contentOf(path), QByteArray(R"({"version": 99})"));
    }

    void recoversTheLoginShellsEnvironment()
    {
        const Sandbox sandbox;
        sandbox.write(u".bash_profile"_s, "echo Welcome\nexport PATH=/opt/tools:$PATH AWS_PROFILE='two\nlines' "
                                          "KUBECONFIG=/from/shell https_proxy=p:1\n");
        const auto inherited = environmentOf(
            {u"SHELL=/bin/bash"_s, u"PATH=/usr/bin:/launcher"_s, "HOME="_L1 + sandbox.path(), u"KUBECONFIG=/given"_s});
        const auto recovered = await(recoverLoginEnvironment(inherited, std::chrono::seconds(30), nullptr));
        QVERIFY_OK(recovered);
        QVERIFY(recovered->value(u"PATH"_s).startsWith("/opt/tools:"_L1));
        QVERIFY(recovered->value(u"PATH"_s).split(u':').contains("/launcher"_L1));
        QCOMPARE(recovered->value(u"AWS_PROFILE"_s), u"two\nlines"_s);
        QCOMPARE(recovered->value(u"https_proxy"_s), u"p:1"_s);
        QCOMPARE(recovered->value(u"KUBECONFIG"_s), u"/given"_s);
    }

    void givesUpOnALoginShellThatHangs()
    {
        const Sandbox sandbox;
        const auto inherited = environmentOf({"SHELL="_L1 + sandbox.script(u"stuck"_s, "/bin/sleep 600")});
        QVERIFY_CONTAINS(
            await(recoverLoginEnvironment(inherited, std::chrono::milliseconds(200), nullptr)).error().message,
            "in time"_L1);
    }
};

const Suite<SettingsTest> settingsSuite;

} // namespace Podhatch

#include "settingstest.moc"
