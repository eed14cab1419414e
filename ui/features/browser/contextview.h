#pragma once

#include "core/resources/catalogue.h"
#include "ui/commands/actionset.h"
#include "ui/features/browser/pagedeck.h"
#include "ui/views/pins.h"
#include "ui/views/resourcebrowser.h"

namespace Podhatch {

class TableBar;

// One connected context: its table or a page, the bar above, and its history. A table stays live while another is
// shown.
class ContextView : public QWidget
{
    Q_OBJECT

public:
    static constexpr qsizetype maximumNamespaces = 50; // Each takes a watch.

    static CommandGroup commands();

    ContextView(Desk &desk, ClusterPtr cluster, const Place &start, const QList<PageKind> &pages,
                QWidget *parent = nullptr);
    ~ContextView() override;

    const ClusterPtr &cluster() const { return m_cluster; }
    const Place &place() const { return m_place; }
    ResourceBrowser &browser() const { return *m_browser; }
    const ResourceKinds &kinds() const { return m_catalogue.kinds(); }
    const PageDeck &pages() const { return *m_deck; }
    bool isOnPage() const { return !m_place.page.isEmpty(); }
    WatchState connection() const;
    const ResourceKinds &kindsOf(const ClusterPtr &cluster) const; // For a row of another cluster.
    Subject subject();                                             // The selected rows.
    QStringList knownNamespaces() const;
    QList<QAction *> usableActions() const;
    Pin pin() const;         // Of the kind and the filter on show.
    QList<Pin> pins() const; // Those whose kind this context has.

    // Off while a tool has the focus, so that no key and no command of the palette reaches the selected rows.
    void setActsOnSelection(bool acts);
    void setChoosers(QWidget *choosers);    // They go in the bar, beside the filter.
    void setShowsObjectButtons(bool shows); // For when the details, which have them too, are hidden.
    void showPin(const Pin &pin);
    void showKind(const ResourceKind &kind, const QString &filter = {});
    void showPage(const QString &id);
    void showNamespaces(const QStringList &names);
    void showObject(const ObjectRef &object);
    void showPodsOf(const ObjectRef &object);
    void showOwnerOf(const ObjectRef &object);
    void showObjectOfEvent(const ObjectRef &event);
    void focusFilter();

signals:
    void placeChanged(); // Also when the kinds or namespaces to choose from have.
    void pinsChanged();  // Or which of them is on show.

protected:
    void mousePressEvent(QMouseEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    ResourceTable *tableOnShow() const;
    QMenu *buildMenu();
    QMenu *passingMenu(const char *objectName);
    void showStatusMenu();
    void showSortMenu();
    void showColumnMenu(QPoint at);
    void editColumns();
    void applyFilter();
    void setPinned(bool isPinned);
    void updatePinned();
    Place here() const;
    void go(const Place &place);
    void step(QList<Place> &from, QList<Place> &to);
    bool stepBy(Qt::MouseButton button);
    void leaveOtherClusters(); // Those that the table no longer spans.
    void enter(const Place &place);
    void enableTableActions();
    void activate();
    void browserChanged();
    void loadCatalogue();

    Desk &m_desk;
    Workspace &m_workspace;
    const ClusterPtr m_cluster;
    Place m_place;
    QList<Place> m_behind; // In both, the nearest is last.
    QList<Place> m_ahead;
    Catalogue m_catalogue;
    ResourceBrowser *m_browser;
    PageDeck *m_deck;
    ActionSet *m_objectActions;
    ActionSet *m_tableActions;
    TableBar *m_bar;
    QPointer<QObject> m_lookup;
    bool m_actsOnSelection = true;
    bool m_hasListed = false;
};

} // namespace Podhatch
