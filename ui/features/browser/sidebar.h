#pragma once

#include "core/cluster/resourcekind.h"

#include <QTreeWidget>

namespace Podhatch {

// Every kind of the context on show.
class Sidebar : public QTreeWidget
{
    Q_OBJECT

public:
    explicit Sidebar(QWidget *parent = nullptr);

    void setKinds(const ResourceKinds &kinds, const ResourceKind &current);

signals:
    void kindChosen(const Podhatch::ResourceKind &kind);

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    QTreeWidgetItem *addSection(const QString &title, bool isOpen);
    void choose(QTreeWidgetItem *item);

    ResourceKinds m_kinds;
    QHash<QTreeWidgetItem *, ResourceKind> m_kindOf;
};

} // namespace Podhatch
