#include "tests/gui/photographer.h"
#include "tests/gui/tablereading.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Usage columns, a table of several clusters, and comparisons.
class TablesGallery : public Photographer
{
    Q_OBJECT

private slots:
    void together()
    {
        open({u"direct"_s, u"shop"_s});
        Workspace &workspace = *m_user->workspace;
        select(u"pods/database-0"_s);
        shoot("usage-columns", "resourceTable", 2500);
        select(u"pvc/archive"_s);
        shoot("usage-claims", "resourceTable", 1500);
        select(u"pods/database-0"_s);
        Lab::assignProxy(workspace, u"hidden"_s, u"http://127.0.0.1:3128"_s);
        ContextMarks{.isProduction = true}.store(workspace.settings(), idOf(workspace, u"sni"_s));
        ContextMarks{.colour = colourOf(Swatch::Teal).name()}.store(workspace.settings(), cluster()->id());
        m_user->click("togetherChip");
        shootDialog("together", "togetherDialog");
        TableReading::showTogether(*m_user, {u"hidden"_s, u"sni"_s, u"tenant"_s});
        shoot("together", "resourceBanner", 2000);
    }

    void comparisons()
    {
        open({u"direct"_s, u"shop"_s});
        const ObjectRef worker = objectNamed(u"deployments/worker"_s);
        ObjectRef other = objectNamed(u"deployments/storefront"_s);
        other.cluster = clusterOf(*m_user->workspace, u"sni"_s);
        select(u"nodes/lab"_s);
        desk().run("object.compare", Subject::of({worker}));
        shootDialog("compare", "compareDialog");
        desk().run("object.compare", Subject::of({worker, other}));
        shoot("compare", "compareDiff", 1000);
        other.cluster = clusterOf(*m_user->workspace, u"tenant"_s);
        desk().run("object.compare", Subject::of({worker, other}));
        shoot("compare-forbidden", "compareNotice");
    }
};

const Suite<TablesGallery> tablesGallery;

} // namespace Podhatch

#include "tablesgallery.moc"
