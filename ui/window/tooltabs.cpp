#include "ui/window/tooltabs.h"

#include "ui/common/widgets.h"

#include <QEvent>
#include <QTabBar>
#include <QToolButton>

using namespace Qt::StringLiterals;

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
        tool->setAttribute(Qt::WA_DeleteOnClose);
        tool->installEventFilter(this);
        tool->setWindowTitle(title);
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

bool ToolTabs::showUnsaved()
{
    for (int index = 0; index < count(); ++index) {
        if (widget(index)->isWindowModified()) {
            closeTab(index); // It refuses, and asks.
            return true;
        }
    }
    return false;
}

void ToolTabs::closeTab(int index)
{
    if (QWidget *tool = widget(index); tool && !tool->close())
        setCurrentWidget(tool);
}

bool ToolTabs::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange) {
        const auto *tool = static_cast<QWidget *>(watched);
        setTabText(indexOf(tool),
                   withoutMnemonics((tool->isWindowModified() ? u"• "_s : QString()) + tool->windowTitle()));
    }
    return QTabWidget::eventFilter(watched, event);
}

void ToolTabs::tabRemoved(int)
{
    if (count() > 0)
        return;
    hide();
    emit emptied();
}

} // namespace Podhatch
