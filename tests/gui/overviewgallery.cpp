#include "tests/gui/overviewuser.h"
#include "tests/gui/photographer.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"
#include "ui/features/overview/overviewboard.h"
#include "ui/features/overview/overviewfigures.h"
#include "ui/features/overview/overviewrows.h"

namespace Podhatch {

class OverviewGallery : public Photographer
{
    Q_OBJECT

private slots:
    void incident()
    {
        openThrough(u"http://demo:demo@127.0.0.1:3128"_s, u"shop"_s);
        view().showNamespaces({});
        view().showPage(PageId::overview);
        Overview::pointElsewhere();
        QTRY_ROW_SHOWS(*m_user, "problemsList", u"Deployment checkout"_s, "Roll back"_L1);
        shoot("overview", "overviewPage", 32'000); // For the charts to have a line.
        m_user->window.resize(1024, 640);
        User::press(u"alt+Home Down Right"_s);
        shoot("overview-small", "overviewPage");
        User::press(u"Tab Tab Tab"_s);
        shoot("overview-small-end", "overviewPage");
    }

    void states()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        open({u"direct"_s, space.name, false, {}, CommandId::shell, PageId::overview});
        QTRY_SHOWS(*m_user, "problemsNote", "passed"_L1);
        shoot("overview-clear", "overviewPage");
        Lab::assignProxy(*m_user->workspace, u"direct"_s, u"http://127.0.0.1:9"_s);
        shoot("overview-stale", "overviewBanner");
        open({u"tenant"_s, space.name, false, {}, CommandId::shell, PageId::overview});
        shoot("overview-tenant", "uncheckedNote", 1500);
        view().showNamespaces({});
        shoot("overview-forbidden", "overviewNotice");
    }

    // More than the lab can hold.
    void crowd()
    {
        const ResourceKind nodes{{}, u"v1"_s, u"nodes"_s, u"Node"_s, false};
        Survey survey;
        survey.pods = Survey::PodCounts{19'500, 180, 320, 12};
        survey.nodes.emplace();
        UsageFigures usage;
        for (int number = 0; number < 500; ++number) {
            const ObjectRef object = ObjectRef::pod({}, u"team-%1"_s.arg(number % 40), u"worker-%1"_s.arg(number));
            survey.problems.append(
                {.object = object,
                 .severity = number < 3 ? Problem::Severity::Fault : Problem::Severity::Warning,
                 .text = u"Restarted 7 times, last for passing its memory limit. "_s.repeated(1 + number % 4),
                 .steps = {{Problem::Step::Action::PreviousLog, object}}});
            const QString node = u"node-%1"_s.arg(number);
            survey.nodes->append({{{}, nodes, {}, node},
                                  number == 7 ? Health::Bad : Health::Good,
                                  number != 7,
                                  number == 9,
                                  8,
                                  100,
                                  40});
            if (number != 7)
                usage.nodes.insert(node, {{0.5 + number % 8, 55.0 + number * 13 % 45}});
        }
        OverviewBoard board;
        board.setBackgroundRole(QPalette::Base);
        board.setAutoFillBackground(true);
        board.podsCard->setFigure(podsFigure(survey));
        board.nodesCard->setFigure(nodesFigure(survey));
        const OverviewSection::Note none{"info", Tone::Muted, u"Nothing"_s};
        board.problems->setContent(problemRows(survey.problems, {0, true}), none);
        board.nodes->setContent(nodeRows(survey, usage), none);
        for (OverviewSection *section : {board.changes, board.warnings})
            section->setContent({}, none);
        board.setObjectName("crowdedBoard");
        open({u"sni"_s, u"kube-public"_s});
        board.setGeometry(0, 0, 1366, 768);
        board.show();
        shoot("overview-crowd", "crowdedBoard");
    }
};

const Suite<OverviewGallery> overviewGallerySuite;

} // namespace Podhatch

#include "overviewgallery.moc"
