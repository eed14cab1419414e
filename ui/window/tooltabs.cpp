#include "ui/window/tooltabs.h"

#include "core/base/boundedtext.h"
#include "ui/commands/desk.h"
#include "ui/features/tabs/tablabels.h"
#include "ui/features/tabs/waitingtab.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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
    , m_strip(new TabStrip)
    , m_corner(new QHBoxLayout(new QWidget(this)))
    , m_listButton(toolButton("alltabs", desk.command(listId).text, "allTabsButton"))
    , m_detachButton(toolButton("detach", desk.command(detachId).text, "detachTabButton"))
{
    setTabBar(m_strip);
    setObjectName("toolTabs");
    m_strip->setAccessibleName(tr("Open tabs"));
    setDocumentMode(true);
    setUsesScrollButtons(true);
    hide();
    m_corner->setContentsMargins(0, 0, Metric::step / 2, Metric::step);
    m_corner->setSpacing(0);
    addCornerButton(m_listButton);
    addCornerButton(m_detachButton);
    setCornerWidget(m_corner->parentWidget());
    m_detachButton->setToolTip(
        tr("Move the tab to a window of its own (%1)")
            .arg(desk.command(detachId).keySequences().first().toString(QKeySequence::NativeText)));
    m_labelsDue.setSingleShot(true);
    m_labelsDue.callOnTimeout(this, &ToolTabs::relabel);

    m_strip->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_strip, &QWidget::customContextMenuRequested, this, &ToolTabs::showMenu);
    connect(m_strip, &QTabBar::tabCloseRequested, this, &ToolTabs::closeTab);
    connect(m_strip, &QTabBar::tabMoved, this, &ToolTabs::relabel);
    connect(m_strip, &TabStrip::clicked, this, &ToolTabs::visit);
    connect(m_strip, &TabStrip::draggedOff, this, &ToolTabs::dropCurrentAt, Qt::QueuedConnection);
    connect(m_listButton, &QToolButton::clicked, this, &ToolTabs::showList);
    connect(m_detachButton, &QToolButton::clicked, this, [this] { moveCurrent(); });
    connect(&desk.workspace().settings(), &Settings::changed, &m_labelsDue, qOverload<>(&QTimer::start));
    connect(this, &QTabWidget::currentChanged, &m_labelsDue, [this] {
        m_labelsDue.start(0);
        // The arrow keys go on working in the strip.
        if (currentWidget() && !m_isQuiet && !m_strip->hasFocus())
            currentWidget()->setFocus();
    });
}

void ToolTabs::addCornerButton(QToolButton *button)
{
    button->setIconSize({16, 16});
    button->setFixedSize(6 * Metric::step, 6 * Metric::step);
    m_corner->addWidget(button);
}

void ToolTabs::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    TabStrip::paintGround(painter, {0, m_strip->y(), width(), m_strip->height()});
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
    setCurrentIndex(m_strip->tabAt(at));
    auto *menu = new QMenu(this);
    menu->setObjectName("tabMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(m_detachButton->icon(), m_detachButton->text(), this, [this] { moveCurrent(); });
    menu->addAction(icon("close"), m_desk.command(closeId).text, this, &ToolTabs::closeCurrent);
    menu->popup(m_strip->mapToGlobal(at));
}

void ToolTabs::showList()
{
    if (!isVisible())
        return;
    auto *menu = new QMenu(this);
    menu->setObjectName("allTabsMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int index = 0; index < count(); ++index) {
        QWidget *tool = widget(index);
        QAction *entry = menu->addAction(iconOfTab(*tool), withoutMnemonics(spokenTitle(*tool)));
        connect(entry, &QAction::triggered, tool, [this, tool] { visit(indexOf(tool)); });
        if (index == currentIndex())
            menu->setDefaultAction(entry);
    }
    menu->popup(m_listButton->mapToGlobal(m_listButton->rect().bottomRight()) - QPoint(menu->sizeHint().width(), 0));
    menu->setActiveAction(menu->defaultAction());
}

void ToolTabs::visit(int index)
{
    QWidget *tool = widget(index);
    if (!tool)
        return;
    setCurrentIndex(index);
    tool->setFocus();
    if (auto *waiting = qobject_cast<WaitingTab *>(tool))
        waiting->visit();
}

void ToolTabs::adopt(QWidget *tool, int index)
{
    tool->installEventFilter(this);
    insertTab(index, tool, QString());
}

void ToolTabs::open(QWidget *tool, const char *iconName)
{
    if (indexOf(tool) < 0) {
        setIconOfTab(*tool, iconName);
        adopt(tool, count());
    }
    show();
    setCurrentWidget(tool);
    tool->setFocus();
}

void ToolTabs::addQuietly(QWidget *tool, const char *iconName)
{
    const QScopedValueRollback quiet(m_isQuiet, true);
    setIconOfTab(*tool, iconName);
    adopt(tool, count());
}

void ToolTabs::showQuietly(QWidget *tool)
{
    const QScopedValueRollback quiet(m_isQuiet, true);
    setCurrentWidget(tool);
    relabel();
    show();
}

void ToolTabs::replace(QWidget *old, QWidget *tool)
{
    for (ToolTabs *tabs : QList{this} + findChildren<ToolTabs *>()) {
        const int index = tabs->indexOf(old);
        if (index < 0)
            continue;
        const QScopedValueRollback quiet(tabs->m_isQuiet, true);
        const bool hadFocus = old->isAncestorOf(old->window()->focusWidget());
        tool->setAttribute(Qt::WA_DeleteOnClose);
        setIconOfTab(*tool, iconNameOfTab(*old).constData());
        tabs->adopt(tool, index);
        if (tabs->currentWidget() == old)
            tabs->setCurrentWidget(tool);
        if (hadFocus)
            tool->setFocus();
        tabs->removeTab(index + 1);
        old->deleteLater();
    }
}

QList<QWidget *> ToolTabs::allTools() const
{
    QList<QWidget *> tools;
    for (int index = 0; index < count(); ++index)
        tools.append(widget(index));
    for (const ToolTabs *detached : findChildren<ToolTabs *>())
        tools += detached->allTools();
    return tools;
}

void ToolTabs::relabel()
{
    QList<const QWidget *> tools;
    for (int index = 0; index < count(); ++index) {
        const QWidget *tool = widget(index);
        if (!tool) // It is on its way out, and tabRemoved() follows.
            return;
        tools.append(tool);
        const QString text = (tool->isWindowModified() ? u"• "_s : QString()) + tool->windowTitle();
        if (const QString plain = withoutMnemonics(text); plain != tabText(index))
            setTabText(index, plain);
        setTabToolTip(index, plainToolTip(QString(tabDescription(*tool) + u'\n' + stateOfTab(*tool)).trimmed()));
        if (const QString spoken = spokenTitle(*tool); spoken != m_strip->accessibleTabName(index))
            m_strip->setAccessibleTabName(index, spoken);
        if (isWindow())
            setWindowTitle(tr("%1 – Podhatch").arg(bounded(text, 200)));
    }
    m_strip->setLabels(labelsOf(tools, currentWidget(), m_desk.workspace()));
}

void ToolTabs::dropCurrentAt(QPoint globalPosition)
{
    if (!isWindow())
        moveCurrent(globalPosition - QPoint(60, m_strip->height() / 2));
    else if (!geometry().contains(globalPosition) && parentWidget()->window()->geometry().contains(globalPosition))
        moveCurrent();
}

void ToolTabs::moveCurrent(std::optional<QPoint> windowPosition)
{
    QWidget *tool = currentWidget();
    if (!tool)
        return;
    ToolTabs *target = isWindow() ? static_cast<ToolTabs *>(parentWidget()) : newWindow();
    if (windowPosition)
        target->move(*windowPosition);
    tool->removeEventFilter(this);
    removeTab(currentIndex());
    target->open(tool, iconNameOfTab(*tool).constData());
    target->activateWindow();
}

ToolTabs *ToolTabs::newWindow()
{
    auto *window = new ToolTabs(m_desk, this);
    window->setObjectName("detachedTabs");
    window->setWindowFlag(Qt::Window);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->resize(size().expandedTo({640, 420}));
    window->m_listButton->hide();
    const QString back = tr("Move back to the main window");
    window->m_detachButton->setIcon(icon("attach"));
    window->m_detachButton->setText(back);
    window->m_detachButton->setToolTip(back);
    window->m_detachButton->setAccessibleName(back);
    new ActionSet(m_desk, {{m_desk.command(detachId), m_desk.command(closeId)}}, window);
    connect(window, &ToolTabs::emptied, window, &QObject::deleteLater);
    return window;
}

// A detached window has one tool, which may ask first. The window goes when the tool does.
void ToolTabs::closeEvent(QCloseEvent *event)
{
    // Quitting closes this window last, when the main one has asked about all tools and gone.
    const bool isQuitting = !parentWidget()->window()->isVisible();
    event->setAccepted(isQuitting || count() == 0 || currentWidget()->close());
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
    QWidget *tool = widget(index);
    if (!tool)
        return;
    if (tool->isWindowModified()) // It is going to ask, and must be in sight to take the focus.
        setCurrentWidget(tool);
    tool->close();
}

bool ToolTabs::eventFilter(QObject *watched, QEvent *event)
{
    // A program may change its terminal's title many times a second.
    if ((event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange
         || event->type() == QEvent::DynamicPropertyChange)
        && !m_labelsDue.isActive())
        m_labelsDue.start(0);
    return QTabWidget::eventFilter(watched, event);
}

void ToolTabs::tabInserted(int)
{
    if (!m_isQuiet || isVisible()) // Restored tabs are labelled together.
        relabel();
}

void ToolTabs::tabRemoved(int)
{
    relabel();
    if (count() > 0)
        return;
    hide();
    emit emptied();
}

} // namespace Podhatch
