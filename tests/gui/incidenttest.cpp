#include "tests/gui/overviewuser.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"

#include <QAccessible>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A whole incident in the window: from "what is wrong?" to the cause, and from there to the fix.
class IncidentTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_shop.emplace();
        QCOMPARE(QProcess::execute(u"" PODHATCH_SOURCE "/tests/lab/incident"_s, {m_shop->name}), 0);
        Overview::pointElsewhere();
    }

    void cleanup() { m_shop.reset(); }

    void fromTheOverviewToTheUndoThroughSquid()
    {
        const Sandbox sandbox;
        const Lab::SquidLog squid;
        {
            const User user(sandbox, {u"hidden"_s, m_shop->name}); // Only Squid can reach this context's server.
            user.see("resourcePage");
            Lab::assignProxy(*user.workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
            user.see("resourceTable");
            User::click(user.rowIn("sidebar", u"Overview"_s));
            QTRY_ROW_SHOWS(user, "problemsList", u"Service payments"_s, "app=payment"_L1);
            QTRY_ROW_SHOWS(user, "changesList", m_checkout, u"4.1 → 4.2"_s);

            Overview::click(user, "problemsList", m_checkout, u"Previous log"_s);
            QTRY_SHOWS(user, "logView", m_cause);

            Overview::click(user, "problemsList", m_checkout, u"Roll back"_s);
            QTRY_SHOWS(user, "undoDiff", "lab.test/checkout:4.1"_L1);
            QCOMPARE(image(), u"lab.test/checkout:4.2"_s);
            QTRY_VERIFY_WITH_TIMEOUT(user.see("confirmButton")->isEnabled(), patience);
            user.click("confirmButton");
            Overview::pointElsewhere();
            verifyTheFix(user);
        }
        QTRY_VERIFY_WITH_TIMEOUT(!squid.lines(u"CONNECT"_s).isEmpty(), patience);
    }

    void byKeyboardAloneWithARoleForOneNamespace()
    {
        Lab::grantTenant(m_shop->name);
        const Sandbox sandbox;
        User user(sandbox, {u"tenant"_s, m_shop->name});
        user.see("tableBar");
        Lab::assignProxy(*user.workspace, u"tenant"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        user.see("resourceTable");
        User::press(u"alt+Home"_s);
        QTRY_SHOWS(user, "uncheckedNote", "Nodes"_L1);
        QTRY_SHOWS(user, "nodesNote", "Not checked"_L1);

        followLink(user, u"Previous log"_s);
        QTRY_SHOWS(user, "logView", m_cause);

        User::press(u"ctrl+shift+j"_s);
        followLink(user, u"Roll back"_s);
        QTRY_SHOWS(user, "undoDiff", "lab.test/checkout:4.1"_L1);
        QWidget *confirm = user.see("confirmButton");
        QTRY_VERIFY_WITH_TIMEOUT(confirm->isEnabled(), patience);
        confirm->activateWindow(); // As a window manager would.
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::activeWindow(), confirm->window(), patience);
        for (int presses = 0; presses < 10 && !confirm->hasFocus(); ++presses)
            User::press(u"Tab"_s);
        User::press(u"Return"_s);
        verifyTheFix(user);
    }

private:
    QString image() const
    {
        return m_shop->kubectl(u"get deployment/checkout -ojsonpath={.spec.template.spec.containers[0].image}"_s);
    }

    void followLink(const User &user, const QString &text) const
    {
        const auto *list = user.see<CardList>("problemsList");
        const auto link = [&] { return Overview::cellOf(*list, m_checkout, text); };
        QTRY_VERIFY2_WITH_TIMEOUT(link().isValid(), qPrintable(Overview::rowText(user, "problemsList", m_checkout)),
                                  patience);
        QTRY_VERIFY_WITH_TIMEOUT(list->hasFocus(), patience);
        User::press(u"Home"_s);
        for (int presses = 0; presses < 20 && list->currentIndex() != link(); ++presses) {
            const int row = list->currentIndex().row();
            if (row == link().row())
                User::press(u"Right"_s);
            else
                User::press(row < link().row() ? u"Down"_s : u"Up"_s);
        }
        QCOMPARE(list->currentIndex(), link());
        QAccessibleTableInterface *table =
            QAccessible::queryAccessibleInterface(user.see("problemsList"))->tableInterface();
        QVERIFY_CONTAINS(table->cellAt(link().row(), 0)->text(QAccessible::Name),
                         m_checkout + " in "_L1 + m_shop->name);
        QVERIFY_CONTAINS(table->cellAt(link().row(), link().column())->text(QAccessible::Name), text + u':');
        User::press(u"Return"_s);
    }

    // The Service is still wrong, so the list is not merely empty.
    void verifyTheFix(const User &user) const
    {
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("problemsList"), QStringList{u"Service payments"_s}, patience);
        QCOMPARE(image(), u"lab.test/checkout:4.1"_s);
        QTRY_ROW_SHOWS(user, "changesList", m_checkout, u"4.2 → 4.1"_s);
        QTRY_SHOWS(user, "podsCard", "3 of 3 well"_L1);
    }

    const QString m_checkout = u"Deployment checkout"_s;
    const QString m_cause = u"cannot archive receipts: gzip is not in the image"_s;
    std::optional<Lab::OwnNamespace> m_shop;
};

const Suite<IncidentTest> incidentSuite;

} // namespace Podhatch

#include "incidenttest.moc"
