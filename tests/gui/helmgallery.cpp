#include "tests/gui/photographer.h"
#include "tests/support/helmuser.h"
#include "ui/features/forwards/forwardlist.h"

#include <QTabBar>
#include <QTcpServer>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Helm releases and saved port-forwards.
class HelmGallery : public Photographer
{
    Q_OBJECT

private slots:
    void releases()
    {
        const Lab::HelmUser helm;
        helm.must(u"install storefront CHART --set auth.password=first-password"_s);
        helm.must(u"upgrade storefront CHART --set auth.password=second-password,greeting=ahoy,extra=true"_s);
        helm.run(u"upgrade storefront CHART --reuse-values --set broken=true,motto=carpe-diem,greeting=howdy"_s);
        helm.must(u"install search CHART"_s);
        helm.must(u"install legacy CHART"_s);
        helm.must(u"uninstall legacy --keep-history"_s);
        helm.forge(u"reports"_s, Lab::compressionBomb());
        helm.space.kubectl(u"delete configmap storefront-extra"_s);

        open({u"direct"_s, helm.space.name});
        m_user->goTo(u"Helm releases"_s);
        shoot("helm-list", "releasesTable", 1500);
        User::click(m_user->rowIn("releasesTable", u"storefront"_s), 2);
        auto *tabs = m_user->see<QTabBar>("releasePages");
        for (int page = 0; page < tabs->count(); ++page) {
            tabs->setCurrentIndex(page);
            shoot("helm-" + tabs->tabText(page).toLower().toLatin1(), "releaseTab", 1000);
        }
        tabs->setCurrentIndex(2);
        m_user->window.resize(1000, 700);
        shoot("helm-narrow", "diffView");
        view().showNamespaces({u"kube-public"_s});
        shoot("helm-empty", "releasesPage", 800);
        open({u"viewer"_s, u"default"_s});
        m_user->goTo(u"Helm releases"_s);
        shoot("helm-forbidden", "retryButton");
    }

    void forwards()
    {
        open({u"direct"_s, u"shop"_s});
        m_user->goTo(u"Port-forwards"_s);
        shoot("forwards-empty", "forwardsPage");
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        ForwardList &list = ForwardList::of(desk());
        const ObjectRef storefront{cluster(), *kindsForPods().named(u"services"_s), u"shop"_s, u"storefront"_s};
        const auto save = [&](const QString &name, const QString &group, quint16 port, bool starts) {
            SavedForward forward = SavedForward::of({storefront, u"80"_s, port});
            forward.name = name;
            forward.group = group;
            forward.startsWithWindow = starts;
            list.save(forward);
            if (starts)
                list.start(forward.id);
        };
        save(u"Storefront"_s, u"Shop"_s, 18080, true);
        save(u"Database"_s, u"Shop"_s, squatter.serverPort(), true);
        save(u"Dashboards"_s, u"Monitoring"_s, 13000, false);
        list.startUnsaved({storefront, u"http"_s});
        User::click(m_user->rowIn("forwardsTable", u"Database"_s));
        shoot("forwards", "saveForwardButton", 1000);
        User::press(u"F2"_s);
        shootDialog("saved-forward", "savedForwardDialog");
        desk().run(CommandId::forward, Subject::of({storefront}));
        m_user->click("forwardSavesBox");
        shootDialog("forward-and-save", "forwardNameField");
    }
};

const Suite<HelmGallery> helmGallerySuite;

} // namespace Podhatch

#include "helmgallery.moc"
