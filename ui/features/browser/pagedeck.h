#pragma once

#include "core/resources/resourcemodel.h"
#include "ui/kit/focus.h"
#include "ui/views/contextpage.h"
#include "ui/views/place.h"

namespace Podhatch {

// One context's table and its pages, of which one is on show.
class PageDeck : public PageStack
{
    Q_OBJECT

public:
    PageDeck(Desk &desk, ClusterPtr cluster, QList<PageKind> kinds, QWidget *table);
    ~PageDeck() override;

    const QList<PageKind> &kinds() const { return m_kinds; }
    const PageKind *kindOf(const QString &id) const; // Null for a page that this release does not have.
    ContextPage *page() const { return qobject_cast<ContextPage *>(currentWidget()); }
    QHash<QString, PageBadge> badges() const;
    std::optional<WatchState> connection() const; // Only while the table has no watch in this context.
    bool hasListed(const QStringList &namespaces) const;

    void showPlace(const Place &place);

signals:
    void badgesChanged();
    void connectionChanged();
    void countChanged(int shown, int all);
    void filterRejected();

private:
    ContextPage *pageOf(const PageKind &kind);

    Desk &m_desk;
    const ClusterPtr m_cluster;
    const QList<PageKind> m_kinds;
    QHash<QString, ContextPage *> m_pages;
    QHash<ContextPage *, std::pair<int, int>> m_counts;
    ResourceModel m_pulse; // A watch that matches nothing. It stands in for the table's as a sign of the connection.
    std::optional<QString> m_pulseNamespace; // While it runs.
};

} // namespace Podhatch
