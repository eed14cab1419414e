#include "tests/support/fakeserver.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Whatever happens to the settings file, a context keeps its proxy and its read-only mark, or is not used.
class SettingsDamageTest : public QObject
{
    Q_OBJECT

    static constexpr QStringView file = u".config/podhatch/settings.json";

    // A context that is marked read-only and has a proxy, in a file that was written by hand.
    struct Guarded : Sandbox
    {
        Guarded()
        {
            const QString config =
                write(u"config"_s, "current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\n"
                                   "clusters: [{name: c, cluster: {server: '"
                                       + server.url().toUtf8() + "'}}]");
            set(u"KUBECONFIG"_s, config);
            set(u"PODHATCH_KEYCHAIN"_s, u"off"_s);
            id = {config, u"c"_s, server.url()};
            sound =
                QJsonDocument(
                    QJsonObject{{u"version"_s, 1},
                                {u"proxyProfiles"_s,
                                 QJsonObject{{u"p"_s, QJsonObject{{u"name"_s, u"Office"_s}, {u"url"_s, proxy.url()}}}}},
                                {u"proxyAssignments"_s, QJsonObject{{id.key(), u"p"_s}}},
                                {u"contextMarks"_s, QJsonObject{{id.key(), QJsonObject{{u"readOnly"_s, true}}}}}})
                    .toJson();
            write(file.toString(), sound);
        }

        Outcome get() const { return cli({u"get"_s, u"pods"_s}); }
        QByteArray stored() const { return contentOf(path(file.toString())); }
        QByteArray setAside() const { return shell("cat .config/podhatch/settings.json.damaged-*"); }
        static void refuse(const HttpHead &, QTcpSocket &client) { FakeServer::reply(client, "403 No"); }

        FakeServer server{refuse};
        FakeServer proxy{refuse};
        ContextId id;
        QByteArray sound;
    };

    static void addDamage()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("empty") << ""_ba;
        QTest::newRow("truncated") << "{\"version\": 1, \"contextMa"_ba;
        QTest::newRow("NUL-filled") << QByteArray(4096, '\0');
        QTest::newRow("a list") << "[]"_ba;
        QTest::newRow("marks as a list") << R"({"contextMarks": []})"_ba;
        QTest::newRow("a mark as text") << R"({"contextMarks": {"c": {"readOnly": "true"}}})"_ba;
        QTest::newRow("an assignment as a number") << R"({"proxyAssignments": {"c": 7}})"_ba;
        QTest::newRow("a default as a map") << R"({"proxyDefault": {}})"_ba;
    }

private slots:
    void usesTheLastGoodCopyAndSaysSo_data() { addDamage(); }
    void usesTheLastGoodCopyAndSaysSo()
    {
        QFETCH(QByteArray, content);
        const Guarded guarded;
        QCOMPARE(guarded.cli({u"contexts"_s}).err, QString());
        guarded.write(file.toString(), content);

        QVERIFY_CONTAINS(guarded.get().err, "using their last good copy"_L1);
        QVERIFY(!guarded.proxy.requests.isEmpty() && guarded.server.requests.isEmpty());
        QVERIFY(guarded.workspace()->marksOf(guarded.id).isReadOnly);
        QCOMPARE(guarded.stored(), content);
        QCOMPARE(guarded.cli({u"settings"_s, u"check"_s}).status, 1);

        QCOMPARE(guarded.cli({u"settings"_s, u"restore"_s}).status, 0);
        QCOMPARE(guarded.stored(), guarded.sound);
        QCOMPARE(guarded.setAside(), content);
        QCOMPARE(guarded.cli({u"settings"_s, u"check"_s}).status, 0);
    }

    void withoutACopyNothingHappensUntilTheUserDecides_data() { addDamage(); }
    void withoutACopyNothingHappensUntilTheUserDecides()
    {
        QFETCH(QByteArray, content);
        const Guarded guarded;
        guarded.write(file.toString(), content);
        for (const QString &command : {u"get pods"_s, u"get pods --proxy-profile direct"_s, u"proxy add other direct"_s,
                                       u"settings restore"_s}) {
            const Outcome outcome = guarded.cli(command.split(u' '));
            QCOMPARE(outcome.status, 1);
            QVERIFY_CONTAINS(outcome.err, "podhatch-cli settings reset"_L1);
        }
        QVERIFY(guarded.proxy.requests.isEmpty() && guarded.server.requests.isEmpty());
        QCOMPARE(guarded.stored(), content);

        QCOMPARE(guarded.cli({u"settings"_s, u"reset"_s}).status, 0);
        QCOMPARE(guarded.setAside(), content);
        guarded.get();
        QVERIFY(!guarded.server.requests.isEmpty());
    }

    void aFileThatIsGoneOrUnreadableIsDamage_data()
    {
        QTest::addColumn<QByteArray>("replacement");
        QTest::newRow("gone") << "true"_ba;
        QTest::newRow("a folder") << "mkdir"_ba;
        QTest::newRow("a link to nothing") << "ln -s nothing"_ba;
    }

    void aFileThatIsGoneOrUnreadableIsDamage()
    {
        QFETCH(QByteArray, replacement);
        const Guarded guarded;
        guarded.cli({u"contexts"_s});
        guarded.shell("cd .config/podhatch && rm settings.json && " + replacement + " settings.json");
        QVERIFY_CONTAINS(guarded.get().err, "using their last good copy"_L1);
        QVERIFY(guarded.server.requests.isEmpty());
        QCOMPARE(guarded.cli({u"settings"_s, u"restore"_s}).status, 0);
        QCOMPARE(guarded.stored(), guarded.sound);
    }

    void aFirstStartIsNoDamageAndSoundSettingsAreNotReset()
    {
        const Sandbox fresh;
        QCOMPARE(fresh.cli({u"settings"_s, u"check"_s}).status, 0);
        const Guarded guarded;
        QCOMPARE(guarded.cli({u"settings"_s, u"reset"_s}).status, 1);
        QCOMPARE(guarded.stored(), guarded.sound);
    }

    void aNewerFileIsUsedOnlyIfItsGuardsCanBeRead()
    {
        const Guarded guarded;
        const QByteArray newer = QByteArray(guarded.sound).replace("\"version\": 1", "\"version\": 2");
        guarded.write(file.toString(), newer);
        QVERIFY_CONTAINS(guarded.get().err, "newer Podhatch"_L1);
        QCOMPARE(guarded.proxy.requests.size(), 1);

        guarded.write(file.toString(), QByteArray(newer).replace("true", "\"always\""));
        QVERIFY_CONTAINS(guarded.get().err, "cannot read its contextMarks.readOnly"_L1);
        QCOMPARE(guarded.proxy.requests.size(), 1);
        QVERIFY(guarded.server.requests.isEmpty());
    }

    void aProfileThatIsMissingOrMistypedIsNoReasonToGoDirect()
    {
        const Guarded guarded;
        for (const auto &[from, to] : {std::pair("\"p\": {", "\"q\": {"), {"\"url\"", "\"auth\": 1, \"url\""}}) {
            guarded.write(file.toString(), QByteArray(guarded.sound).replace(from, to));
            QVERIFY_CONTAINS(guarded.get().err, "missing from the settings, or cannot be read"_L1);
        }
        QVERIFY(guarded.proxy.requests.isEmpty() && guarded.server.requests.isEmpty());
    }

    void aRunningProgramFollowsDamageAndRepair()
    {
        const Guarded guarded;
        const auto workspace = guarded.workspace();
        Settings &settings = workspace->settings();
        settings.followFile();
        QVERIFY(settings.flush());
        guarded.shell("cd .config/podhatch && rm settings.json.last-good && : >settings.json");
        QTRY_COMPARE_WITH_TIMEOUT(settings.state(), Settings::State::Recovered, patience);
        QVERIFY(workspace->marksOf(guarded.id).isReadOnly);

        guarded.write(file.toString(), QByteArray(guarded.sound).replace("true", "false"));
        QTRY_VERIFY_WITH_TIMEOUT(settings.isSound() && !workspace->marksOf(guarded.id).isReadOnly, patience);
    }

    void tenAdditionsOfOneNameGiveOneProfile()
    {
        Sandbox sandbox;
        sandbox.set(u"PODHATCH_KEYCHAIN"_s, u"off"_s);
        sandbox.set(u"CLI"_s, Sandbox::cliProgram());
        const QByteArray said =
            sandbox.shell("for i in $(seq 10); do \"$CLI\" proxy add office 127.0.0.1:$i & done; wait");
        QCOMPARE(said.count("Added"), 1);
        QCOMPARE(said.count("Replaced"), 9);
        QCOMPARE(QJsonDocument::fromJson(sandbox.cli({u"proxy"_s, u"list"_s, u"-ojson"_s}).out).array().size(), 1);
    }

    void changesBuildOnWhatAnotherProgramHasStored()
    {
        const Guarded guarded;
        const auto one = guarded.workspace();
        const auto other = guarded.workspace();
        const ContextId second{guarded.id.file, u"second"_s, {}};
        QVERIFY(one->profiles().save(*ProxyProfile::fromUrl(u"Home"_s, u"direct"_s)));
        one->profiles().assign(second, u"p"_s);
        ContextMarks{{}, true, false}.store(one->settings(), second);
        QVERIFY(one->settings().flush());

        QVERIFY(other->profiles().save(*ProxyProfile::fromUrl(u"Home"_s, u"system"_s)));
        ContextMarks{u"#ff0000"_s}.store(other->settings(), second);
        other->profiles().remove(u"p"_s);
        QVERIFY(other->settings().flush());

        const auto after = guarded.workspace();
        QCOMPARE(after->profiles().byName(u"Home"_s)->mode, ProxyProfile::Mode::Direct);
        QCOMPARE(after->profiles().byName(u"Home 2"_s)->mode, ProxyProfile::Mode::System);
        QCOMPARE(after->profiles().assignedTo(second), QString());
        QVERIFY(after->marksOf(second).isReadOnly);
    }
};

const Suite<SettingsDamageTest> settingsDamageSuite;

} // namespace Podhatch

#include "settingsdamagetest.moc"
