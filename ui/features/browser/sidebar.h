#pragma once

#include "ui/views/pins.h"

#include <QTreeWidget>

namespace Podhatch {

// The pins, and every kind of the context on show.
class Sidebar : public QTreeWidget
{
    Q_OBJECT

public:
    explicit Sidebar(QWidget *parent = nullptr);

    void setKinds(const ResourceKinds &kinds);
    void setPins(const QList<Pin> &pins); // Of those kinds.
    void setCurrent(const ResourceKind &kind, const std::optional<Pin> &pin);

signals:
    void kindChosen(const Podhatch::ResourceKind &kind);
    void pinChosen(const Podhatch::Pin &pin);
    void unpinRequested(const Podhatch::Pin &pin);

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    QTreeWidgetItem *addSection(const QString &title, bool isOpen);
    void choose(QTreeWidgetItem *item);

    ResourceKinds m_kinds;
    QList<Pin> m_pins;
    QTreeWidgetItem *m_pinSection;
    QHash<QTreeWidgetItem *, ResourceKind> m_kindOf;
};

} // namespace Podhatch
