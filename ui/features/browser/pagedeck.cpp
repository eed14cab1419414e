#include "ui/features/browser/pagedeck.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

PageDeck::PageDeck(Desk &desk, ClusterPtr cluster, QList<PageKind> kinds, QWidget *table)
    : m_desk(desk)
    , m_cluster(std::move(cluster))
    , m_kinds(std::move(kinds))
{
    addWidget(table);
    connect(&m_pulse, &ResourceModel::changed, this, &PageDeck::connectionChanged);
    for (const PageKind &kind : m_kinds) {
        if (kind.isMadeAtOnce)
            pageOf(kind);
    }
}

// A page may signal as it goes.
PageDeck::~PageDeck()
{
    for (ContextPage *each : std::as_const(m_pages))
        each->disconnect(this);
}

const PageKind *PageDeck::kindOf(const QString &id) const
{
    const auto found = std::ranges::find(m_kinds, id, &PageKind::id);
    return found == m_kinds.end() ? nullptr : &*found;
}

QHash<QString, PageBadge> PageDeck::badges() const
{
    QHash<QString, PageBadge> all;
    for (auto each = m_pages.begin(); each != m_pages.end(); ++each)
        all.insert(each.key(), each.value()->badge());
    return all;
}

std::optional<WatchState> PageDeck::connection() const
{
    if (!m_pulseNamespace)
        return {};
    const WatchState state = m_pulse.state();
    // A page may need no pods, and a refusal is an answer.
    return state.error && state.error->kind == Error::Kind::Forbidden ? WatchState{WatchState::Phase::Live, {}} : state;
}

bool PageDeck::hasListed(const QStringList &namespaces) const
{
    return m_pulseNamespace && namespaces == QStringList{*m_pulseNamespace}
        && m_pulse.state().phase == WatchState::Phase::Live;
}

ContextPage *PageDeck::pageOf(const PageKind &kind)
{
    if (ContextPage *known = m_pages.value(kind.id))
        return known;
    ContextPage *made = kind.make(m_desk, m_cluster);
    m_pages.insert(kind.id, made);
    addWidget(made);
    connect(made, &ContextPage::badgeChanged, this, &PageDeck::badgesChanged);
    connect(made, &ContextPage::filterRejected, this, &PageDeck::filterRejected);
    connect(made, &ContextPage::countChanged, this, [this, made](int shown, int all) {
        m_counts.insert(made, {shown, all});
        if (made == page())
            emit countChanged(shown, all);
    });
    return made;
}

void PageDeck::showPlace(const Place &place)
{
    const PageKind *kind = kindOf(place.page);
    const bool needsPulse = kind || (place.scopeCluster && place.scopeCluster != m_cluster);
    const std::optional<QString> where = needsPulse ? std::optional(place.mainNamespace()) : std::nullopt;
    if (std::exchange(m_pulseNamespace, where) != where) {
        if (needsPulse) // No pod can have this name.
            m_pulse.watch(m_cluster, ResourceQuery::pods(*where).withName(u"-"_s));
        else
            m_pulse.clear();
    }
    if (!kind) {
        setCurrentIndex(0);
        return;
    }
    ContextPage *wanted = pageOf(*kind);
    wanted->setNamespaces(place.namespaces);
    wanted->setFilter(place.filter);
    setCurrentWidget(wanted);
    emit countChanged(m_counts.value(wanted).first, m_counts.value(wanted).second);
}

} // namespace Podhatch
