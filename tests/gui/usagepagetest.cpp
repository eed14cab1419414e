#include "core/usage/usagepoll.h"
#include "tests/gui/user.h"
#include "tests/support/measuredapp.h"
#include "tests/support/tenant.h"
#include "ui/kit/charts/chart.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The Usage section of the pages, against the lab's real figures.
class UsagePageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_app.emplace(); }
    void cleanupTestCase() { m_app.reset(); }

    void showsPodsWorkloadsNodesAndClaimsThroughSquid()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"proxied"_s, m_app->name});
        select(user, u"pods"_s, u"store"_s);
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"Memory\\s2[\\d.]+Mi · \\d+% of 38Mi limit"_s));
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"helper\\sCPU\\s.* of 50m limit"_s));
        QTRY_SHOWS(user, "detailsPane", "From metrics.k8s.io."_L1);
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"38Mi limit\\s(One reading so far|Peak 2[\\d.]+Mi)"_s));

        // Its selector also matches the pod of api-cache.
        select(user, u"deployments"_s, u"api"_s);
        QTRY_SHOWS(user, "detailsPane", "The sum of its 2 pods."_L1);
        QTRY_SHOWS(user, "detailsPane", "of 16Mi limit"_L1);

        select(user, u"nodes"_s, u"lab"_s);
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"Memory\\s.*% of .* allocatable"_s));

        select(user, u"pvc"_s, u"data"_s);
        QTRY_SHOWS(user, "detailsPane", "From the kubelets."_L1);
        QTRY_SHOWS(user, "detailsPane", u"7Mi · 88% of 8Mi capacity"_s);
    }

    void aHiddenPagePollsNothing()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_app->name});
        select(user, u"pods"_s, u"store"_s);
        QTRY_SHOWS(user, "detailsPane", "From metrics.k8s.io."_L1);
        const std::weak_ptr<UsagePoll> poll =
            UsagePoll::shared(clusterOf(*user.workspace), UsageQuery::pod(m_app->name, u"store"_s));
        QVERIFY(!poll.expired());
        QWidget *pane = user.see("detailsPane");
        pane->hide();
        QVERIFY(poll.expired());
        pane->show();
        QTRY_SHOWS(user, "detailsPane", QRegularExpression(u"Memory\\s2[\\d.]+Mi"_s));
    }

    void aTenantSeesItsPodsAndWhyNotItsClaims()
    {
        Lab::grantTenant(m_app->name);
        const Sandbox sandbox;
        const User user(sandbox, {u"tenant"_s, m_app->name});
        select(user, u"pods"_s, u"store"_s);
        QTRY_SHOWS(user, "detailsPane", "of 38Mi limit"_L1);
        select(user, u"pvc"_s, u"data"_s);
        QTRY_SHOWS(user, "detailsPane", "nodes/proxy"_L1);
        QVERIFY(!user.textOf("detailsPane").contains(u'%'));
    }

    void namingAPrometheusGivesLongerHistory()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"proxied"_s, m_app->name});
        select(user, u"nodes"_s, u"lab"_s);
        QTRY_SHOWS(user, "detailsPane", "allocatable"_L1);
        const auto enter = [&user](const QString &address, const QString &answer) {
            user.see("contextDialog")->activateWindow();
            user.fill("prometheusField", address);
            User::press(u"Return"_s);
            QTRY_SHOWS(user, "prometheusNote", answer);
        };
        User::click(user.onPage(u"Use Prometheus"_s));
        enter(u"prometheus"_s, u"This is not saved"_s);
        enter(u"monitoring/absent:9090"_s, u"There is no service"_s);
        QTRY_SHOWS(user, "detailsPane", "monitoring/absent:9090 for Prometheus. History as Podhatch saw it."_L1);
        enter(u"monitoring/prometheus:9090"_s, u"has figures of containers"_s);
        User::press(u"Escape"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("contextDialog"), patience);
        QTRY_SHOWS(user, "detailsPane", u"History from Prometheus: ✓ 1 h"_s);
        QVERIFY_OK(user.workspace->settings().flush());
        QVERIFY(contentOf(user.workspace->settings().path()).contains("monitoring/prometheus:9090"));
        User::click(user.onPage(u"24 h"_s));
        QTRY_SHOWS(user, "detailsPane", u"✓ 24 h"_s);
    }

    void aChartLeavesAGapAndAnswersThePointer()
    {
        const Chart chart{
            {{{0, 1}, {30, 1}, {60, 1}, {240, 1}, {270, 1}, {300, 1}}, 45}, Chart::Unit::Cores, {}, {}, 300, 300};
        const auto picture = [](const Chart &shown, std::optional<QPointF> pointer = {}) {
            QImage image(400, 120, QImage::Format_RGB32);
            image.fill(colourOf(Token::Panel));
            QPainter painter(&image);
            paintChart(painter, image.rect(), shown, pointer);
            painter.end();
            return image;
        };
        Chart joined = chart;
        joined.trace.longestStep = 300;
        const QPoint inGap(220, 60);
        QCOMPARE(picture(chart).pixelColor(inGap), colourOf(Token::Panel));
        QVERIFY(picture(joined).pixelColor(inGap) != colourOf(Token::Panel));
        QVERIFY(picture(chart, QPointF(inGap)) == picture(chart));
        QVERIFY(picture(chart, QPointF(360, 60)) != picture(chart));
        QCOMPARE(chart.summary(), u"Peak 1, mean 1"_s);
    }

    void aChartsScaleIsRoundAndHoldsWhatMatters()
    {
        const auto top = [](double highest, double request, double limit) {
            return Chart{{{{1, highest}}}, Chart::Unit::Cores, {0, request, limit}}.top();
        };
        QCOMPARE(top(0, 0, 0), 0.01);
        QCOMPARE(top(0.25, 0, 0), 0.3);
        QCOMPARE(top(0.25, 0.1, 1), 1.0);
        QCOMPARE(top(0.99, 0.1, 1), 1.0);
        QCOMPARE(top(0.05, 0.1, 8), 0.1);
        QCOMPARE(top(1.5, 0.1, 1), 2.0);
    }

private:
    static void select(const User &user, const QString &kind, const QString &name)
    {
        user.see("resourceTable");
        user.goTo(kind);
        User::click(user.rowIn("resourceTable", name));
    }

    std::optional<Lab::MeasuredApp> m_app;
};

const Suite<UsagePageTest> usagePageSuite;

} // namespace Podhatch

#include "usagepagetest.moc"
