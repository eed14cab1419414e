#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/helm/releasetab.h"
#include "ui/features/helm/revisionrow.h"
#include "ui/views/contextpage.h"
#include "ui/views/lists/rowlist.h"

#include <QMenu>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The latest revision of each Helm release in the chosen namespaces.
class ReleasesPage : public ContextPage
{
public:
    ReleasesPage(Desk &desk, ClusterPtr cluster)
        : m_desk(desk)
        , m_cluster(std::move(cluster))
        , m_list(new RowList(desk, u"releases"_s, Tr::tr("Helm releases")))
    {
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_list);
        setFocusProxy(m_list);
        m_list->table().setSelectionMode(QAbstractItemView::SingleSelection);
        m_list->table().setContextMenuPolicy(Qt::CustomContextMenu);
        m_list->table().columns().setMainColumn(u"Description"_s);
        m_list->sortBy(u"Name"_s);
        connect(&m_list->table(), &QWidget::customContextMenuRequested, this, &ReleasesPage::showMenu);
        connect(m_list, &RowList::activated, this, [this](const QString &id) { open(id, {}); });
        connect(m_list, &RowList::countChanged, this, &ContextPage::countChanged);
        connect(m_list, &RowList::filterRejected, this, &ContextPage::filterRejected);
        connect(m_list, &RowList::retryRequested, this, [this] { m_cluster->retry(); });
    }

    void setFilter(const QString &text) override { m_list->setFilter(text); }
    ResourceTable *table() const override { return &m_list->table(); }

protected:
    void start() override
    {
        if (const QStringList selected = m_list->selectedIds(); !selected.isEmpty())
            m_toSelect = selected.first();
        m_list->setColumns(QList<TableColumn>{{u"Name"_s}} + revisionColumns(), namespaces().size() != 1);
        m_watch = std::make_unique<ReleaseWatch>(m_cluster, namespaces());
        m_watch->setParent(this);
        connect(m_watch.get(), &ReleaseWatch::changed, this, &ReleasesPage::refresh);
        refresh();
    }

    void stop() override { m_watch.reset(); }

private:
    using Emptiness = RowList::Emptiness;

    void refresh()
    {
        QList<TableRow> rows;
        m_releases.clear();
        for (const HelmRevision &revision : m_watch->revisions()) {
            TableRow &row = rows.emplaceBack(revisionRow(revision, *m_watch, Secrets::Masked));
            row.uid = u"%1/%2/%3"_s.arg(revision.namespaceName, revision.release).arg(int(revision.storage));
            row.cells.prepend(revision.release);
            m_releases.insert(row.uid, revision);
        }
        std::optional<Error> error = m_watch->state().error;
        if (error && !rows.isEmpty()) {
            error->message = (error->kind == Error::Kind::Forbidden ? Tr::tr("This list is not complete. %1")
                                                                    : Tr::tr("This list is out of date. %1"))
                                 .arg(error->message);
        }
        m_list->setRows(rows, emptiness());
        m_list->setError(error, m_cluster, namespaces().value(0, u"default"_s));
        if (!rows.isEmpty() && !m_toSelect.isEmpty())
            m_list->select(std::exchange(m_toSelect, {}));
    }

    Emptiness emptiness() const
    {
        if (m_watch->state().phase != WatchState::Phase::Live)
            return {"waiting", Tr::tr("Loading Helm releases…"), m_cluster->id().server};
        if (namespaces().isEmpty())
            return {"release", Tr::tr("This cluster has no Helm releases"),
                    Tr::tr("New ones appear here as they are installed.")};
        return {"release", Tr::tr("No Helm releases in \"%1\"").arg(printable(namespaces().join(", "_L1))),
                Tr::tr("Choose another namespace above. New ones appear here as they are installed.")};
    }

    void open(const QString &id, std::optional<ReleaseTab::Page> page)
    {
        if (m_releases.contains(id))
            ReleaseTab::open(m_desk, m_cluster, m_releases.value(id), page);
    }

    void showMenu(QPoint at)
    {
        const QString id = m_list->selectedIds().value(0);
        if (id.isEmpty())
            return;
        auto *menu = new QMenu(this);
        menu->setObjectName("releaseMenu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const QStringList titles = ReleaseTab::pageTitles();
        for (qsizetype page = 0; page < titles.size(); ++page)
            menu->addAction(titles[page], this, [this, id, page] { open(id, ReleaseTab::Page(page)); });
        menu->popup(m_list->table().viewport()->mapToGlobal(at));
    }

    Desk &m_desk;
    ClusterPtr m_cluster;
    RowList *m_list;
    std::unique_ptr<ReleaseWatch> m_watch;
    QHash<QString, HelmRevision> m_releases; // By the uid of their rows.
    QString m_toSelect;                      // What was selected when the page went out of sight.
};

} // namespace

PageKind releasesPage()
{
    return {
        .id = PageId::releases,
        .title = Tr::tr("Helm releases"),
        .icon = "release",
        .section = PageKind::Section::Cluster,
        .hasFilter = true,
        .make = [](Desk &desk, const ClusterPtr &cluster) -> ContextPage * { return new ReleasesPage(desk, cluster); },
    };
}

} // namespace Podhatch
