#include "ui/features/helm/pageswitch.h"

#include "ui/kit/painting.h"

#include <QPainter>
#include <QStyleOptionTab>

namespace Podhatch {

PageSwitch::PageSwitch(const QStringList &titles, QWidget *parent)
    : QTabBar(parent)
{
    setExpanding(false);
    setUsesScrollButtons(false);
    for (const QString &title : titles)
        addTab(title);
}

QSize PageSwitch::tabSizeHint(int index) const
{
    return {fontMetrics().horizontalAdvance(tabText(index)) + 6 * Metric::step, Metric::control};
}

QSize PageSwitch::minimumTabSizeHint(int) const
{
    return {Metric::control, Metric::control};
}

void PageSwitch::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    for (int index = 0; index < count(); ++index) {
        QStyleOptionTab tab;
        initStyleOption(&tab, index);
        const bool isCurrent = index == currentIndex();
        if (isCurrent || tab.state.testFlag(QStyle::State_MouseOver))
            paintCard(painter, tab.rect, colourOf(isCurrent ? Token::Selection : Token::Hover));
        if (isCurrent && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, tab.rect);
        painter.setPen(colourOf(isCurrent ? Token::Text : Token::QuietText));
        painter.drawText(tab.rect, Qt::AlignCenter,
                         fontMetrics().elidedText(tabText(index), Qt::ElideRight, tab.rect.width() - Metric::step));
    }
}

} // namespace Podhatch
