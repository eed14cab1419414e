#include "ui/features/browser/sidebarlook.h"

#include "core/base/boundedtext.h"
#include "core/base/tr.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/painting.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int spaceAboveHeading = 6;

QIcon sidebarIcon(const QModelIndex &index, Tone tone)
{
    if (const QByteArray name = index.data(SidebarLook::iconNameRole).toByteArray(); !name.isEmpty())
        return icon(name.constData(), tone);
    const auto own = index.data(Qt::DecorationRole).value<QIcon>();
    return own.isNull() ? icon("kind-other", tone) : own;
}

// Takes its room from the right of `area`.
void paintSidebarBadge(QPainter &painter, QRect &area, const QFont &font, const QModelIndex &index)
{
    const QString text = index.data(SidebarLook::badgeRole).toString();
    if (text.isEmpty())
        return;
    const auto tone = Tone(index.data(SidebarLook::badgeToneRole).toInt());
    const QSize size = pillSize(font, text);
    const QRect pill(QPoint(area.right() + 1 - size.width(), area.top() + (area.height() - size.height()) / 2), size);
    painter.setFont(font);
    painter.setPen(colourOf(tone));
    if (tone == Tone::Muted)
        paintNumber(painter, area, text);
    else
        paintPill(painter, pill, text, tone);
    area.setRight(pill.left() - Metric::step);
}

} // namespace

QSize SidebarLook::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int line = std::max(Metric::control, option.fontMetrics.height() + 2 * Metric::step);
    if (index.parent().isValid())
        return {1, line};
    return {1, line + spaceAboveHeading - (index.flags().testFlag(Qt::ItemIsSelectable) ? 0 : Metric::step)};
}

void SidebarLook::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const bool isHeading = !index.parent().isValid() && !index.flags().testFlag(Qt::ItemIsSelectable);
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    const bool isOpen = option.state.testFlag(QStyle::State_Open);
    QStyleOptionViewItem row = option;
    row.rect.setTop(row.rect.top() + (index.parent().isValid() ? 0 : spaceAboveHeading));
    painter->save();
    paintNavigationRow(*painter, row, isSelected);

    const int depth = index.parent().parent().isValid() ? 3 * Metric::step : 0;
    QRect area = row.rect.adjusted(navigationInset + depth, 0, -navigationInset, -1);
    const QIcon chevron = icon(isOpen ? "section-open" : "section-closed", Tone::Muted);
    if (!isHeading) {
        const bool isFolder = index.model()->hasChildren(index);
        (isFolder ? chevron : sidebarIcon(index, isSelected ? Tone::Accent : Tone::Muted))
            .paint(painter, {area.left(), area.top(), 16, area.height()});
        area.setLeft(area.left() + 6 * Metric::step);
    } else if (!isOpen || option.state.testFlag(QStyle::State_MouseOver)) {
        chevron.paint(painter, {area.right() - 12, area.top(), 14, area.height()});
    }
    paintSidebarBadge(*painter, area, option.font, index);
    painter->setFont(isHeading ? smallerFont(option.font, QFont::DemiBold) : option.font);
    painter->setPen(colourOf(isHeading ? Token::QuietText : Token::Text));
    painter->drawText(
        area, Qt::AlignVCenter,
        painter->fontMetrics().elidedText(bounded(index.data().toString(), 400), Qt::ElideRight, area.width()));
    painter->restore();
}

QString shortTitleOf(const ResourceKind &kind)
{
    return kind.is(u"persistentvolumeclaims") ? Tr::tr("Volume claims") : kind.title();
}

QByteArray iconNameOfKind(const QString &kindId)
{
    static const QHash<QString, QByteArray> names{
        {u"pods"_s, "pod"},
        {u"deployments.apps"_s, "layers"},
        {u"statefulsets.apps"_s, "kind-stateful"},
        {u"daemonsets.apps"_s, "kind-daemon"},
        {u"replicasets.apps"_s, "copy"},
        {u"jobs.batch"_s, "kind-job"},
        {u"cronjobs.batch"_s, "kind-schedule"},
        {u"services"_s, "kind-service"},
        {u"ingresses.networking.k8s.io"_s, "kind-ingress"},
        {u"networkpolicies.networking.k8s.io"_s, "kind-policy"},
        {u"configmaps"_s, "file"},
        {u"secrets"_s, "kind-secret"},
        {u"persistentvolumeclaims"_s, "volume"},
        {u"persistentvolumes"_s, "volume"},
        {u"nodes"_s, "kind-node"},
        {u"namespaces"_s, "folder"},
        {u"events"_s, "kind-event"},
    };
    return names.value(kindId, "kind-other");
}

} // namespace Podhatch
