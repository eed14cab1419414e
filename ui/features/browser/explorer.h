#pragma once

#include "ui/features/browser/contextview.h"
#include "ui/views/frame.h"

class QStackedWidget;

namespace Podhatch {

class Sidebar;

// The frame, filled with the kinds, a view for each connected context, and the details.
class Explorer : public Frame
{
    Q_OBJECT

public:
    static constexpr qsizetype maximumContexts = 12; // Beyond it, the one unused for longest is let go.

    static constexpr auto sidebarId = "window.sidebar";
    static constexpr auto detailsId = "window.details";
    static CommandGroup commands();

    Explorer(Desk &desk, QList<PageKind> pages, QWidget *details, QWidget *parent = nullptr);
    ~Explorer() override;

    ContextView *current() const { return m_views.value(0); }
    // Without `start`, a context opens where it was left.
    void showContext(const Context &context, const std::optional<Place> &start = {});
    void keepOnly(const std::function<bool(const ContextId &)> &isKept);
    QHash<ContextId, WatchState> connections() const;
    QHash<ContextId, WatchState> companions() const; // Connected only for another context's table.
    void setWelcomePage(QWidget *page);              // It shows while no context does.

signals:
    void viewAdded(Podhatch::ContextView *view);
    void placeChanged();
    void rowsChanged();
    void selectionChanged(const Podhatch::TableSelection &selection);
    void filesDropped(const QList<QUrl> &urls);

private:
    ContextView *addView(const ContextId &id, const Place &start);
    void showCurrent();
    void updateSidebar();
    void updateBadges();
    void refresh();
    TableSelection selection();

    Desk &m_desk;
    Workspace &m_workspace;
    const QList<PageKind> m_pages;
    QList<ContextView *> m_views; // Latest first.
    Sidebar *m_sidebar;
    QStackedWidget *m_stack;
    QWidget *m_welcome = nullptr;
};

} // namespace Podhatch
