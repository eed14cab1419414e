#pragma once

#include "ui/views/contextpage.h"
#include "ui/views/pins.h"

#include <QTreeWidget>

namespace Podhatch {

// The pages, the pins, and every kind of the context on show.
class Sidebar : public QTreeWidget
{
    Q_OBJECT

public:
    explicit Sidebar(QList<PageKind> pages, QWidget *parent = nullptr);

    void setKinds(const ResourceKinds &kinds);
    void setPins(const QList<Pin> &pins); // Of those kinds.
    void setCurrent(const ResourceKind &kind, const std::optional<Pin> &pin);
    void setCurrentPage(const QString &id);
    void setBadges(const QHash<QString, PageBadge> &badges);

signals:
    void pageChosen(const QString &id);
    void kindChosen(const Podhatch::ResourceKind &kind);
    void pinChosen(const Podhatch::Pin &pin);
    void unpinRequested(const Podhatch::Pin &pin);

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    QTreeWidgetItem *addSection(const QString &title, bool isOpen);
    void addPages(PageKind::Section section, QTreeWidgetItem *parent);
    void choose(QTreeWidgetItem *item);

    const QList<PageKind> m_pages;
    QHash<QString, QTreeWidgetItem *> m_itemOfPage;
    ResourceKinds m_kinds;
    QList<Pin> m_pins;
    QTreeWidgetItem *m_pinSection = nullptr;
    QHash<QTreeWidgetItem *, ResourceKind> m_kindOf;
};

} // namespace Podhatch
