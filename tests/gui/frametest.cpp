#include "tests/gui/user.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/kit/activityrow.h"
#include "ui/kit/notice.h"

#include <QClipboard>
#include <QDir>
#include <QLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The window's columns, the rail, the tray, the drawn route and the first start.
class FrameTest : public QObject
{
    Q_OBJECT

private slots:
    void aLaptopShowsEnoughRowsAndAToolCanTakeTheWindow()
    {
        const Sandbox sandbox;
        User user(sandbox);
        resize(user, {1366, 768});
        User::click(user.rowIn("resourceTable", u"gnu"_s));
        QVERIFY2(roomForRows(user) >= 18, qPrintable(QString::number(roomForRows(user))));
        User::press(u"ctrl+shift+t"_s);
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        QVERIFY2(roomForRows(user) >= 9, qPrintable(QString::number(roomForRows(user))));
        const QRect tools = placeOf(user, "toolTabs");
        QVERIFY(tools.left() > placeOf(user, "sidebar").right() && tools.right() < placeOf(user, "detailsPane").left());

        User::press(u"ctrl+shift+m"_s);
        QTRY_COMPARE_WITH_TIMEOUT(placeOf(user, "toolTabs").width(), 1366, patience);
        QVERIFY(!user.sees("resourceTable") && user.sees("proxyChooser") && user.see("terminal")->hasFocus());
        User::press(u"ctrl+shift+m"_s);
        QTRY_COMPARE_WITH_TIMEOUT(placeOf(user, "toolTabs"), tools, patience);

        user.click("maximiseButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("resourceTable"), patience);
        User::press(u"ctrl+shift+j"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("resourceTable")->hasFocus(), patience);
        QTRY_COMPARE_WITH_TIMEOUT(placeOf(user, "toolTabs"), tools, patience);

        User::press(u"ctrl+shift+l"_s);
        user.see("detachedTabs")->activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(user.see("terminal")->hasFocus() && !user.window.isActiveWindow(), patience);
        User::press(u"ctrl+shift+j"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("resourceTable")->hasFocus(), patience);
    }

    void aSmallWindowShowsOneSideColumn()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        user.see("podPane");
        resize(user, {1024, 640});
        QVERIFY(user.sees("sidebar") && !user.sees("detailsPane"));
        for (const bool showsDetails : {true, false}) {
            user.click("detailsPaneButton");
            QTRY_COMPARE_WITH_TIMEOUT(user.sees("detailsPane"), showsDetails, patience);
            QCOMPARE(user.sees("sidebar"), !showsDetails);
            QCOMPARE(user.window.size(), QSize(1024, 640));
            for (const char *name : {"proxyChooser", "namespaceChooser", "resourceFilter", "podPane", "routeLabel"})
                QVERIFY2(user.see(name)->visibleRegion().boundingRect() == user.see(name)->rect(), name);
            QVERIFY(!placeOf(user, "proxyChooser").intersects(placeOf(user, "namespaceChooser")));
        }
    }

    void nothingMovesWhenCopiesAndNoticesComeAndGo()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const Sandbox sandbox;
        sandbox.write(u"report"_s, "new");
        User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        user.enter(folder);
        const auto places = [&user] {
            return QList{placeOf(user, "resourceTable"), placeOf(user, "localPane"), placeOf(user, "podPane")};
        };
        const auto send = [&user] {
            User::click(user.rowIn("fileList", u"report"_s, user.see("localPane")));
            User::press(u"F5"_s);
        };
        const QList<QRect> before = places();
        send();
        QTRY_SHOWS(user, "transferStatus", "Done: 1 file"_L1);
        user.window.warn({Error::Kind::Invalid, u"Something to note. "_s.repeated(30)});
        user.see("windowWarning");
        QCOMPARE(places(), before);
        for (const QRect &place : before)
            QVERIFY(!place.intersects(placeOf(user, "tray")));
        user.click("foldTrayButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("tray"), patience);
        QCOMPARE(places(), before);

        // Without a side column, a question shows in the status bar, and covers nothing until it is asked for.
        User::press(u"ctrl+shift+m"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("resourceTable"), patience);
        const QRect pane = placeOf(user, "podPane");
        send();
        QTRY_SHOWS(user, "activityButton", "A copy waits for your answer"_L1);
        QVERIFY(!user.sees("tray"));
        User::press(u"ctrl+shift+z"_s);
        user.click("skipButton");
        QTRY_SHOWS(user, "transferStatus", "1 skipped"_L1);
        QCOMPARE(placeOf(user, "podPane"), pane);
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }

    void theTrayScrollsOnlyWhileItMust()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.rowIn("resourceTable", u"gnu"_s);
        auto *list = user.window.findChild<TransferList *>();
        auto *kept = new FullRow;
        list->addRow(kept);
        const auto *scroll = user.see("tray")->findChild<QScrollArea *>();
        kept->fillWidth(scroll->width());
        for (int count = 0; count < 10; ++count)
            list->addRow(new FullRow);
        QTRY_VERIFY_WITH_TIMEOUT(scroll->verticalScrollBar()->isVisible(), patience);

        qDeleteAll(list->rows().sliced(1));
        QTRY_VERIFY_WITH_TIMEOUT(!scroll->verticalScrollBar()->isVisible(), patience);
        for (const QPushButton *button : kept->findChildren<QPushButton *>())
            QTRY_COMPARE_WITH_TIMEOUT(button->visibleRegion().boundingRect(), button->rect(), patience);
    }

    void theRouteMarksWhereItBreaks_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("chain");
        QTest::newRow("nowhere") << "API, proxy-url: 'http://demo:demo@127.0.0.1:3128'"
                                 << uR"(3128 \(works\) → test \(works\) · (\d+|under 1) ms · v1\.\d+$)"_s;
        QTest::newRow("at the proxy") << "API, proxy-url: 'http://127.0.0.1:9'"
                                      << uR"(:9 \(fails\) → test \(not known\)$)"_s;
        QTest::newRow("at the server")
            << "server: 'https://10.88.0.1:6443', proxy-url: 'http://demo:demo@127.0.0.1:3128'"
            << uR"(3128 \(works\) → test \(fails\)$)"_s;
    }

    void theRouteMarksWhereItBreaks()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, chain);
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, cluster, u"token: admin-token"_s);
        const User user(sandbox);
        QTRY_VERIFY2_WITH_TIMEOUT(chainOf(user).contains(QRegularExpression(chain)), qPrintable(chainOf(user)),
                                  patience);
    }

    void theRouteNamesABypassAndLeadsToTheDoctor()
    {
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"127.0.0.1:9"_s);
        sandbox.set(u"NO_PROXY"_s, u"10.88.0.1"_s);
        const User user(sandbox);
        QTRY_VERIFY2_WITH_TIMEOUT(chainOf(user).startsWith(u"This computer → direct (works) · a bypass rule"),
                                  qPrintable(chainOf(user)), patience);
        user.click("routeLabel");
        QVERIFY(user.see("doctorDialog")->isWindow());
    }

    void theRailServesTwoHundredContexts()
    {
        Sandbox sandbox;
        QByteArray config =
            "current-context: c000\nusers: [{name: u, user: {token: admin-token}}]\nclusters: [{name: c, cluster: "
            "{server: 'https://10.88.0.1:6443', certificate-authority: "
            + Lab::path(u"ca.crt"_s).toUtf8() + "}}]\ncontexts:\n";
        for (int number = 0; number < 200; ++number)
            config += u"- {name: c%1, context: {cluster: c, user: u}}\n"_s.arg(number, 3, 10, QChar(u'0')).toUtf8();
        sandbox.set(u"KUBECONFIG"_s, sandbox.write(u"many"_s, config));
        const User user(sandbox);
        user.rowIn("resourceTable", u"gnu"_s);
        const QRect kinds = placeOf(user, "sidebar");
        QVERIFY(kinds.height() > user.window.height() / 2);
        User::click(user.rowIn("resourceTable", u"gnu"_s));
        User::press(u"ctrl+shift+k"_s);
        user.see("paletteField");
        User::type(u"c187\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.windowTitle(), u"c187 – Podhatch"_s, patience);
        QCOMPARE(user.rowsOf("contextChooser").mid(0, 3), (QStringList{u"c000"_s, u"c187"_s, u"c001"_s}));

        const QPoint row = user.rowIn("contextChooser", u"c003"_s);
        User::click(row);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.windowTitle(), u"c003 – Podhatch"_s, patience);
        QCOMPARE(user.rowIn("contextChooser", u"c003"_s), row);
        QCOMPARE(placeOf(user, "sidebar"), kinds);
        User::xdo(u"click 3"_s);
        user.chooseFromMenu("railMenu", u"Disconnect"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.windowTitle(), u"c187 – Podhatch"_s, patience);
        QCOMPARE(user.window.findChild<Explorer *>()->connections().size(), 2);
    }

    void theLastReleasesLayoutOpens()
    {
        const auto stateOf = [](Qt::Orientation orientation, const QList<int> &sizes) {
            QSplitter splitter(orientation);
            for (qsizetype part = 0; part < sizes.size(); ++part)
                splitter.addWidget(new QWidget);
            splitter.setSizes(sizes);
            return splitter.saveState().toBase64();
        };
        const Sandbox sandbox;
        sandbox.write(u".config/podhatch/settings.json"_s,
                      R"({"version": 1, "window": {"sidebar": true, "details": false, "columns": ")"
                          + stateOf(Qt::Horizontal, {260, 650, 320}) + R"(", "rows": ")"
                          + stateOf(Qt::Vertical, {3700, 6300}) + R"("}})");
        User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::logs});
        user.see("logTab");
        resize(user, {1366, 768});
        QTRY_COMPARE_WITH_TIMEOUT(user.see("sidebar")->width(), 260, patience);
        QVERIFY(!user.sees("detailsPane"));
        QVERIFY(roomForRows(user) >= 9);
    }

    void aFirstStartTakesAPastedKubeConfig()
    {
        Sandbox sandbox;
        const QByteArray config = contentOf(Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token"_s));
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"none"_s));
        User user(sandbox);
        user.see("openKubeConfigButton");
        user.see("proxySettingsButton");
        user.choose("proxyChooser", u"Direct"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.workspace->profiles().defaultId(), u"direct"_s, patience);

        const QDir folder(sandbox.path(u".config/podhatch/kubeconfigs"_s));
        user.click("pasteKubeConfigButton");
        user.fill("pastedKubeConfig", u"a: 1\nclusters: }\n"_s);
        user.click("addPastedButton");
        QTRY_SHOWS(user, "pasteProblem", "The pasted text, line 2"_L1);
        QVERIFY(folder.isEmpty());
        QApplication::clipboard()->setText(QString::fromUtf8(config));
        User::press(u"ctrl+a ctrl+v"_s);
        user.click("addPastedButton");
        user.click("approveButton");
        user.rowIn("resourceTable", u"gnu"_s);
        const QFileInfoList files = folder.entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 1);
        QCOMPARE(sandbox.shell("stat -c %a .config/podhatch/kubeconfigs/*"), QByteArray("600\n"));
        QCOMPARE(user.workspace->kubeConfigs().addedFiles(), QStringList{files.first().filePath()});
    }

private:
    // Its two buttons share a line only while no scroll bar takes any of the width.
    class FullRow : public ActivityRow
    {
    public:
        FullRow()
            : ActivityRow(u"Row"_s)
        {
            say("plug", Tone::Good, u"Running"_s);
            addButton(u"One"_s, "oneButton", [] {});
            addButton(u"Two"_s, "twoButton", [] {});
        }

        void fillWidth(int width)
        {
            const QMargins margins = layout()->contentsMargins();
            for (QPushButton *button : findChildren<QPushButton *>())
                button->setFixedWidth((width - margins.left() - margins.right()) / 2 - 4);
        }
    };

    static void resize(User &user, QSize size)
    {
        user.window.resize(size);
        QTRY_COMPARE_WITH_TIMEOUT(user.see("routeLabel")->window()->size(), size, patience);
    }

    static QRect placeOf(const User &user, const char *name)
    {
        const QWidget *widget = user.see(name);
        return {widget->mapToGlobal(QPoint()), widget->size()};
    }

    static int roomForRows(const User &user)
    {
        const auto *table = user.see<QAbstractItemView>("resourceTable");
        const int row = table->visualRect(table->model()->index(0, 0)).height();
        return table->viewport()->height() / std::max(row, Metric::row);
    }

    static QString chainOf(const User &user) { return user.see("routeLabel")->accessibleDescription(); }
};

const Suite<FrameTest> frameSuite;

} // namespace Podhatch

#include "frametest.moc"
