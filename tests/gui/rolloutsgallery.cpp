#include "tests/gui/photographer.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/rolloutlab.h"
#include "ui/commands/commandids.h"

namespace Podhatch {

class RolloutsGallery : public Photographer
{
    Q_OBJECT

private slots:
    void aBrokenRollout()
    {
        open({{}, u"shop"_s});
        select(u"deployments/checkout"_s);
        const Subject checkout = Subject::of({objectNamed(u"deployments/checkout"_s)});
        desk().run(CommandId::timeline, checkout);
        QTRY_SHOWS(*m_user, "revisionDiff", "4.2"_L1);
        shoot("timeline", "timelineList", 1500);
        desk().run(CommandId::undoRollout, checkout);
        QTRY_SHOWS(*m_user, "undoDiff", "4.1"_L1);
        shootDialog("undo", "undoDiff");
        desk().run(CommandId::setImage, checkout);
        shootDialog("set-image", "imageField");

        const QString restart = u"checkout restarted: Ended with exit status 1."_s;
        User::press(u"ctrl+shift+m"_s);
        m_user->choose("timelineList", restart);
        shoot("timeline-restart", "entryText");
    }

    void whatIsMissing()
    {
        const Lab::OwnNamespace space;
        space.create({Lab::rolloutManifest(u"Deployment"_s, u"web"_s, 0)});
        space.kubectl(u"create role narrow --verb get,list,watch --resource deployments,replicasets"_s);
        space.kubectl(u"create rolebinding narrow --role narrow --user viewer"_s);
        space.kubectl(u"rollout pause deploy/web"_s);
        open({u"viewer"_s, u"default"_s});
        ObjectRef web = objectNamed(u"deployments/web"_s);
        desk().run(CommandId::timeline, Subject::of({web}));
        shoot("timeline-forbidden", "timelinePage");
        web.namespaceName = space.name;
        desk().run(CommandId::timeline, Subject::of({web}));
        shoot("timeline-gaps", "timelineGaps");
    }
};

const Suite<RolloutsGallery> rolloutsGallerySuite;

} // namespace Podhatch

#include "rolloutsgallery.moc"
