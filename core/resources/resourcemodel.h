#pragma once

#include "core/resources/rowfilter.h"
#include "core/resources/tablewatch.h"
#include "core/threads/threads.h"

#include <QAbstractTableModel>

#include <deque>

namespace Podhatch {

class RowFigures;
struct KindDescription;

// A live, sorted and filtered table of any kind of resource, with the server's columns.
//
// Rows are keyed by cluster and UID, so a selection survives updates and relisting. A batch of changes is merged
// into the order and announced as one change of layout, which takes time in proportion to the table
// however the changes are spread. A proxy model would announce each one, and sort through QVariant.
class ResourceModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    struct Column
    {
        enum class Clock { None, Created, Age, AgeInBrackets };
        bool isNamespace() const { return cell == RowFilter::namespaceCell; }
        bool isCluster() const { return cell == RowFilter::clusterCell; }
        bool isFigure() const { return figure >= 0; }

        QString id;                          // The server's name for it, or AddedColumn::id(), or one of our own.
        QString title;                       // In sentence case.
        int cell = RowFilter::namespaceCell; // Negative if it is none of the row's cells.
        Clock clock = Clock::None;
        bool isWideOnly = false;
        int figure = -1; // Its place among the RowFigures.
    };

    // What one cluster adds to the table.
    struct Part
    {
        bool operator==(const Part &) const = default;

        ClusterPtr cluster;
        QList<ResourceQuery> queries;
        QString name = {}; // Printable. If the parts have names, the table has a column for them.
    };

    static constexpr QStringView clusterColumnId = u"context:name";

    explicit ResourceModel(QObject *parent = nullptr);

    // Starts afresh. Several queries, for one kind in several namespaces, make one table.
    void watch(const ClusterPtr &cluster, const QList<ResourceQuery> &queries);
    void watch(const ClusterPtr &cluster, const ResourceQuery &query) { watch(cluster, QList{query}); }
    void watch(const QList<Part> &parts);
    // The same number of queries, for another version of the kind. The other parts carry on.
    void rewatch(int part, const QList<ResourceQuery> &queries);
    void startWithOwnRows(bool withNamespace); // For a caller that hands rows, with their health, to apply().
    void clear();
    void setFigures(const RowFigures *figures); // It is borrowed.
    void noteNewFigures();
    void setFilter(const QString &text);
    void setWide(bool isWide);
    void setUnsearched(const QStringList &ids); // The filter's words are not looked for in these columns.

    const QList<Part> &parts() const { return m_parts; }
    WatchState state(int part = 0) const; // That of its query which is worst off.
    int partOf(int index) const { return m_shown.at(size_t(index))->part; }
    int countOf(int part) const { return int(m_byUid.value(part).size()); } // Whatever the filter.
    int totalCount() const { return int(m_sorted.size()); }
    const TableRow &row(int index) const { return m_shown.at(size_t(index))->row; }
    Health health(int index) const { return row(index).health; }
    bool isStale(int index) const;
    // -1 if it is not shown. Without a part, any will do.
    int rowNamed(const QString &namespaceName, const QString &name, int part = -1) const;
    const QList<Column> &columns() const { return m_columns; }
    int columnNamed(QStringView id) const;
    bool showsEvents() const { return m_serverColumns.value(0).name == u"Last Seen"; }
    int healthColumn() const; // -1 if rows have no health.
    bool ticks(int column) const { return m_columns.value(column).clock != Column::Clock::None; }
    QMap<QString, int> statusCounts() const;

    // What a TableWatch calls. `source` is the number of its query, counted through all parts.
    void beginList(int source = 0);
    void apply(const QList<TableColumn> &columns, const QList<TableRow> &rows, int source = 0);
    void endList(int source = 0);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    void changed(); // The rows or the state.

private:
    struct Entry
    {
        TableRow row;
        std::optional<double> number; // What it sorts by; if unset, the text does.
        QString text;
        int source = 0;
        int part = 0;
        int position = -1; // In m_shown.
        bool isNew = true; // It is not in m_byName yet.
        bool isAccepted = false;
        bool isConfirmed = true; // By the list that is being read.
        bool isMoving = false;   // It is in m_moving.
    };

    // One query of one part.
    struct Source
    {
        int part = 0;
        LaterPtr<TableWatch> watch = {};
        std::unique_ptr<QObject> receiver = {}; // Replacing it drops what an earlier watch still has on its way.
        WatchState state = {};
        QList<int> places = {}; // Of its cells in m_serverColumns. Empty if they are in place.
    };

    void start(int source, const ResourceQuery &query);
    void takeColumns(const QList<TableColumn> &columns, Source &source);
    void buildColumns();
    void appendOwnColumns();
    bool accepts(const Entry &entry) const;
    QList<int> searchedCells() const;
    void refilter();
    void assess(Entry &entry) const;
    void setSortKey(Entry &entry) const;
    bool comesBefore(const Entry *a, const Entry *b) const;
    static bool isNamedBefore(const Entry *a, const Entry *b);
    void move(Entry &entry);
    void settle();
    void publish();

    QList<Part> m_parts;
    std::vector<Source> m_sources;
    const RowFigures *m_figures = nullptr;

    QList<TableColumn> m_serverColumns;
    QList<Column> m_columns;
    QStringList m_unsearched;
    QList<int> m_searchedCells;
    const KindDescription *m_description = nullptr;
    int m_statusCell = -1;
    int m_readyCell = -1;
    bool m_withNamespace = false;
    bool m_hasOwnRows = false;
    bool m_isWide = false;
    int m_sortColumn = 0;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    RowFilter m_filter;

    std::deque<Entry> m_entries; // They keep their addresses, and are used again through m_unused.
    std::vector<Entry *> m_unused;
    QList<QHash<QString, Entry *>> m_byUid; // For each part, since two contexts may reach one cluster.
    std::vector<Entry *> m_byName;
    std::vector<Entry *> m_sorted;
    std::vector<Entry *> m_shown;
    std::vector<Entry *> m_moving; // New, gone, or with another place in the order.
    QTimer m_settleTimer;
};

} // namespace Podhatch
