#include "tests/gui/user.h"

#include <QScopeGuard>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What the window does not guess, but says and leaves to the user.
class DecisionTest : public QObject
{
    Q_OBJECT

    static constexpr QStringView settingsFile = u".config/podhatch/settings.json";

private slots:
    void lostSettingsStopEverythingUntilTheUserStartsAgain()
    {
        const Sandbox sandbox;
        sandbox.write(settingsFile.toString(), {});
        const User user(sandbox);
        QTRY_SHOWS(user, "settingsWarning", "the file is empty"_L1);
        QTRY_SHOWS(user, "resourcePage", "connects to none"_L1);
        QCOMPARE(contentOf(sandbox.path(settingsFile.toString())), QByteArray());

        user.click("resetSettingsButton");
        user.rowIn("resourceTable", u"busybox"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("settingsWarning"), patience);
    }

    void damageUnderARunningWindowShowsAndCanBeUndone()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        Settings &settings = user.workspace->settings();
        settings.followFile();
        user.rowIn("resourceTable", u"busybox"_s);
        ContextMarks{{}, true, false}.store(settings, idOf(*user.workspace));
        QVERIFY(settings.flush());

        sandbox.write(settingsFile.toString(), {});
        QTRY_SHOWS(user, "settingsWarning", "using their last good copy"_L1);
        QVERIFY(!clusterOf(*user.workspace)->allowChange());
        user.click("restoreSettingsButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("settingsWarning"), patience);
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(sandbox.path(settingsFile.toString())).contains("\"readOnly\": true"),
                                 patience);
    }

    void aFieldThatIsIgnoredShowsUntilItIsCorrected()
    {
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token, As: viewer"_s);
        const User user(sandbox);
        QTRY_SHOWS(user, "contextWarning", "Did you mean as?"_L1);
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token, as: viewer"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("contextWarning"), patience);
    }

    void aDiscoveredProxyGetsTheLoginOnceTrusted()
    {
        Sandbox sandbox;
        sandbox.set(u"XDG_CURRENT_DESKTOP"_s, u"KDE"_s);
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        sandbox.cli({u"proxy"_s, u"add"_s, u"desk"_s, u"system"_s, u"--user=demo"_s});
        sandbox.cli({u"proxy"_s, u"use"_s, u"desk"_s, u"--default"_s});
        // Only Qt sees this, so to Podhatch the proxy is one that Qt has discovered.
        qputenv("https_proxy", "http://127.0.0.1:3128");
        const auto restore = qScopeGuard([] { qunsetenv("https_proxy"); });
        const User user(sandbox, {u"hidden"_s});
        QTRY_SHOWS(user, "resourcePage", "127.0.0.1:3128 wants a login"_L1);
        user.see("trustProxyButton");
        QVERIFY(!user.sees("loginPassword"));
        user.click("trustProxyButton");
        user.rowIn("resourceTable", u"busybox"_s);
    }
};

const Suite<DecisionTest> decisionSuite;

} // namespace Podhatch

#include "decisiontest.moc"
