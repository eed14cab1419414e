#pragma once

#include "ui/views/resourcetable.h"

namespace Podhatch {

class Desk;
class PageStack;
class ProblemNotice;

// A table of rows that its owner makes, with the look and the keys of a table of resources, or the reason why there
// are none. A row goes by its `uid`, and its health shows in the column "Status".
class RowList : public QWidget
{
    Q_OBJECT

public:
    // What it says while it has no rows.
    struct Emptiness
    {
        const char *icon = "waiting";
        QString title = {};
        QString text = {};
    };

    // Its parts have the object names NAMETable, NAMEPage and NAMEBanner.
    RowList(Desk &desk, const QString &name, const QString &accessibleName, QWidget *parent = nullptr);

    ResourceTable &table() const { return *m_table; }
    void setColumns(const QList<TableColumn> &columns, bool withNamespace = false); // It drops the rows.
    void sortBy(const QString &column, Qt::SortOrder order = Qt::AscendingOrder);
    void setRows(const QList<TableRow> &rows, const Emptiness &emptiness);
    void setFilter(const QString &text);
    // In place of the rows, or below them if there are any. The cluster may be null, and then there are no remedies.
    void setError(const std::optional<Error> &error, const ClusterPtr &cluster, const QString &namespaceName);

    QStringList selectedIds() const;
    void select(const QString &id);

signals:
    void activated(const QString &id);
    void selectionChanged();
    void countChanged(int shown, int all);
    void filterRejected();
    void retryRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refresh();
    void presentEmpty();

    ResourceTable *m_table;
    ProblemNotice *m_page;
    ProblemNotice *m_banner;
    PageStack *m_stack;
    QList<TableColumn> m_columns;
    Emptiness m_emptiness;
    std::optional<Error> m_error;
    ClusterPtr m_cluster;
    QString m_namespace;
    QString m_pageSays; // Presenting the same again would wipe a password, or take a button from under the pointer.
    QString m_bannerSays;
};

} // namespace Podhatch
