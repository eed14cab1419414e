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
        shoot("dialog-node-shell", "confirmDialog");
        m_user->fill("helperNamespaceField", space.name + u'\n');
        QTRY_SHOWS(*m_user, "confirmNotice", "Pod Security"_L1);
        shoot("dialog-node-shell-refused", "confirmDialog");
        m_user->fill("helperNamespaceField", u"shop\n"_s);
        shoot("node-shell", "terminal", 1500);
    }

    void debugCopy()
    {
        open({u"direct"_s, u"shop"_s});
        const QString worker =
            QString::fromUtf8(Lab::kubectl(u"-n shop get pods -l app=worker -o name"_s.split(u' ')).out);
        select(worker.section(u'\n', 0, 0));
        User::click(m_user->onPage(u"Debug in a copy"_s));
        shoot("dialog-debug-copy", "confirmDialog", 700);
        m_user->click("confirmButton");
        shoot("dialog-debug-copy-starting", "confirmDialog", 0);
        shoot("debug-copy", "terminal", 1500);
    }
};

const Suite<PlacesGallery> placesGallerySuite;

} // namespace Podhatch

#include "placesgallery.moc"
