#include "tests/gui/photographer.h"
#include "tests/support/volumes.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The files of a claim and of a node.
class ClaimsGallery : public Photographer
{
    Q_OBJECT

private slots:
    void claim()
    {
        const Lab::OwnNamespace space;
        const Lab::Volumes volumes(space);
        volumes.add(u"uploads"_s, u"mkdir invoices photos; seq 90000 >export.csv; chown -R 1000:1000 ."_s);
        open({u"direct"_s, space.name});
        m_user->rowIn("resourceTable", u"referee"_s);
        m_user->goTo(u"persistentvolumeclaims"_s);
        User::click(m_user->rowIn("resourceTable", u"uploads"_s), 2);
        shoot("claim-offer", "helperOffer");
        m_user->fill("helperImageField", u"lab.test/distroless:latest\n"_s);
        QTRY_SHOWS(*m_user, "helperOffer", "has no sh"_L1);
        shoot("claim-failed", "helperOffer");
        m_user->fill("helperImageField", u"lab.test/busybox:latest\n"_s);
        shoot("claim-starting", "leaseBar", 0);
        m_user->rowIn("fileList", u"export.csv"_s, m_user->see("podPane"));
        shoot("claim-read-only", "leaseBar");
        m_user->click("allowWritingButton");
        QTRY_SHOWS(*m_user, "leaseStatus", "as the user 1000"_L1);
        QTRY_SHOWS(*m_user, "leaseStatus", "Helper pod"_L1);
        shoot("claim-writable", "leaseBar", 800);
        m_user->click("systemButton", m_user->see("localPane"));
        m_user->chooseFromMenu("systemMenu", u"Another container"_s);
        shootDialog("claim-picker", "containerPicker");
    }

    void node()
    {
        open({u"direct"_s, u"shop"_s});
        select(u"node/lab"_s);
        m_user->click("filesButton");
        shoot("node-files-offer", "helperOffer");
    }
};

const Suite<ClaimsGallery> claimsGallerySuite;

} // namespace Podhatch

#include "claimsgallery.moc"
