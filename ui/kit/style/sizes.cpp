#include "ui/kit/style/flatstyle.h"
#include "ui/kit/style/parts.h"

#include <QAbstractItemView>
#include <QDialog>

namespace Podhatch {

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin:
        return (qobject_cast<const QDialog *>(widget) ? 5 : 2) * Metric::step;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return (qobject_cast<const QDialog *>(widget) ? 3 : 2) * Metric::step;
    case PM_DefaultFrameWidth: // What scrolls must stay clear of the frame's round corners.
        return qobject_cast<const QAbstractScrollArea *>(widget)
                    || (widget && widget->inherits("QComboBoxPrivateContainer"))
                 ? Metric::step
                 : 1;
    case PM_FocusFrameHMargin: // Item views take their cells' side margins from this, and add one.
        return qobject_cast<const QAbstractItemView *>(widget) ? Parts::padding - 1 : 2;
    case PM_ButtonShiftHorizontal:
    case PM_ButtonShiftVertical:
    case PM_ButtonDefaultIndicator:
    case PM_TabBarTabShiftHorizontal:
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
    case PM_TabBar_ScrollButtonOverlap:
    case PM_MenuBarPanelWidth:
    case PM_SubMenuOverlap:
        return 0;
    case PM_SplitterWidth: // Qt gives so thin a handle a grip of five pixels.
    case PM_MenuPanelWidth:
    case PM_TabBarBaseOverlap:
    case PM_TabBarBaseHeight:
        return 1;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_MenuBarHMargin:
    case PM_ToolTipLabelFrameWidth:
        return Metric::step;
    case PM_HeaderMargin:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
        return Parts::padding;
    case PM_ScrollBarExtent:
        return 3 * Metric::step;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_ButtonIconSize:
    case PM_SmallIconSize:
    case PM_ListViewIconSize:
    case PM_TabBarIconSize:
    case PM_MenuButtonIndicator:
        return Parts::iconSide;
    case PM_TabCloseIndicatorWidth:
    case PM_TabCloseIndicatorHeight:
        return 5 * Metric::step;
    case PM_TabBarTabHSpace:
    case PM_TabBarScrollButtonWidth:
        return Parts::arrowRoom;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    const auto usual = [&] { return QProxyStyle::sizeFromContents(type, option, contents, widget); };
    if (!option)
        return usual();
    const int height = Parts::controlHeight(option->fontMetrics);
    const int rowHeight = height + Metric::row - Metric::control;
    switch (type) {
    case CT_PushButton:
        if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option))
            return Parts::pushButtonSize(*button, widget);
        break;
    case CT_ToolButton:
        if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option))
            return Parts::toolButtonSize(*button, contents, widget);
        break;
    case CT_MenuItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option))
            return Parts::menuItemSize(*item, contents);
        break;
    case CT_SpinBox:
        if (const auto *box = qstyleoption_cast<const QStyleOptionSpinBox *>(option)) {
            const int buttons = box->buttonSymbols == QAbstractSpinBox::NoButtons ? 0 : Parts::arrowRoom;
            return {contents.width() + 2 * Parts::padding + buttons, height};
        }
        break;
    case CT_LineEdit:
    case CT_MenuBarItem:
        return {contents.width() + 2 * Parts::padding, height};
    case CT_ComboBox:
        return {contents.width() + Parts::padding + Metric::step + Parts::arrowRoom, height};
    case CT_CheckBox:
    case CT_RadioButton: // With room for the focus ring around the label.
        return (usual() + QSize(Parts::padding, 0)).expandedTo({0, height - Metric::step});
    case CT_ItemViewItem:
        return (usual() + QSize(0, 2 * Metric::step)).expandedTo({0, rowHeight});
    case CT_HeaderSection:
        return {usual().width(), rowHeight};
    case CT_TabBarTab:
        return {contents.width(), height + Metric::step};
    case CT_Splitter:
        return contents;
    default:
        break;
    }
    return usual();
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    if (element == SE_ItemViewItemFocusRect)
        return option->rect;
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    if (const auto *field = qstyleoption_cast<const QStyleOptionFrame *>(option);
        field && element == SE_LineEditContents && field->lineWidth > 0)
        return option->rect.adjusted(Parts::padding - 2, 1, 2 - Parts::padding, -1); // It adds two of its own.
    // An icon and its text each have a margin, and one is enough between them.
    if (const auto *cell = qstyleoption_cast<const QStyleOptionViewItem *>(option);
        cell && element == SE_ItemViewItemText && cell->decorationPosition == QStyleOptionViewItem::Left
        && (cell->features & (QStyleOptionViewItem::HasDecoration | QStyleOptionViewItem::HasCheckIndicator)))
        return cell->direction == Qt::RightToLeft ? usual.adjusted(0, 0, Parts::padding, 0)
                                                  : usual.adjusted(-Parts::padding, 0, 0, 0);
    if (element == SE_CheckBoxFocusRect || element == SE_RadioButtonFocusRect)
        return QRect(usual.left() - 2, option->rect.top(), usual.width() + 6, option->rect.height()) & option->rect;
    return usual;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    if (const auto *box = qstyleoption_cast<const QStyleOptionComboBox *>(option); box && control == CC_ComboBox)
        return Parts::comboBoxPart(*box, part);
    if (const auto *box = qstyleoption_cast<const QStyleOptionSpinBox *>(option); box && control == CC_SpinBox)
        return Parts::spinBoxPart(*box, part);
    if (const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option); bar && control == CC_ScrollBar)
        return Parts::scrollBarPart(*bar, part);
    return QProxyStyle::subControlRect(control, option, part, widget);
}

} // namespace Podhatch
