#include "core/kinds/page/related.h"
#include "tests/gui/photographer.h"
#include "tests/support/ownnode.h"
#include "ui/commands/commandids.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// A drain, and the results of a change to several objects.
class MaintenanceGallery : public Photographer
{
    Q_OBJECT

private slots:
    void drain()
    {
        const Lab::OwnNamespace space;
        const Lab::OwnNode node(space);
        node.addDaemonPod();
        node.addPod(u"debugger"_s, false);
        node.addPod(u"cache-0"_s, true, u"volumes: [{name: scratch, emptyDir: {}}]"_s);
        for (const QString &name : {u"database-0"_s, u"storefront"_s, u"search"_s})
            node.addPod(name);
        node.addBudget(u"database-0"_s);
        open({u"direct"_s, space.name});
        m_user->rowIn("resourceTable", u"search"_s);

        const ObjectRef throughSni =
            ObjectRef::pod(clusterOf(*m_user->workspace, u"sni"_s), space.name, u"database-0"_s);
        desk().run("pod.evict", Subject::of({pod(u"search"_s, space.name), throughSni, pod(u"old"_s, space.name)}));
        shoot("dialog-evict", "confirmButton");
        m_user->click("confirmButton");
        QTRY_SHOWS(*m_user, "question", "failed"_L1);
        shootDialog("results", "confirmDialog");

        desk().run(CommandId::drain, Subject::of({{cluster(), wellKnownKind(u"Node"), {}, node.name}}));
        shoot("drain-plan", "drainButton");
        m_user->click("unmanagedBox");
        m_user->click("localDataBox");
        m_user->click("drainButton");
        QTRY_SHOWS(*m_user, "drainSummary", "Gone: 3"_L1);
        shoot("drain-held", "drainList");
        m_user->click("cancelDrainButton");
        m_user->click("uncordonButton");
        m_user->click("confirmButton");
        shoot("drain-cancelled", "changeDone");
    }
};

const Suite<MaintenanceGallery> maintenanceGallerySuite;

} // namespace Podhatch

#include "maintenancegallery.moc"
