#pragma once

#include "core/api/tablewatch.h"
#include "core/base/threads.h"

#include <QAbstractTableModel>

namespace Podhatch {

// A live table of any kind of resource, with the server's columns. Rows are keyed by UID and change in
// place, so selection and scroll position survive updates and relisting.
class ResourceModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Role { SortRole = Qt::UserRole }; // A number for ages and counts, text otherwise.

    explicit ResourceModel(QObject *parent = nullptr);

    // Starts afresh. With `withNamespace`, a Namespace column comes first.
    void watch(const ClusterPtr &cluster, const ResourceQuery &query, bool withNamespace = false);
    void clear();

    const WatchState &state() const { return m_state; }
    const TableRow &row(int index) const { return m_rows.at(index); }
    int columnNamed(QStringView name) const;

    // What a TableWatch calls.
    void beginList();
    void apply(const QList<TableColumn> &columns, const QList<TableRow> &rows);
    void endList();

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void stateChanged();

private:
    struct Column
    {
        QString name;
        int cell = -1; // -1 for the namespace.
        bool operator==(const Column &) const = default;
    };

    void setColumns(const QList<TableColumn> &columns);
    void removeDeleted();

    LaterPtr<TableWatch> m_watch;
    std::unique_ptr<QObject> m_receiver; // Replacing it drops what an earlier watch still has on its way.
    WatchState m_state;
    bool m_withNamespace = false;
    QList<Column> m_columns;
    QList<TableRow> m_rows;
    QHash<QString, int> m_rowByUid;
    QSet<QString> m_unconfirmed;
};

} // namespace Podhatch
