#include "ui/window/tooltabs.h"

#include "ui/common/widgets.h"

#include <QTabBar>
#include <QToolButton>

namespace Podhatch {

ToolTabs::ToolTabs(QWidget *parent)
    : QTabWidget(parent)
{
    setObjectName("toolTabs");
    setDocumentMode(true);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    setUsesScrollButtons(true);
    hide();
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (currentWidget())
            currentWidget()->setFocus();
    });
}

void ToolTabs::open(QWidget *tool, const char *iconName, const QString &title, const QString &toolTip)
{
    if (indexOf(tool) < 0) {
        const int index = addTab(tool, icon(iconName), withoutMnemonics(title));
        setTabToolTip(index, plainToolTip(toolTip.isEmpty() ? title : toolTip));
        QToolButton *close = toolButton("close", tr("Close tab"), "closeTabButton");
        close->setIconSize({14, 14});
        close->setFixedSize(20, 20);
        close->setFocusPolicy(Qt::NoFocus);
        tabBar()->setTabButton(index, QTabBar::RightSide, close);
        connect(close, &QToolButton::clicked, tool, [this, tool] { closeTab(indexOf(tool)); });
    }
    show();
    setCurrentWidget(tool);
    tool->setFocus();
}

void ToolTabs::step(int by)
{
    if (count() > 0)
        setCurrentIndex((currentIndex() + by + count()) % count());
}

void ToolTabs::closeTab(int index)
{
    if (QWidget *tool = widget(index)) {
        removeTab(index);
        tool->deleteLater();
    }
}

void ToolTabs::tabRemoved(int)
{
    if (count() > 0)
        return;
    hide();
    emit emptied();
}

} // namespace Podhatch
