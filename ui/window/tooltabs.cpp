#include "ui/window/tooltabs.h"

#include "core/base/boundedtext.h"
#include "ui/commands/desk.h"
#include "ui/kit/widgets.h"
#include "ui/views/contextcolour.h"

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

CommandList commandsThatFollowFocus(const Desk &desk)
{
    CommandGroup found = flattened(desk.commandsIn(Scope::Objects));
    found.removeIf([](const Command &command) { return !command.followsFocus; });
    return {found};
}

} // namespace

ToolTabs::ToolTabs(Desk &desk, QWidget *parent)
    : QTabWidget(parent)
    , m_desk(desk)
    , m_podActions(
          new ActionSet(desk, commandsThatFollowFocus(desk), this, [this](const Command &) { return podsInFocus(); }))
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
    connect(tabBar(), &QWidget::customContextMenuRequested, this, &ToolTabs::showMenu);
    connect(&desk.workspace().settings(), &Settings::changed, this, &ToolTabs::stripeTabs);
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (currentWidget())
            currentWidget()->setFocus();
    });
}

QWidget *ToolTabs::focusedWidget() const
{
    QWidget *tool = currentWidget();
    return tool && tool->focusWidget() ? tool->focusWidget() : tool;
}

Subject ToolTabs::focusedSubject() const
{
    return Subject::around(focusedWidget());
}

Result<Subject> ToolTabs::podsInFocus() const
{
    Subject subject = focusedSubject();
    if (subject.containers.isEmpty())
        return Error(Error::Kind::Invalid, tr("The tab that has the focus is not about a pod."),
                     tr("Select a pod in the table, and press the key there."));
    subject.menuPosition = focusedWidget()->mapToGlobal(QPoint(24, 24));
    return subject;
}

QList<QAction *> ToolTabs::usableActions() const
{
    const QList<QAction *> own = ActionSet::around(focusedWidget(), this);
    return focusedSubject().containers.isEmpty() ? own : m_podActions->actions() + own;
}

void ToolTabs::showMenu(QPoint at)
{
    setCurrentIndex(tabBar()->tabAt(at));
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(isWindow() ? tr("Move back to the main window") : m_desk.command(detachId).text, this,
                    &ToolTabs::moveCurrent);
    menu->addAction(m_desk.command(closeId).text, this, &ToolTabs::closeCurrent);
    menu->popup(tabBar()->mapToGlobal(at));
}

void ToolTabs::open(QWidget *tool, const QIcon &tabIcon)
{
    if (indexOf(tool) < 0) {
        const int index = addTab(tool, tabIcon, {});
        tool->installEventFilter(this);
        label(tool);
        stripeTabs();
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
    setTabText(indexOf(tool), withoutMnemonics(text));
    setTabToolTip(indexOf(tool), plainToolTip(tabDescription(*tool)));
    if (isWindow())
        setWindowTitle(tr("%1 – Podhatch").arg(bounded(text, 200)));
}

// A tool that spans contexts takes the colour of the production one.
void ToolTabs::stripeTabs()
{
    for (int index = 0; index < count(); ++index) {
        const auto *tool = dynamic_cast<const HasSubject *>(widget(index));
        QColor colour;
        for (const ContextId &id : tool ? tool->contexts() : QList<ContextId>()) {
            if (const ContextMarks marks = m_desk.workspace().marksOf(id); marks.isProduction || !colour.isValid())
                colour = colourOf(marks);
        }
        tabBar()->setTabData(index, colour);
    }
    tabBar()->update();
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
    target->open(tool, kept);
    target->activateWindow();
}

ToolTabs *ToolTabs::newWindow()
{
    auto *window = new ToolTabs(m_desk, this);
    window->setObjectName("detachedTabs");
    window->setWindowFlag(Qt::Window);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->resize(size().expandedTo({640, 420}));
    new ActionSet(m_desk, {{m_desk.command(detachId), m_desk.command(closeId)}}, window);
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
    if (event->type() == QEvent::DynamicPropertyChange)
        stripeTabs();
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
