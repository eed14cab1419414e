#include "core/maintenance/drain.h"

#include "core/base/tr.h"
#include "core/maintenance/cordon.h"
#include "core/maintenance/eviction.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QStringList placesAt(const DrainPlan &node, const QList<DrainPod::Step> &steps)
{
    QStringList places;
    for (const DrainPod &pod : node.pods) {
        if (steps.contains(pod.step))
            places.append(pod.place());
    }
    return places;
}

QStringList placesUnderWay(const DrainPlan &node)
{
    using enum DrainPod::Step;
    return placesAt(node, {Planned, Evicting, Held, Terminating});
}

QString someOf(const QStringList &places)
{
    constexpr qsizetype most = 5;
    const QString named = places.mid(0, most).join(", "_L1);
    return places.size() > most ? Tr::tr("%1 and %2 more").arg(named, QString::number(places.size() - most)) : named;
}

} // namespace

bool Drain::Options::allows(const DrainPod &pod) const
{
    if (!pod.isUnmanaged && !pod.hasLocalData)
        return true;
    if ((pod.isUnmanaged && !evictsUnmanaged) || (pod.hasLocalData && !deletesLocalData))
        return false;
    const auto showsItsLoss = [&pod](const DrainPod &seen) {
        return seen.object.uid == pod.object.uid && (seen.isUnmanaged || !pod.isUnmanaged);
    };
    return !shown || std::ranges::any_of(*shown, [&](const DrainPlan &plan) {
        return std::ranges::any_of(plan.pods, showsItsLoss);
    });
}

Drain::Drain(const Permit &permit, QList<DrainPlan> plans, Options options, QObject *parent)
    : QObject(parent)
    , m_permit(permit)
    , m_options(std::move(options))
    , m_nodes(std::move(plans))
{
    m_next.setSingleShot(true);
    m_next.callOnTimeout(this, &Drain::advance);
    m_deadline.setSingleShot(true);
    m_deadline.callOnTimeout(this, [this] {
        const QStringList left = placesUnderWay(current());
        endNode(Error(Error::Kind::Stalled,
                      left.isEmpty() ? Tr::tr("The time ran out.")
                                     : Tr::tr("The time ran out while waiting for %1.").arg(someOf(left)),
                      m_trouble ? m_trouble->message : QString()));
    });
    connect(permit.cluster().get(), &Cluster::marksChanged, this, [this] {
        if (const Result<Done> allowed = m_permit.cluster()->allowChange(); !allowed)
            stop(allowed.error());
    });
    startNode();
}

void Drain::cancel()
{
    const bool wasCordoning = m_cordoned.size() < m_nodes.size();
    stop({Error::Kind::Cancelled, Tr::tr("The drain was cancelled."),
          wasCordoning ? Tr::tr("The cordon may have reached the server all the same.") : QString()});
}

void Drain::startNode()
{
    m_next.stop();
    m_deadline.stop();
    delete m_requests;
    m_trouble.reset();
    if (isFinished())
        return;
    m_requests = new QObject(this);
    m_attempts.clear();
    m_leftLineages.clear();
    m_hasLooked = false;
    m_pace.reset();
    m_next.start(0);
    if (m_options.timeout.count() > 0)
        m_deadline.start(std::min(m_options.timeout, std::chrono::milliseconds(std::numeric_limits<int>::max())));
}

// One round. Whatever ends it starts the timer for the next.
void Drain::advance()
{
    if (m_cordoned.size() < m_nodes.size()) {
        cordonEach(m_permit, m_requests)->then([this](const Result<ChangeResults> &results) {
            if (results)
                takeCordons(*results);
            else
                stop(results.error());
        });
        return;
    }
    QSet<QString> daemonSets;
    for (const DrainPod &pod : std::as_const(current().pods)) {
        if (pod.step == DrainPod::Step::Skipped && m_hasLooked)
            daemonSets.insert(pod.lineage);
    }
    lookAtNode(current().node, daemonSets, m_requests)->then([this](const Result<DrainPlan> &look) {
        if (look)
            takeLook(*look);
        else
            stumble(look.error());
    });
}

void Drain::takeCordons(const ChangeResults &results)
{
    for (const ChangeResult &result : results) {
        const auto node =
            std::ranges::find_if(m_nodes, [&](const DrainPlan &plan) { return plan.node.name == result.object.name; });
        if (!result.effect || node == m_nodes.end() || m_cordoned.contains(result.object.name))
            continue;
        m_cordoned.insert(result.object.name);
        node->isCordoned = true;
        emit cordoned(result);
    }
    const Result<Done> done = allDone(results);
    if (!done && done.error().isTransient())
        stumble(done.error());
    else if (!done)
        stop(done.error());
    else if (m_cordoned.size() < m_nodes.size())
        stop({Error::Kind::Invalid, Tr::tr("These are not the nodes that were confirmed.")});
    else
        m_next.start(0);
}

DrainPod &Drain::podWith(const QString &uid)
{
    return *std::ranges::find_if(current().pods, [&uid](const DrainPod &pod) { return pod.object.uid == uid; });
}

void Drain::move(DrainPod &pod, DrainPod::Step step, const QString &reason)
{
    if (pod.step == step && pod.reason == reason)
        return;
    if (pod.step != step)
        m_pace.reset();
    pod.step = step;
    pod.reason = reason;
    emit podMoved(pod);
}

void Drain::takeLook(const DrainPlan &look)
{
    using enum DrainPod::Step;
    m_trouble.reset();
    DrainPlan &node = current();
    node.isCordoned = look.isCordoned;
    if (!look.isCordoned) {
        endNode(Error(Error::Kind::Changed, Tr::tr("Someone has uncordoned the node, so the drain stopped.")));
        return;
    }
    // The plan may be old. What counts is what is there after the cordon.
    if (!std::exchange(m_hasLooked, true))
        node.pods.clear();

    QSet<QString> present;
    for (const DrainPod &seen : look.pods)
        present.insert(seen.object.uid);
    QSet<QString> known;
    node.pods.removeIf([&present](const DrainPod &pod) {
        return (pod.step == Skipped || pod.step == Returned) && !present.contains(pod.object.uid);
    });
    for (DrainPod &pod : node.pods) {
        known.insert(pod.object.uid);
        if (!present.contains(pod.object.uid))
            move(pod, Gone, {});
    }
    for (const DrainPod &seen : look.pods) {
        const bool isNew = !known.contains(seen.object.uid);
        if (isNew)
            node.pods.append(seen);
        DrainPod &pod = podWith(seen.object.uid);
        pod.isUnmanaged = seen.isUnmanaged;
        pod.hasLocalData = seen.hasLocalData;
        if (isNew && seen.step == Planned && m_leftLineages.contains(seen.lineage))
            move(pod, Returned, Tr::tr("It replaces an evicted pod, and ignores the cordon."));
        else if (seen.step == Terminating && seen.reason.isEmpty() && !look.isReady)
            move(pod, Terminating, Tr::tr("The node is not ready, so it may never confirm that the pod has stopped."));
        else if (seen.step != Planned)
            move(pod, seen.step, seen.reason);
        else if (QList{Planned, Held, Unconsented}.contains(pod.step) && !m_options.allows(pod))
            move(pod, Unconsented, seen.reason);
        else if (pod.step == Unconsented || pod.step == Skipped)
            move(pod, Planned, seen.reason);
    }
    if (placesUnderWay(node).isEmpty())
        endNode(conclusion());
    else
        evictWhatIsDue();
}

void Drain::evictWhatIsDue()
{
    QList<ObjectRef> unjudged;
    for (DrainPod &pod : current().pods) {
        if (pod.step != DrainPod::Step::Planned && pod.step != DrainPod::Step::Held)
            continue;
        if (m_attempts[pod.object.uid].permit)
            evict(pod);
        else
            unjudged.append(pod.object);
    }
    emit changed();
    if (unjudged.isEmpty()) {
        m_next.start(m_pace.next());
        return;
    }
    Guard::judge(evictionOf(unjudged), Consent::of(m_permit), m_requests)
        ->then([this, unjudged](const Result<Guard::Verdict> &verdict) {
            if (!verdict) {
                stumble(verdict.error());
                return;
            }
            for (const Guard::Refusal &refusal : verdict->refusals)
                move(podWith(unjudged[refusal.index].uid), DrainPod::Step::Failed, refusal.error.text());
            for (const ObjectRef &pod : unjudged)
                m_attempts[pod.uid].permit = verdict->permit;
            evictWhatIsDue();
        });
}

void Drain::evict(DrainPod &pod)
{
    const QString uid = pod.object.uid;
    Attempt &attempt = m_attempts[uid];
    if (std::exchange(attempt.isUnderWay, true))
        return;
    m_leftLineages.insert(pod.lineage);
    if (!std::exchange(attempt.hasBegun, true))
        move(pod, DrainPod::Step::Evicting, {});
    evictPod(*attempt.permit, pod.object, m_options.graceSeconds, m_requests)
        ->then([this, uid](const Result<Done> &answer) {
            m_attempts[uid].isUnderWay = false;
            const auto asked = std::ranges::find_if(current().pods, [&uid](const DrainPod &each) {
                return each.object.uid == uid
                    && (each.step == DrainPod::Step::Evicting || each.step == DrainPod::Step::Held);
            });
            if (asked != current().pods.end()) // Otherwise a list has overtaken this answer.
                takeAnswer(*asked, answer);
        });
}

void Drain::takeAnswer(DrainPod &pod, const Result<Done> &answer)
{
    using enum DrainPod::Step;
    constexpr int mostServerFaults = 3;
    if (answer) {
        move(pod, Terminating, {});
    } else if (const Error &error = answer.error(); error.status.reason == "NotFound"_L1 || error.status.code == 409) {
        move(pod, Held, {}); // It has gone or been replaced. The next list says which.
    } else {
        // The server also answers 500 for a pod with two budgets, and that does not pass.
        const bool isLasting =
            error.status.code == 500 && ++m_attempts[pod.object.uid].serverFaults >= mostServerFaults;
        const bool willPass =
            error.isTransient() || error.status.causes.contains({u"NamespaceTerminating"_s, u"metadata.namespace"_s});
        const bool namesBudget = error.status.code == 429 && !error.advice.isEmpty();
        move(pod, willPass && !isLasting ? Held : Failed, namesBudget ? error.advice : error.text());
    }
    emit changed();
}

Result<Effect> Drain::conclusion()
{
    using enum DrainPod::Step;
    QStringList faults;
    if (const QStringList failed = placesAt(current(), {Failed}); !failed.isEmpty())
        faults.append(Tr::tr("Could not evict %1.").arg(someOf(failed)));
    if (const QStringList spared = placesAt(current(), {Unconsented}); !spared.isEmpty())
        faults.append(Tr::tr("Did not evict %1, for lack of consent.").arg(someOf(spared)));
    if (!faults.isEmpty())
        return Error(Error::Kind::Rejected, faults.join(u' '));
    Effect effect{u"drained"_s};
    if (const QStringList returned = placesAt(current(), {Returned}); !returned.isEmpty())
        effect.caveat = Tr::tr("New pods ignore the cordon and have come back to %1: %2.")
                            .arg(current().node.text(), someOf(returned));
    return effect;
}

void Drain::stumble(const Error &error)
{
    if (!error.isTransient()) {
        endNode(error);
        return;
    }
    m_trouble = error;
    m_next.start(m_pace.next());
    emit changed();
}

void Drain::endNode(const Result<Effect> &effect)
{
    m_results.append({current().node, effect});
    startNode();
    emit nodeEnded(m_results.last());
    emit changed();
}

void Drain::stop(const Error &error)
{
    while (!isFinished())
        endNode(error);
}

} // namespace Podhatch
