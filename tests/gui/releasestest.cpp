#include "core/helm/ownedobjects.h"
#include "tests/gui/user.h"
#include "tests/support/helmuser.h"
#include "tests/support/tenant.h"
#include "ui/commands/commandids.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/helm/releasetab.h"
#include "ui/views/resourcetable.h"

#include <QTabBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Helm releases in the window.
class ReleasesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_helm.emplace();
        m_helm->must(u"install web CHART --set auth.password=first-password"_s);
        m_helm->must(u"upgrade web CHART --set auth.password=second-password,greeting=ahoy"_s);
        QVERIFY(m_helm->run(u"install refused CHART --set broken=true,motto=carpe-diem"_s).status != 0);
        m_helm->forge(u"bomb"_s, Lab::compressionBomb());
        Lab::grantTenant(m_helm->space.name);
    }

    void cleanupTestCase() { m_helm.reset(); }

    void goesFromTheListToEachPartOfARelease()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"proxied"_s, m_helm->space.name});
        user.goTo(u"Helm releases"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "releasesTable", u"web"_s, u"Chart"), u"tiny-1.2.3"_s, patience);
        QTRY_VERIFY_WITH_TIMEOUT(cell(user, "releasesTable", u"bomb"_s, u"Description").contains("limit"_L1), patience);
        User::press(u"ctrl+f"_s);
        User::type(u"web\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("releasesTable"), QStringList{u"web"_s}, patience);
        User::press(u"Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "ownedTable", u"web-page"_s, u"Status"), u"Present"_s, patience);
        QTRY_VERIFY_WITH_TIMEOUT(cell(user, "ownedTable", u"web-setup"_s, u"Note").contains("Hook: pre-install"_L1),
                                 patience);

        turnTo(user, ReleaseTab::Page::Values);
        QTRY_SHOWS(user, "revisionText", u"greeting: ••••"_s);
        user.click("defaultsButton");
        QTRY_SHOWS(user, "revisionText", "sizes:"_L1);
        QVERIFY(!user.textOf("revisionText").contains("second-password"_L1));
        turnTo(user, ReleaseTab::Page::Changes);
        QTRY_SHOWS(user, "diffView", "greeting: ahoy"_L1);
        QVERIFY(!user.textOf("diffView").contains("-password"_L1));
        turnTo(user, ReleaseTab::Page::Notes);
        user.click("revealNotesButton");
        QTRY_SHOWS(user, "revisionText", "SECOND-PASSWORD"_L1);
        user.choose("revisionChooser", u"Revision 1 · superseded"_s);
        QTRY_SHOWS(user, "revisionText", "FIRST-PASSWORD"_L1);
        user.click("revealButton");
        QTRY_SHOWS(user, "revisionPage", "The notes are hidden"_L1);

        turnTo(user, ReleaseTab::Page::History);
        m_helm->must(u"rollback web 1"_s);
        // The record is read again when it stops being pending.
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "historyTable", u"3"_s, u"Status"), u"deployed"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "historyTable", u"3"_s, u"Description"), u"Rollback to 1"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "releasesTable", u"web"_s, u"Revision"), u"3"_s, patience);
        User::click(user.rowIn("historyTable", u"3"_s), 2);
        QTRY_SHOWS(user, "diffView", "+   greeting: hello"_L1);

        turnTo(user, ReleaseTab::Page::Objects);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "ownedTable", u"web-page"_s, u"Status"), u"Present"_s, patience);
        User::click(user.rowIn("ownedTable", u"web-page"_s));
        user.rowIn("resourceTable", u"web-page"_s);
        turnTo(user, ReleaseTab::Page::Manifest);
        QTRY_SHOWS(user, "revisionText", "# What the page says."_L1);
        QVERIFY(!user.textOf("revisionText").contains("-password"_L1));
    }

    void aRecordOpensItsFailedReleaseForATenant()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"tenant"_s, m_helm->space.name});
        user.see("resourcePage");
        const ObjectRef record{user.window.findChild<Explorer *>()->current()->cluster(),
                               HelmRevision::kindOf(HelmRevision::Storage::Secret), m_helm->space.name,
                               u"sh.helm.release.v1.refused.v1"_s};
        user.window.findChild<Desk *>()->run(CommandId::release, Subject::of({record}));
        QTRY_SHOWS(user, "releaseVerdict", "a valid label must be"_L1);
        QVERIFY(!user.textOf("releaseVerdict").contains("carpe"_L1));
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "ownedTable", u"refused-login"_s, u"Status"), u"Missing"_s, patience);
        user.click("revealButton");
        QTRY_SHOWS(user, "releaseVerdict", "carpe-diem"_L1);
    }

    void nothingIsWatchedOutOfSight()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"gateway"_s, m_helm->space.name});
        user.goTo(u"Helm releases"_s);
        User::click(user.rowIn("releasesTable", u"web"_s), 2);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "ownedTable", u"web-page"_s, u"Status"), u"Present"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(cell(user, "ownedTable", u"web"_s, u"Status"), u"Idle"_s, patience);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.findChildren<ReleaseWatch *>().size(), 2, patience);
        turnTo(user, ReleaseTab::Page::Values);
        QTRY_VERIFY_WITH_TIMEOUT(!user.window.findChild<OwnedObjects *>(), patience);
        user.goTo(u"New object from YAML"_s);
        user.goTo(u"services"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.window.findChild<ReleaseWatch *>(), patience);
    }

    void aRefusalIsNotAnEmptyList()
    {
        const Sandbox sandbox;
        {
            const User user(sandbox, {u"viewer"_s, u"default"_s});
            user.goTo(u"Helm releases"_s);
            QTRY_SHOWS(user, "releasesPage", "Secrets, which your role may not list"_L1);
        }
        const User user(sandbox, {u"direct"_s, u"kube-public"_s});
        user.goTo(u"Helm releases"_s);
        QTRY_SHOWS(user, "releasesPage", "No Helm releases in"_L1);
    }

private:
    static QString cell(const User &user, const char *table, const QString &first, QStringView column)
    {
        const qsizetype row = user.rowsOf(table).indexOf(first);
        if (row < 0)
            return {};
        const ResourceModel &rows = User::peek<ResourceTable>(table)->rows();
        return rows.index(int(row), rows.columnNamed(column)).data().toString();
    }

    static void turnTo(const User &user, ReleaseTab::Page page)
    {
        const auto *tabs = user.see<QTabBar>("releasePages");
        User::click(tabs->mapToGlobal(tabs->tabRect(int(page)).center()));
    }

    std::optional<Lab::HelmUser> m_helm;
};

const Suite<ReleasesTest> releasesSuite;

} // namespace Podhatch

#include "releasestest.moc"
