#include "core/usage/prometheus.h"
#include "tests/gui/photographer.h"
#include "tests/support/measuredapp.h"
#include "tests/support/tenant.h"

#include <QScrollBar>
#include <QTextEdit>

namespace Podhatch {

class UsageGallery : public Photographer
{
    Q_OBJECT

private slots:
    void usage()
    {
        const Lab::MeasuredApp app;
        open({u"direct"_s, app.name});
        show(app, u"pods/store"_s, u"From metrics"_s);
        shoot("usage-pod-seen", "detailsPage");
        show(app, u"pvc/data"_s, u"From the kubelets"_s);
        shoot("usage-claim", "detailsPage");

        Prometheus::store(m_user->workspace->settings(), cluster()->id(), u"monitoring/prometheus:9090"_s);
        show(app, u"nodes/lab"_s, u"Peak"_s);
        const QPoint chart = m_user->onPage(u"Peak"_s) + QPoint(270, 45);
        User::xdo(u"mousemove %1 %2"_s.arg(chart.x()).arg(chart.y()));
        shoot("usage-node-prometheus", "detailsPage", 1500);
        show(app, u"deployments/api"_s, u"The sum"_s);
        shoot("usage-workload", "detailsPage", 1500);

        Prometheus::store(m_user->workspace->settings(), cluster()->id(), u"monitoring/absent:9090"_s);
        QTRY_SHOWS(*m_user, "detailsPane", "There is no service"_L1);
        shoot("usage-prometheus-failed", "detailsPage");
        desk().run(CommandId::contextSettings, Subject{cluster()});
        m_user->click("checkPrometheusButton");
        shootDialog("prometheus", "prometheusField");

        Lab::grantTenant(app.name);
        open({u"tenant"_s, app.name});
        show(app, u"pvc/data"_s, u"nodes/proxy"_s);
        shoot("usage-forbidden", "detailsPage");
    }

private:
    // It scrolls the section to the top.
    void show(const Lab::MeasuredApp &app, const QString &kindAndName, const QString &awaited) const
    {
        ObjectRef object = objectNamed(kindAndName);
        if (object.kind.isNamespaced)
            object.namespaceName = app.name;
        view().showObject(object);
        QTRY_SHOWS(*m_user, "detailsHead", object.kind.kind);
        QTRY_SHOWS(*m_user, "detailsPane", awaited);
        QScrollBar *bar = m_user->see<QTextEdit>("detailsPage")->verticalScrollBar();
        bar->setValue(bar->maximum());
        m_user->onPage(u"Usage"_s);
    }
};

const Suite<UsageGallery> usageGallerySuite;

} // namespace Podhatch

#include "usagegallery.moc"
