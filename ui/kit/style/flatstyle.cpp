#include "ui/kit/style/flatstyle.h"

#include "ui/kit/style/keyboardcues.h"
#include "ui/kit/style/parts.h"
#include "ui/kit/widgets.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Calls the function if the option is of the type that it takes, and returns whether it was.
template<typename Option, typename... Rest>
bool paintAs(void (*paint)(QPainter &, const Option &, Rest...), QPainter &painter, const QStyleOption &option,
             Rest... rest)
{
    const auto *typed = qstyleoption_cast<const Option *>(&option);
    if (typed)
        paint(painter, *typed, rest...);
    return typed != nullptr;
}

void paintRule(QPainter &painter, const QRect &area, bool isVertical)
{
    painter.fillRect(isVertical ? QRect(area.center().x(), area.top(), 1, area.height())
                                : QRect(area.left(), area.center().y(), area.width(), 1),
                     colourOf(Token::Line));
}

bool paintPrimitive(QStyle::PrimitiveElement element, const QStyleOption &option, QPainter &painter,
                    const QWidget *widget)
{
    const auto paintArrow = [&](Qt::ArrowType direction) {
        paintChevron(painter, QRectF(option.rect).center(), direction, Parts::inkOf(option, Token::QuietText));
        return true;
    };
    switch (element) {
    case QStyle::PE_PanelLineEdit:
        return paintAs(Parts::paintLineEdit, painter, option, widget);
    case QStyle::PE_PanelItemViewRow:
        return paintAs(Parts::paintRow, painter, option, widget);
    case QStyle::PE_PanelItemViewItem:
        return paintAs(Parts::paintCell, painter, option, widget);
    case QStyle::PE_IndicatorArrowUp:
        return paintArrow(Qt::UpArrow);
    case QStyle::PE_IndicatorArrowDown:
        return paintArrow(Qt::DownArrow);
    case QStyle::PE_IndicatorArrowLeft:
        return paintArrow(Qt::LeftArrow);
    case QStyle::PE_IndicatorArrowRight:
        return paintArrow(Qt::RightArrow);
    case QStyle::PE_PanelButtonCommand:
    case QStyle::PE_PanelButtonTool:
        Parts::paintButtonPanel(painter, option, widget);
        return true;
    case QStyle::PE_IndicatorCheckBox:
    case QStyle::PE_IndicatorItemViewItemCheck:
        Parts::paintCheckBox(painter, option);
        return true;
    case QStyle::PE_IndicatorRadioButton:
        Parts::paintRadioButton(painter, option);
        return true;
    case QStyle::PE_FrameFocusRect:
        Parts::paintFocus(painter, option, widget);
        return true;
    case QStyle::PE_IndicatorBranch:
        Parts::paintBranch(painter, option);
        return true;
    case QStyle::PE_IndicatorItemViewItemDrop:
        paintFocusRing(painter, option.rect.isNull() && widget ? widget->rect() : option.rect);
        return true;
    case QStyle::PE_Frame:
        Parts::paintFrame(painter, option, widget);
        return true;
    case QStyle::PE_FrameGroupBox: // Below the title.
        paintCard(painter, option.rect.adjusted(0, option.fontMetrics.height() + Metric::step, 0, 0), {},
                  colourOf(Token::Line));
        return true;
    case QStyle::PE_PanelMenu:
    case QStyle::PE_PanelTipLabel:
        Parts::paintPopup(painter, option.rect, colourOf(Token::Panel));
        return true;
    case QStyle::PE_FrameTabBarBase:
        Parts::paintLineBelow(painter, option.rect);
        return true;
    case QStyle::PE_IndicatorTabClose:
        Parts::paintTabClose(painter, option);
        return true;
    case QStyle::PE_PanelStatusBar:
        painter.fillRect(option.rect, colourOf(Token::Sidebar));
        [[fallthrough]];
    case QStyle::PE_FrameTabWidget:
        painter.fillRect(option.rect.left(), option.rect.top(), option.rect.width(), 1, colourOf(Token::Line));
        return true;
    case QStyle::PE_FrameMenu:
    case QStyle::PE_FrameLineEdit:
    case QStyle::PE_FrameStatusBarItem:
    case QStyle::PE_FrameDefaultButton:
    case QStyle::PE_PanelMenuBar:
    case QStyle::PE_PanelScrollAreaCorner:
    case QStyle::PE_IndicatorTabTearLeft:
    case QStyle::PE_IndicatorTabTearRight:
        return true;
    default:
        return false;
    }
}

} // namespace

FlatStyle::FlatStyle()
    : QProxyStyle(u"Fusion"_s)
{
    new KeyboardCues(this);
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    if (!paintPrimitive(element, *option, *painter, widget))
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    painter->save();
    const bool isPainted = paintControl(element, *option, *painter, widget);
    painter->restore();
    if (!isPainted)
        QProxyStyle::drawControl(element, option, painter, widget);
}

bool FlatStyle::paintControl(ControlElement element, const QStyleOption &option, QPainter &painter,
                             const QWidget *widget) const
{
    switch (element) {
    case CE_PushButton:
        return paintAs(Parts::paintPushButton, painter, option, widget);
    case CE_MenuItem:
        return paintAs(Parts::paintMenuItem, painter, option);
    case CE_MenuBarItem:
        return paintAs(Parts::paintMenuBarItem, painter, option);
    case CE_Header:
        return paintAs(Parts::paintHeader, painter, option);
    case CE_TabBarTabShape:
        return paintAs(Parts::paintTab, painter, option);
    case CE_ProgressBar:
        return paintAs(Parts::paintProgressBar, painter, option);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        Parts::paintHeaderGround(painter, option);
        return true;
    case CE_Splitter:
        painter.fillRect(option.rect,
                         colourOf(option.state & (State_MouseOver | State_Sunken) ? Token::Accent : Token::Line));
        return true;
    case CE_ItemViewItem:
        return paintAs(Parts::paintItem, painter, option, widget, static_cast<const QStyle *>(baseStyle()));
    case CE_TabBarTabLabel:
        return paintAs(Parts::paintTabLabel, painter, option, subElementRect(SE_TabBarTabText, &option, widget));
    case CE_ShapedFrame:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(&option);
            frame && (frame->frameShape == QFrame::HLine || frame->frameShape == QFrame::VLine)) {
            paintRule(painter, option.rect, frame->frameShape == QFrame::VLine);
            return true;
        }
        return false;
    case CE_MenuEmptyArea:
    case CE_MenuBarEmptyArea:
    case CE_SizeGrip:
        return true;
    default:
        return false;
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    painter->save();
    const bool isPainted = (control == CC_ToolButton && paintAs(Parts::paintToolButton, *painter, *option, widget))
                        || (control == CC_ComboBox && paintAs(Parts::paintComboBox, *painter, *option))
                        || (control == CC_SpinBox && paintAs(Parts::paintSpinBox, *painter, *option))
                        || (control == CC_ScrollBar && paintAs(Parts::paintScrollBar, *painter, *option, widget));
    painter->restore();
    if (!isPainted)
        QProxyStyle::drawComplexControl(control, option, painter, widget);
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const
{
    switch (which) {
    case SP_LineEditClearButton:
    case SP_TabCloseButton:
        return icon("close", Tone::Muted);
    case SP_ArrowBack:
        return icon("back");
    case SP_ArrowForward:
        return icon("forward");
    case SP_FileDialogToParent:
        return icon("up");
    case SP_FileDialogNewFolder:
        return icon("add");
    case SP_FileDialogListView:
        return icon("menu");
    case SP_FileDialogDetailedView:
        return icon("details");
    default:
        return QProxyStyle::standardIcon(which, option, widget);
    }
}

QPixmap FlatStyle::generatedIconPixmap(QIcon::Mode mode, const QPixmap &pixmap, const QStyleOption *option) const
{
    return mode == QIcon::Selected ? pixmap : QProxyStyle::generatedIconPixmap(mode, pixmap, option);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *result) const
{
    switch (hint) {
    case SH_ItemView_ActivateItemOnSingleClick: // A single click must be able to select a pod without entering it.
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
    case SH_ScrollBar_Transient:
    case SH_ScrollView_FrameOnlyAroundContents:
        return 0;
    case SH_UnderlineShortcut:
        return KeyboardCues::showMnemonics() ? 1 : 0;
    case SH_ComboBox_PopupFrameStyle:
        return int(QFrame::StyledPanel) | int(QFrame::Plain);
    case SH_FormLayoutLabelAlignment:
        return int(Qt::AlignLeft | Qt::AlignVCenter);
    case SH_FormLayoutFieldGrowthPolicy:
        return QFormLayout::AllNonFixedFieldsGrow;
    case SH_Table_GridLineColor:
        return int(colourOf(Token::Line).rgba());
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

void FlatStyle::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    // A combo box's own delegate draws its rows as a menu would, and does not bound their text.
    if (auto *box = qobject_cast<QComboBox *>(widget))
        box->setItemDelegate(new BoundedCells(box));
    // A dialog's buttons stand apart from its content.
    if (const QLayout *column = widget->parentWidget() ? widget->parentWidget()->layout() : nullptr;
        column && qobject_cast<QDialogButtonBox *>(widget) && column->indexOf(widget) >= 0
        && widget->contentsMargins().isNull())
        widget->setContentsMargins(0, 2 * Metric::step, 0, 0);
    auto *view = qobject_cast<QAbstractItemView *>(widget);
    if (!view)
        return;
    view->viewport()->setAttribute(Qt::WA_Hover);
    if (const QAbstractItemDelegate *cells = view->itemDelegate();
        cells && typeid(*cells) == typeid(QStyledItemDelegate))
        view->setItemDelegate(new BoundedCells(view));
}

} // namespace Podhatch
