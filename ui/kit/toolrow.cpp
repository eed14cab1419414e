#include "ui/kit/toolrow.h"

#include "ui/kit/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace Podhatch {

ToolRow::ToolRow(QWidget *parent)
    : QWidget(parent)
    , m_layout(new QHBoxLayout(this))
{
    m_layout->setContentsMargins(2 * Metric::step, Metric::step, 2 * Metric::step, Metric::step + 1);
    m_layout->setSpacing(Metric::step);
    m_layout->setSizeConstraint(QLayout::SetNoConstraint);
}

void ToolRow::add(QWidget *widget, int stretch)
{
    m_layout->addWidget(widget, stretch);
}

void ToolRow::addLabelled(QAction *action, const char *objectName)
{
    QToolButton *button = m_labelled.emplaceBack(toolButton(action, objectName));
    add(button);
    const auto follow = [this, action, button] {
        button->setHidden(!action->isVisible());
        fit();
    };
    connect(action, &QAction::visibleChanged, button, follow);
    follow();
}

QSize ToolRow::minimumSizeHint() const
{
    return {300, m_layout->minimumSize().height()};
}

void ToolRow::resizeEvent(QResizeEvent *)
{
    fit();
}

void ToolRow::fit()
{
    int needed = 4 * Metric::step;
    for (int index = 0; index < m_layout->count(); ++index) {
        QWidget *widget = m_layout->itemAt(index)->widget();
        if (widget->isHidden() && widget->testAttribute(Qt::WA_WState_ExplicitShowHide))
            continue;
        if (m_labelled.contains(widget))
            needed += 44 + fontMetrics().horizontalAdvance(widget->property("text").toString());
        else
            needed += 4 + (m_layout->stretch(index) > 0 ? 130 : widget->sizeHint().width());
    }
    for (QToolButton *button : std::as_const(m_labelled))
        button->setToolButtonStyle(needed <= width() ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
}

void ToolRow::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(0, height() - 1, width(), 1, colourOf(Token::Line));
}

} // namespace Podhatch
