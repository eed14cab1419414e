#include "core/problems/leftoversweep.h"

#include "core/kinds/kinddescription.h"
#include "core/problems/itemwatch.h"

namespace Podhatch {

using namespace std::chrono_literals;

LeftoverSweep::LeftoverSweep(ClusterPtr cluster, QStringList namespaces, bool isLive, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_namespaces(std::move(namespaces))
    , m_isLive(isLive)
{
    constexpr int roundsBetweenWholeOnes = 20;
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, [this] { sweep(++m_rounds % roundsBetweenWholeOnes == 0); });
}

void LeftoverSweep::start(const ResourceKinds &kinds)
{
    QSet<QString> watched;
    for (const SourceDescription &each : SourceDescription::all())
        watched.insert(each.kind.id());
    m_shelves.clear();
    for (const ResourceKind &kind : kinds) {
        // Only in a group of custom resources has a kind without a description a judge.
        const bool isCustom = KindDescription::of(kind.group, u"").judge != nullptr;
        if (!isCustom || !kind.isPreferred || !kind.allows(u"list") || !kind.allows(u"delete")
            || watched.contains(kind.id()))
            continue;
        if (m_namespaces.isEmpty())
            m_shelves.append({Source::CustomResources, kind});
        for (const QString &namespaceName : kind.isNamespaced ? m_namespaces : QStringList())
            m_shelves.append({Source::CustomResources, kind, namespaceName});
    }
    m_hasNews = true;
    sweep(true);
}

// In between, it follows only what it has found, and what has failed for a reason that passes.
void LeftoverSweep::sweep(bool isWhole)
{
    m_timer.stop();
    delete m_round;
    m_round = new QObject(this);
    m_running = 0;
    m_waiting.clear();
    for (qsizetype place = 0; place < m_shelves.size(); ++place) {
        const Shelf &shelf = m_shelves.at(place);
        if (isWhole || !shelf.items.isEmpty() || (shelf.error && shelf.error->isTransient()))
            m_waiting.append(place);
    }
    listMore();
}

void LeftoverSweep::listMore()
{
    constexpr int mostAtOnce = 8;
    for (; m_running < mostAtOnce && !m_waiting.isEmpty(); ++m_running) {
        const qsizetype place = m_waiting.takeLast();
        const Shelf &old = m_shelves.at(place);
        auto *list = new ItemWatch(m_cluster, {old.source, old.kind, old.namespaceName}, false, m_round);
        connect(list, &ItemWatch::changed, m_round, [this, list, place] {
            Shelf found{list->shelf().source, list->shelf().kind, list->shelf().namespaceName, true,
                        list->shelf().error};
            for (const ItemPtr &item : list->shelf().items) {
                if (item->deleted)
                    found.items.insert({item->namespaceName, item->name}, item);
            }
            const Shelf before = std::exchange(m_shelves[place], found);
            m_hasNews |= !found.items.isEmpty() || !before.items.isEmpty() || before.error != found.error;
            list->deleteLater();
            --m_running;
            listMore();
        });
        list->start();
    }
    if (m_running > 0)
        return;
    m_isSettled = true;
    if (m_isLive && !m_shelves.isEmpty())
        m_timer.start(30s);
    if (std::exchange(m_hasNews, false))
        emit changed();
}

QList<Shelf> LeftoverSweep::leftovers() const
{
    QList<Shelf> found = m_shelves;
    found.removeIf([](const Shelf &shelf) { return shelf.items.isEmpty(); });
    return found;
}

QList<Unchecked> LeftoverSweep::unchecked() const
{
    // A kind that is not found has been removed since discovery.
    const auto failed = std::ranges::find_if(
        m_shelves, [](const Shelf &shelf) { return shelf.error && shelf.error->kind != Error::Kind::NotFound; });
    if (failed == m_shelves.end())
        return {};
    return {{tr("Stuck deletions of some custom resources"), *failed->error}};
}

} // namespace Podhatch
