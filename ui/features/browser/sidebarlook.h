#pragma once

#include "core/cluster/resourcekind.h"

#include <QStyledItemDelegate>

namespace Podhatch {

// Draws the sidebar's headings, folders and entries.
class SidebarLook : public QStyledItemDelegate
{
public:
    static constexpr int iconNameRole = Qt::UserRole + 100; // Without one, an entry has its own icon or a plain one.
    static constexpr int badgeRole = iconNameRole + 1;
    static constexpr int badgeToneRole = iconNameRole + 2;

    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
};

QByteArray iconNameOfKind(const QString &kindId); // "deployments.apps"
QString shortTitleOf(const ResourceKind &kind);

} // namespace Podhatch
