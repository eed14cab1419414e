#include "tests/gui/overviewuser.h"
#include "tests/gui/photographer.h"
#include "tests/support/ownnamespace.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// A node's shell, and the copy of a pod.
class PlacesGallery : public Photographer
{
    Q_OBJECT

private slots:
    void nodeShell()
    {
        const Lab::OwnNamespace space;
        space.kubectl(u"label namespace %1 pod-security.kubernetes.io/enforce=baseline"_s.arg(space.name));
        open({u"direct"_s, u"shop"_s});
        m_user->workspace->settings().set(u"debugImage"_s, u"lab.test/busybox:latest"_s);
        select(u"node/lab"_s);
        m_user->click("nodeShellButton");
        shoot("dialog-node-shell", "leaseDialog");
        m_user->fill("helperNamespaceField", space.name + u'\n');
        QTRY_SHOWS(*m_user, "confirmNotice", "Pod Security"_L1);
        shoot("dialog-node-shell-refused", "leaseDialog");
        m_user->fill("helperNamespaceField", u"shop\n"_s);
        shoot("node-shell", "terminal", 1500);
    }

    void debugCopy()
    {
        open({u"direct"_s, u"shop"_s});
        m_user->see("resourceTable");
        view().showPage(PageId::overview);
        const QString worker = u"Deployment worker"_s;
        QTRY_ROW_SHOWS(*m_user, "problemsList", worker, "Restarted"_L1);
        const auto *list = m_user->see<CardList>("problemsList");
        const QPoint at =
            list->viewport()->mapToGlobal(list->visualRect(Overview::cellOf(*list, worker, worker)).center());
        User::xdo(u"mousemove %1 %2 click 3"_s.arg(at.x()).arg(at.y()));
        m_user->chooseFromMenu("overviewMenu", u"Debug in a copy"_s);
        shoot("dialog-debug-copy", "leaseDialog", 700);
        m_user->click("confirmButton");
        shoot("dialog-debug-copy-starting", "leaseDialog", 0);
        shoot("debug-copy", "terminal", 1500);
    }
};

const Suite<PlacesGallery> placesGallerySuite;

} // namespace Podhatch

#include "placesgallery.moc"
