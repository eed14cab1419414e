// How the main window shares its room and the keyboard between the table, the tools and the tray.

#include "ui/window/mainwindow.h"
#include "ui/window/sidebarhead.h"
#include "ui/window/statusline.h"
#include "ui/window/tooltabs.h"
#include "ui/window/welcomepage.h"

#include <QAction>

using namespace Qt::StringLiterals;

namespace Podhatch {

void MainWindow::frameArranged()
{
    m_actions->action(Explorer::sidebarId)->setChecked(m_explorer->shows(Frame::Side::Sidebar));
    m_actions->action(Explorer::detailsId)->setChecked(m_explorer->shows(Frame::Side::Details));
    const bool isMaximised = m_explorer->isMaximised();
    QAction *maximise = m_actions->action(maximiseId);
    maximise->setEnabled(m_explorer->hasTools());
    maximise->setText(isMaximised ? tr("Restore the tools") : m_desk.command(maximiseId).text);
    maximise->setToolTip(u"%1 (%2)"_s.arg(maximise->text(), maximise->shortcut().toString(QKeySequence::NativeText)));
    maximise->setIcon(icon(isMaximised ? "tools-restore" : "tools-maximise"));
    m_status->showProxyChooser(isMaximised);
}

void MainWindow::toggleMaximised()
{
    // First, or hiding the table would pass the focus to whatever comes next.
    if (QWidget *tool = m_tabs->currentWidget();
        tool && !m_explorer->isMaximised() && !tool->isAncestorOf(focusWidget()))
        (tool->focusWidget() ? tool->focusWidget() : tool)->setFocus();
    m_explorer->setMaximised(!m_explorer->isMaximised());
    followFocus();
}

void MainWindow::returnToTable()
{
    m_explorer->setMaximised(false);
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
    ContextView *view = m_explorer->current();
    if (!view)
        m_welcome->setFocus(Qt::ShortcutFocusReason);
    else if (view->isOnPage())
        view->setFocus(Qt::ShortcutFocusReason);
    else if (view->browser().table().isVisible())
        view->browser().table().setFocus(Qt::ShortcutFocusReason);
    else
        view->focusFilter();
}

// Null if the context has left the kubeconfig.
ContextView *MainWindow::bringToFront(const ClusterPtr &cluster)
{
    showContextWithId(cluster->id());
    ContextView *view = m_explorer->current();
    if (!view || view->cluster()->id() != cluster->id())
        return nullptr;
    m_explorer->setMaximised(false);
    setWindowState(windowState() & ~Qt::WindowMinimized);
    activateWindow();
    return view;
}

void MainWindow::showObject(const ObjectRef &object)
{
    if (ContextView *view = bringToFront(object.cluster))
        view->showObject(object);
}

void MainWindow::showTable(const ClusterPtr &cluster, const ResourceKind &kind, const QString &filter)
{
    if (ContextView *view = bringToFront(cluster)) {
        const ResourceKind *known = view->kinds().named(kind.id());
        view->showKind(known ? *known : kind, filter);
        view->setFocus();
    }
}

void MainWindow::showPage(const ClusterPtr &cluster, const QString &pageId)
{
    if (ContextView *view = bringToFront(cluster)) {
        view->showPage(pageId);
        view->setFocus();
    }
}

// From the tray, back to where it was.
void MainWindow::releaseFocus()
{
    if (m_lastFocus && m_lastFocus->isVisible())
        m_lastFocus->setFocus();
    else
        setFocus();
}

// Tab goes from left to right, although a context's table is made long after the parts around it.
void MainWindow::orderTabStops()
{
    QList<const QWidget *> parts = m_explorer->parts();
    parts.prepend(m_head);
    const auto rank = [&parts](const QWidget *stop) {
        return std::ranges::find_if(parts, [stop](const QWidget *part) { return part->isAncestorOf(stop); })
             - parts.begin();
    };
    QWidgetList stops;
    for (QWidget *each = nextInFocusChain(); each != this; each = each->nextInFocusChain()) {
        if (each->window() == this && !each->focusProxy() && (each->focusPolicy() & Qt::TabFocus) != 0)
            stops.append(each);
    }
    std::stable_sort(stops.begin(), stops.end(),
                     [&rank](const QWidget *one, const QWidget *other) { return rank(one) < rank(other); });
    for (qsizetype index = 1; index < stops.size(); ++index)
        setTabOrder(stops[index - 1], stops[index]);
}

} // namespace Podhatch
