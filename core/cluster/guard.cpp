#include "core/cluster/guard.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Asks the server about every object of a change, and changes nothing.
class RoleCheck
{
public:
    RoleCheck(const Change &change, const Worker &worker)
        : m_change(change)
        , m_worker(worker)
    {
    }

    // An error means that a question could not be put.
    Result<QList<Guard::Refusal>> run()
    {
        QList<Guard::Refusal> refusals;
        for (qsizetype index = 0; index < m_change.objects.size(); ++index) {
            const ObjectRef &object = m_change.objects[index];
            const Result<bool> allowed = isAllowed(object);
            if (!allowed)
                return allowed.error();
            const Result<Done> fit = *allowed ? meetsPrecondition(object) : forbidden(object);
            if (!fit && fit.error().isTransient())
                return fit.error();
            if (!fit)
                refusals.append({index, fit.error()});
        }
        return refusals;
    }

private:
    Result<Done> meetsPrecondition(const ObjectRef &object) const
    {
        return m_change.precondition ? m_change.precondition(object, m_worker) : Done();
    }

    Error forbidden(const ObjectRef &object) const
    {
        const auto &[verb, subresource, ofKind] = m_change.needs;
        const QString resource = printable(ofKind.value_or(object.kind).resource)
                               + (subresource.isEmpty() ? QString() : QString(u'/' + subresource));
        QString form = Tr::tr("You may not change %1.");
        if (verb == "delete"_L1)
            form = Tr::tr("You may not delete %1.");
        else if (subresource == "eviction"_L1)
            form = Tr::tr("You may not evict %1.");
        else if (ofKind && verb == "create"_L1)
            form = Tr::tr("You may not run %1.");
        return {Error::Kind::Forbidden, form.arg(placeOf(object)) + u' ' + missingVerbAdvice(verb, resource)};
    }

    // One question covers a kind in a namespace, unless the role names its objects.
    Result<bool> isAllowed(ObjectRef object)
    {
        if (m_change.needs.ofKind)
            object = {object.cluster, *m_change.needs.ofKind, object.namespaceName, {}};
        if (object.kind.is(u"namespaces")) // The server counts a namespace as being inside itself.
            object.namespaceName = object.name;
        const std::pair scope(object.kind.id(), object.namespaceName);
        if (!m_allowsAllIn.contains(scope)) {
            const Result<bool> all = ask({object.cluster, object.kind, object.namespaceName, {}});
            if (!all)
                return all;
            m_allowsAllIn.insert(scope, *all);
        }
        const bool allowsAll = m_allowsAllIn.value(scope);
        return allowsAll || object.name.isEmpty() ? Result(allowsAll) : ask(object);
    }

    // A server that does not take the question still judges the change itself.
    Result<bool> ask(const ObjectRef &object) const
    {
        const Result<bool> answer =
            m_worker.await(mayDo(m_change.needs.verb, object, m_change.needs.subresource, nullptr));
        const bool isNotOffered =
            !answer && (answer.error().kind == Error::Kind::Forbidden || answer.error().kind == Error::Kind::NotFound);
        return isNotOffered ? Result(true) : answer;
    }

    const Change &m_change;
    const Worker &m_worker;
    QHash<std::pair<QString, QString>, bool> m_allowsAllIn;
};

// Each context has marks of its own, so each needs a permit of its own.
Result<ClusterPtr> onlyClusterOf(const QList<ObjectRef> &objects)
{
    const ClusterPtr first = objects.value(0).cluster;
    if (!first || std::ranges::any_of(objects, [&first](const ObjectRef &each) { return each.cluster != first; }))
        return Error(Error::Kind::Invalid, Tr::tr("One change takes the objects of one context."));
    return first;
}

Error notCovered()
{
    return {Error::Kind::Invalid, Tr::tr("Nothing was changed, because this is not the change that was confirmed.")};
}

} // namespace

QList<ClusterPtr> clustersOf(const QList<ObjectRef> &objects)
{
    QList<ClusterPtr> clusters;
    for (const ObjectRef &object : objects) {
        if (!clusters.contains(object.cluster))
            clusters.append(object.cluster);
    }
    return clusters;
}

Consent Consent::typed(const QString &contextName)
{
    return typed(QStringList{contextName});
}

Consent Consent::typed(const QStringList &contextNames)
{
    Consent consent;
    for (const QString &name : contextNames)
        consent.m_names.append(name.trimmed());
    return consent;
}

Consent Consent::of(const Result<Permit> &earlier)
{
    const bool wasAsked = earlier && earlier->cluster() && earlier->covers(earlier->cluster(), Risk::Loss);
    return wasAsked ? typed(Guard::nameToType(*earlier->cluster())) : none();
}

Consent Consent::standing()
{
    Consent consent;
    consent.m_isStanding = true;
    return consent;
}

bool Consent::covers(const Cluster &cluster) const
{
    return m_isStanding || m_names.contains(Guard::nameToType(cluster).trimmed());
}

Permit::Permit(ClusterPtr cluster, Risk risk)
    : m_cluster(std::move(cluster))
    , m_risk(risk)
{
}

Result<Done> Permit::covers(const ClusterPtr &cluster, Risk risk) const
{
    return cluster == m_cluster && risk <= m_risk ? Result(Done()) : notCovered();
}

Result<Done> Permit::covers(const Permission &needed) const
{
    return needed == m_permission ? Result(Done()) : notCovered();
}

bool Guard::wantsConsent(const ClusterPtr &cluster, Risk risk)
{
    return cluster && cluster->isProduction() && risk == Risk::Loss;
}

QString Guard::nameToType(const Cluster &cluster)
{
    return printable(cluster.id().name);
}

Result<Permit> Guard::permit(const ClusterPtr &cluster, Risk risk, const Consent &consent)
{
    if (const Result<Done> allowed = cluster ? cluster->allowChange() : Done(); !allowed) {
        qCInfo(Log::guard) << "Refused a change in the read-only context" << nameToType(*cluster);
        return allowed.error();
    }
    if (wantsConsent(cluster, risk) && !consent.covers(*cluster)) {
        qCInfo(Log::guard) << "Refused an unconfirmed change in the context" << nameToType(*cluster);
        return Error(Error::Kind::Invalid,
                     Tr::tr("The context \"%1\" is marked as production, and this change was not confirmed.")
                         .arg(nameToType(*cluster)));
    }
    return Permit(cluster, risk);
}

// The marks are read before the server is asked, and again after it, since they may change meanwhile.
Job<Guard::Verdict> *Guard::judge(const Change &change, const Consent &consent, QObject *owner)
{
    return runOnWorker<Verdict>(owner, [change, consent](Worker &worker) -> Result<Verdict> {
        const Result<ClusterPtr> cluster = onlyClusterOf(change.objects);
        if (const Result<Permit> early = cluster ? permit(*cluster, Risk::Loss, consent) : cluster.error(); !early)
            return early.error();
        const Result<QList<Refusal>> refused = RoleCheck(change, worker).run();
        if (!refused)
            return refused.error();
        if (!refused->isEmpty())
            return Verdict{{}, *refused};
        Result<Permit> granted = permit(*cluster, Risk::Loss, consent);
        if (!granted)
            return granted.error();
        granted->m_objects = change.objects;
        granted->m_permission = change.needs;
        return Verdict{*granted, {}};
    });
}

Job<QList<Guard::Refusal>> *Guard::refusals(const Change &change, QObject *owner)
{
    return runOnWorker<QList<Refusal>>(owner, [change](Worker &worker) { return RoleCheck(change, worker).run(); });
}

} // namespace Podhatch
