#pragma once

#include "core/resources/catalogue.h"
#include "ui/commands/actionset.h"
#include "ui/views/resourcebrowser.h"

class QLineEdit;

namespace Podhatch {

class TextLabel;

// One connected context: its table, the bar above it, and the way back. It stays live while another is shown.
class ContextView : public QWidget
{
    Q_OBJECT

public:
    static constexpr qsizetype maximumNamespaces = 50; // Each takes a watch.

    static CommandGroup commands();

    ContextView(Desk &desk, ClusterPtr cluster, const Place &start, QWidget *parent = nullptr);
    ~ContextView() override;

    const ClusterPtr &cluster() const { return m_cluster; }
    const Place &place() const { return m_place; }
    ResourceBrowser &browser() const { return *m_browser; }
    const ResourceKinds &kinds() const { return m_catalogue.kinds(); }
    QStringList knownNamespaces() const;
    QList<QAction *> usableActions() const;

    // Off while a tool has the focus, so that no key and no command of the palette reaches the selected rows.
    void setActsOnSelection(bool acts);
    void showKind(const ResourceKind &kind);
    void showNamespaces(const QStringList &names);
    void showObject(const ObjectRef &object);
    void showPodsOf(const ObjectRef &object);
    void showOwnerOf(const ObjectRef &object);
    void focusFilter();

signals:
    void placeChanged(); // Also when the kinds or namespaces to choose from have.

private:
    QWidget *buildBar();
    void fillStatusMenu(QMenu &menu);
    void go(const Place &place);
    void enter(const Place &place);
    void activate();
    Subject subject(); // The selected rows.
    void browserChanged();

    Desk &m_desk;
    Workspace &m_workspace;
    const ClusterPtr m_cluster;
    Place m_place;
    QList<Place> m_history;
    Catalogue m_catalogue;
    ResourceBrowser *m_browser;
    ActionSet *m_objectActions;
    ActionSet *m_tableActions;
    TextLabel *m_title;
    QLineEdit *m_filter;
    QAction *m_back;
    QPointer<QObject> m_lookup;
    bool m_actsOnSelection = true;
    bool m_hasListed = false;
};

} // namespace Podhatch
