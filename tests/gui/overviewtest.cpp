#include "core/usage/usagewatch.h"
#include "tests/gui/overviewuser.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"
#include "ui/features/browser/sidebarlook.h"
#include "ui/features/overview/figurecard.h"
#include "ui/features/overview/overviewrows.h"

#include <QClipboard>
#include <QLoggingCategory>
#include <QMutex>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTabWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The overview, and what holds for every page. incidenttest follows its links.
class OverviewTest : public QObject
{
    Q_OBJECT

private slots:
    // A new Service is given some seconds before it counts as a problem. These spend them side by side.
    void initTestCase()
    {
        m_withOne.emplace().create(
            {u"{apiVersion: v1, kind: ConfigMap, metadata: {name: kept}}"_s, service(u"lost"_s)});
        m_withTwo.emplace().create(
            {service(u"a"_s).remove("selector: {app: nobody}, "_L1), service(u"b"_s), service(u"c"_s)});
        QStringList services;
        for (int number = 0; number < 60; ++number) // The lab has few addresses.
            services.append(service(u"lost-%1"_s.arg(number)).replace("spec: {"_L1, "spec: {clusterIP: None, "_L1));
        m_withMany.emplace().create(services);
    }

    void init()
    {
        m_sandbox.emplace();
        Overview::pointElsewhere();
    }

    void cleanup() { m_space.reset(); }

    void cleanupTestCase()
    {
        for (std::optional<Lab::OwnNamespace> *space : {&m_withOne, &m_withTwo, &m_withMany})
            space->reset();
    }

    void aPageOfALaterReleaseGivesWayToItsTable()
    {
        {
            const User user(*m_sandbox, {u"direct"_s});
            user.see("resourceTable");
            Place{.namespaces = {u"default"_s}, .page = u"future"_s}.store(user.workspace->settings(),
                                                                           idOf(*user.workspace));
        }
        const User user(*m_sandbox);
        user.rowIn("resourceTable", u"busybox"_s);
    }

    void itIsCalmOnlyIfEverythingWasChecked()
    {
        {
            const User user(*m_sandbox, onTheOverview(u"direct"_s));
            QTRY_SHOWS(user, "problemsNote", "Every check has passed"_L1);
            QVERIFY(!user.sees("uncheckedNote"));
            const QString cores = space().kubectl(u"get node/lab -ojsonpath={.status.allocatable.cpu}"_s);
            QTRY_SHOWS(user, "cpuCard", "of %1 core"_L1.arg(cores));
            QTRY_ROW_SHOWS(user, "nodesList", u"lab"_s, u'%');
            user.click("nodesCard");
            user.rowIn("resourceTable", u"lab"_s);
        }
        Lab::grantTenant(space().name);
        const User user(*m_sandbox, onTheOverview(u"tenant"_s));
        QTRY_SHOWS(user, "problemsNote", "in what could be checked"_L1);
        QTRY_SHOWS(user, "uncheckedNote", "Your role does not allow it"_L1);
        user.goTo(u"All namespaces"_s);
        QTRY_SHOWS(user, "overviewNotice", "not allowed"_L1);
        QVERIFY(!user.sees("problemsNote"));
    }

    void aFailedReleaseOpensItsHistory()
    {
        space().create(
            {u"{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, metadata: {name: sh.helm.release.v1.web.v1, "
             u"labels: {owner: helm, name: web, status: failed, version: '1'}}}"_s});
        const User user(*m_sandbox, onTheOverview(u"direct"_s));
        Overview::click(user, "problemsList", u"Release web"_s, u"Release web"_s);
        QVERIFY_CONTAINS(user.see<QTabWidget>("toolTabs")->currentWidget()->windowTitle(), "web"_L1);
    }

    void itAsksForTheProxyPassword()
    {
        m_sandbox->set(u"HTTPS_PROXY"_s, u"127.0.0.1:3128"_s);
        const User user(*m_sandbox, onTheOverview(u"hidden"_s));
        const QWidget *field = user.see("loginUser", user.see("overviewNotice"));
        QTRY_VERIFY_WITH_TIMEOUT(field->hasFocus(), patience);
        User::type(u"demo\ndemo\n"_s);
        QTRY_SHOWS(user, "problemsNote", "Every check has passed"_L1);
    }

    void nothingIsRequestedOnceItIsHidden()
    {
        QTRY_COMPARE_WITH_TIMEOUT(watchesOnQuotas(), 0, patience); // Those of the test before take a moment to end.
        const User user(*m_sandbox, onTheOverview(u"direct"_s));
        QTRY_SHOWS(user, "problemsNote", "Every check has passed"_L1);
        QTRY_SHOWS(user, "cpuCard", u'%');
        QTRY_VERIFY_WITH_TIMEOUT(watchesOnQuotas() > 0, patience);
        user.goTo(u"configmaps"_s);
        QTRY_SHOWS(user, "resourcePage", "No configmaps"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(watchesOnQuotas(), 0, patience);

        // A poll of the test's own is the clock: by its second answer, one of the page's would have been due.
        const RequestLog log;
        space().create({service(u"lost"_s)});
        UsageWatch clock;
        const QSignalSpy ticks(&clock, &UsageWatch::changed);
        clock.start(clusterOf(*user.workspace), UsageQuery::pods({u"kube-public"_s}));
        QTRY_VERIFY_WITH_TIMEOUT(ticks.size() >= 2, 2 * patience);
        const QStringList own = log.lines().filter(u"/kube-public/"_s);
        QVERIFY(!own.isEmpty());
        QCOMPARE(log.lines(), own);
    }

    void hostileTextStaysText()
    {
        const QString shown = u"<h1>a&amp;b<img src=x>\\x1b[2J\\u202e"_s;
        const QString yaml = u"\"<h1>a&amp;b<img src=x>\\e[2J\\u202e\""_s;
        space().create({u"{apiVersion: v1, kind: Event, metadata: {name: odd}, type: Warning, reason: %1, message: %1, "
                        u"lastTimestamp: '%2', involvedObject: {kind: %1, namespace: %3, name: %1}}"_s.arg(
                            yaml, QDateTime::currentDateTimeUtc().toString(Qt::ISODate), space().name)});
        const User user(*m_sandbox, onTheOverview(u"direct"_s));
        const QString name = shown + u' ' + shown;
        QTRY_ROW_SHOWS(user, "warningsList", name, u'|' + shown + u'|');
        const CardModel &rows = user.see<CardList>("warningsList")->rows();
        const QString tip = rows.index(0, 0).data(Qt::ToolTipRole).toString();
        QVERIFY2(tip.contains("&lt;img"_L1) && !tip.contains("<img"_L1) && !tip.contains(u'\u202e'), qPrintable(tip));

        // The server has no such kind, so there is nothing to open.
        Overview::click(user, "warningsList", name, name);
        User::press(u"ctrl+c"_s);
        QVERIFY_CONTAINS(QApplication::clipboard()->text(), name);
        QVERIFY(user.sees("overviewPage"));
    }

    void aPageIsAPlaceLikeAnyOther()
    {
        {
            User user(*m_sandbox, {u"direct"_s, m_withOne->name});
            user.goTo(u"configmaps"_s);
            User::click(user.rowIn("resourceTable", u"kept"_s));
            user.goTo(u"page overview"_s);
            user.rowIn("problemsList", u"Service lost"_s);
            QTRY_COMPARE_WITH_TIMEOUT(badge(user), u"1"_s, patience);
            QVERIFY(!user.sees("detailsPane") && !user.sees("resourceFilter") && user.sees("namespaceChooser"));
            User::press(u"Delete ctrl+e"_s);
            QVERIFY(!user.sees("confirmButton") && !user.sees("toolTabs"));

            User::press(u"alt+Left"_s);
            QTRY_SHOWS(user, "detailsPane", "kept"_L1);
            QTRY_COMPARE_WITH_TIMEOUT(badge(user), QString(), patience); // It would go out of date.
            User::press(u"alt+Right"_s);
            Overview::click(user, "problemsList", u"Service lost"_s, u"Service lost"_s);
            QTRY_COMPARE_WITH_TIMEOUT(user.textOf("placeTitle"), u"Services"_s, patience);
            QTRY_SHOWS(user, "detailsPane", "lost"_L1);
            User::press(u"alt+Home"_s);
            user.see("overviewPage");

            // A release without pages reads only these, and opens that table.
            const QJsonValue stored = user.workspace->settings().value(u"places")[idOf(*user.workspace).key()];
            QCOMPARE(stored[u"resource"].toString(), u"services"_s);
            user.window.close();
        }
        const User user(*m_sandbox);
        user.rowIn("problemsList", u"Service lost"_s);
        const auto *explorer = user.window.findChild<Explorer *>();
        QTRY_COMPARE_WITH_TIMEOUT(explorer->current()->connection().phase, WatchState::Phase::Live, patience);
        QCOMPARE(explorer->current()->browser().rows().totalCount(), 0);
        user.goTo(u"configmaps"_s); // It waits for discovery.
        user.rowIn("resourceTable", u"kept"_s);
    }

    void itSaysWhenItIsOutOfDate()
    {
        std::optional<Lab::BadLink> link(QStringList{});
        const int port = link->port();
        const User user(*m_sandbox, onTheOverview(u"hidden"_s, m_withOne->name));
        user.see("overviewPage");
        Lab::assignProxy(*user.workspace, u"hidden"_s, link->proxyUrl());
        QTRY_COMPARE_WITH_TIMEOUT(badge(user), u"1"_s, patience);

        link.reset();
        QTRY_SHOWS(user, "overviewBanner", "out of date"_L1);
        QCOMPARE(user.rowsOf("problemsList"), QStringList{u"Service lost"_s});
        QTRY_VERIFY_WITH_TIMEOUT(user.see<CardList>("problemsList")->isStale(), patience);
        QTRY_COMPARE_WITH_TIMEOUT(badge(user), QString(), patience);

        m_withOne->kubectl(u"delete service/lost"_s);
        link.emplace(QStringList{}, port);
        QTRY_SHOWS(user, "problemsNote", "Every check has passed"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("overviewBanner"), patience);
    }

    void rowsKeepTheirPlacesUnderThePointer()
    {
        const User user(*m_sandbox, onTheOverview(u"direct"_s, m_withTwo->name));
        QTRY_COMPARE_WITH_TIMEOUT(badge(user), u"2"_s, patience);
        const QStringList before = user.rowsOf("problemsList");
        const QPoint second = user.rowIn("problemsList", before.last());
        User::xdo(u"mousemove %1 %2"_s.arg(second.x()).arg(second.y()));

        m_withTwo->kubectl("delete service "_L1 + before.first().right(1));
        m_withTwo->kubectl(u"set selector service/a app=nobody"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("problemsList"), before + QStringList{u"Service a"_s}, patience);
        QTRY_ROW_SHOWS(user, "problemsList", before.first(), "No longer reported"_L1);
        QCOMPARE(user.rowIn("problemsList", before.last()), second);

        Overview::pointElsewhere();
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("problemsList").size(), 2, patience);
        QVERIFY(!user.rowsOf("problemsList").contains(before.first()));
    }

    void manyProblemsLeaveTheRestInReachOfASmallWindow()
    {
        User user(*m_sandbox, onTheOverview(u"direct"_s, m_withMany->name));
        user.window.resize(1024, 640);
        QTRY_COMPARE_WITH_TIMEOUT(badge(user), u"60"_s, patience);
        const auto *board = user.see<QScrollArea>("overviewBoard");
        const auto *list = user.see<CardList>("problemsList");
        QTRY_VERIFY_WITH_TIMEOUT(isInSight(*board, *list, list->rect()), patience);
        QTRY_COMPARE_WITH_TIMEOUT(board->widget()->width(), board->viewport()->width(), patience);
        QCOMPARE(list->horizontalScrollBar()->maximum(), 0);

        User::press(u"alt+Home End"_s);
        QCOMPARE(list->currentIndex().row(), 59);
        QVERIFY(list->viewport()->rect().contains(list->visualRect(list->currentIndex()).center()));
        User::press(u"Tab Tab"_s);
        const auto *nodes = user.see<CardList>("nodesList");
        QVERIFY(nodes->hasFocus() && isInSight(*board, *nodes->viewport(), nodes->visualRect(nodes->currentIndex())));
    }

    void aNodeHasNoCountWithoutTheListOfPods()
    {
        Survey survey;
        survey.nodes = QList<Survey::Node>(1);
        QCOMPARE(nodeRows(survey, {}).constFirst().cells.constLast().text, u"–"_s);
        survey.pods = Survey::PodCounts();
        QCOMPARE(nodeRows(survey, {}).constFirst().cells.constLast().text, u"0"_s);
    }

    void oneFaultAmongThousandsHasItsSquare()
    {
        const QList<Figure::Share> shares{{Tone::Bad, 1}, {Tone::Warning, 1}, {Tone::Good, 19'998}};
        for (const qsizetype room : {50, 200, 333, 19'999}) {
            const qsizetype each = thingsPerSquare(shares, room);
            const qsizetype squares = 2 + (19'998 + each - 1) / each;
            QVERIFY2(squares <= room && squares >= room / 2, qPrintable(QString::number(room)));
        }
        QCOMPARE(thingsPerSquare(shares, 20'000), 1);
    }

private:
    // The requests that this process makes while it lives.
    class RequestLog
    {
    public:
        RequestLog()
        {
            s_lines.clear();
            QLoggingCategory::setFilterRules(u"podhatch.http.debug=true"_s);
            s_earlier =
                qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &line) {
                    const QMutexLocker lock(&s_mutex);
                    if (QByteArrayView(context.category) == "podhatch.http")
                        s_lines.append(line);
                    else
                        s_earlier(type, context, line);
                });
        }

        ~RequestLog()
        {
            QLoggingCategory::setFilterRules({});
            qInstallMessageHandler(s_earlier);
        }

        Q_DISABLE_COPY_MOVE(RequestLog)

        QStringList lines() const
        {
            const QMutexLocker lock(&s_mutex);
            return s_lines;
        }

    private:
        static inline QMutex s_mutex;
        static inline QStringList s_lines;
        static inline QtMessageHandler s_earlier = nullptr;
    };

    const Lab::OwnNamespace &space() { return m_space ? *m_space : m_space.emplace(); }

    StartPlace onTheOverview(const QString &context, const QString &namespaceName = {})
    {
        const QString name = namespaceName.isEmpty() ? space().name : namespaceName;
        return {.context = context, .namespaceName = name, .pod = {}, .page = PageId::overview};
    }

    static QString service(const QString &name)
    {
        return u"{apiVersion: v1, kind: Service, metadata: {name: %1}, "
               u"spec: {selector: {app: nobody}, ports: [{port: 80}]}}"_s.arg(name);
    }

    static QString badge(const User &user)
    {
        return user.see<QAbstractItemView>("sidebar")->model()->index(0, 0).data(SidebarLook::badgeRole).toString();
    }

    static bool isInSight(const QScrollArea &board, const QWidget &widget, const QRect &area)
    {
        return board.rect().contains(area.translated(widget.mapTo(&board, QPoint())));
    }

    // As the server counts them. Only the overview watches this kind in one namespace.
    static int watchesOnQuotas()
    {
        for (const QByteArray &line : Lab::kubectl({u"get"_s, u"--raw=/metrics"_s}).out.split('\n')) {
            if (line.startsWith("apiserver_longrunning_requests") && line.contains(R"(resource="resourcequotas")")
                && line.contains(R"(scope="namespace")"))
                return line.mid(line.lastIndexOf(' ') + 1).toInt();
        }
        return 0;
    }

    std::optional<Lab::OwnNamespace> m_withOne;
    std::optional<Lab::OwnNamespace> m_withTwo;
    std::optional<Lab::OwnNamespace> m_withMany;
    std::optional<Lab::OwnNamespace> m_space; // Empty, and new for each test that asks for it.
    std::optional<Sandbox> m_sandbox;
};

const Suite<OverviewTest> overviewSuite;

} // namespace Podhatch

#include "overviewtest.moc"
