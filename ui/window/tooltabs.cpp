#include "ui/window/tooltabs.h"

#include "core/base/boundedtext.h"
#include "ui/kit/widgets.h"

#include <QCloseEvent>
#include <QMenu>
#include <QPainter>
#include <QTabBar>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Each tab's data is the colour of a stripe along its top.
class StripedTabBar : public QTabBar
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QTabBar::paintEvent(event);
        QPainter painter(this);
        for (int index = 0; index < count(); ++index) {
            if (const QColor colour = tabData(index).value<QColor>(); colour.isValid())
                painter.fillRect(QRect(tabRect(index).topLeft() + QPoint(2, 1), QSize(tabRect(index).width() - 4, 3)),
                                 colour);
        }
    }
};

} // namespace

ToolTabs::ToolTabs(QWidget *parent)
    : QTabWidget(parent)
{
    setTabBar(new StripedTabBar);
    setObjectName("toolTabs");
    tabBar()->setAccessibleName(tr("Open tabs"));
    setDocumentMode(true);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    setUsesScrollButtons(true);
    hide();
    tabBar()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tabBar(), &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        setCurrentIndex(tabBar()->tabAt(at));
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(isWindow() ? tr("Move back to the main window") : tr("Detach tab"), this,
                        &ToolTabs::moveCurrent);
        menu->addAction(tr("Close tab"), this, &ToolTabs::closeCurrent);
        menu->popup(tabBar()->mapToGlobal(at));
    });
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (currentWidget())
            currentWidget()->setFocus();
    });
    const auto offer = [this](const QString &text, Qt::Key key, Tool tool) {
        return addLocalAction(this, nullptr, text, Qt::CTRL | Qt::SHIFT | key,
                              [this, tool] { emit toolRequested(tool, focusedSubject()); });
    };
    m_commands = {offer(tr("Shell"), Qt::Key_T, Tool::Shell), offer(tr("Files"), Qt::Key_E, Tool::Files),
                  offer(tr("Run a command and show its output"), Qt::Key_G, Tool::Command)};
}

ToolSubject ToolTabs::focusedSubject() const
{
    const QWidget *tool = currentWidget();
    return ToolSubject::around(tool && tool->focusWidget() ? tool->focusWidget() : tool);
}

void ToolTabs::open(QWidget *tool, const char *iconName, const QString &title, const QString &toolTip)
{
    tool->setAttribute(Qt::WA_DeleteOnClose);
    tool->setWindowTitle(title);
    setDescription(tool, toolTip.isEmpty() ? title : toolTip);
    place(tool, icon(iconName));
}

void ToolTabs::setColour(QWidget *tool, const QColor &colour)
{
    if (tool->property("contextColour").value<QColor>() != colour)
        tool->setProperty("contextColour", colour);
}

void ToolTabs::setDescription(QWidget *tool, const QString &text)
{
    tool->setProperty("description", text);
}

void ToolTabs::place(QWidget *tool, const QIcon &tabIcon)
{
    if (indexOf(tool) < 0) {
        const int index = addTab(tool, tabIcon, {});
        tool->installEventFilter(this);
        label(tool);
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

void ToolTabs::label(const QWidget *tool)
{
    const QString text = (tool->isWindowModified() ? u"• "_s : QString()) + tool->windowTitle();
    tabBar()->setTabData(indexOf(tool), tool->property("contextColour"));
    setTabText(indexOf(tool), withoutMnemonics(text));
    setTabToolTip(indexOf(tool), plainToolTip(tool->property("description").toString()));
    if (isWindow())
        setWindowTitle(tr("%1 – Podhatch").arg(bounded(text, 200)));
}

void ToolTabs::moveCurrent()
{
    QWidget *tool = currentWidget();
    if (!tool)
        return;
    ToolTabs *target = isWindow() ? static_cast<ToolTabs *>(parentWidget()) : newWindow();
    const QIcon kept = tabIcon(currentIndex());
    tool->removeEventFilter(this);
    removeTab(currentIndex());
    target->place(tool, kept);
    target->activateWindow();
}

ToolTabs *ToolTabs::newWindow()
{
    auto *window = new ToolTabs(this);
    window->setObjectName("detachedTabs");
    window->setWindowFlag(Qt::Window);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->resize(size().expandedTo({640, 420}));
    window->addAction({}, Qt::CTRL | Qt::SHIFT | Qt::Key_L, window, &ToolTabs::moveCurrent);
    window->addAction({}, Qt::CTRL | Qt::SHIFT | Qt::Key_W, window, &ToolTabs::closeCurrent);
    connect(window, &ToolTabs::toolRequested, this, &ToolTabs::toolRequested);
    connect(window, &ToolTabs::emptied, window, &QObject::deleteLater);
    return window;
}

void ToolTabs::closeEvent(QCloseEvent *event)
{
    event->setAccepted(!showUnsaved());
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
            activateWindow();
            return true;
        }
    }
    return std::ranges::any_of(findChildren<ToolTabs *>(), &ToolTabs::showUnsaved);
}

void ToolTabs::closeTab(int index)
{
    if (QWidget *tool = widget(index); tool && !tool->close())
        setCurrentWidget(tool);
}

bool ToolTabs::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange
        || event->type() == QEvent::DynamicPropertyChange)
        label(static_cast<QWidget *>(watched));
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
