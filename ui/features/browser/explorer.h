#pragma once

#include "ui/features/browser/contextview.h"

#include <QSplitter>

namespace Podhatch {

class DetailsPane;
class Sidebar;

// The upper part of the window: the sidebar, a view for each connected context, and the details.
class Explorer : public QSplitter
{
    Q_OBJECT

public:
    static constexpr qsizetype maximumContexts = 12; // Beyond it, the one unused for longest is let go.

    explicit Explorer(Workspace &workspace, QWidget *parent = nullptr);
    ~Explorer() override;

    ContextView *current() const { return m_views.value(0); }
    // Without `start`, a context opens where it was left.
    void showContext(const Context &context, const std::optional<Place> &start = {});
    void keepOnly(const std::function<bool(const ContextId &)> &isKept);

    QAction *sidebarAction() const { return m_sidebarAction; }
    QAction *detailsAction() const { return m_detailsAction; }

signals:
    void placeChanged();
    void rowsChanged();
    void contextChosen(const Podhatch::ContextId &id);
    void toolRequested(const Podhatch::ToolRequest &request);
    void filesDropped(const QList<QUrl> &urls);
    void failed(const Podhatch::Error &error);

private:
    ContextView *addView(const ContextId &id, const Place &start);
    void refresh();

    Workspace &m_workspace;
    QList<ContextView *> m_views; // Latest first.
    Sidebar *m_sidebar;
    QStackedWidget *m_stack;
    DetailsPane *m_details;
    QAction *m_sidebarAction;
    QAction *m_detailsAction;
};

} // namespace Podhatch
