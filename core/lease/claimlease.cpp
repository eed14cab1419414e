#include "core/lease/claimlease.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"
#include "core/exec/execstream.h"
#include "core/lease/claimhelper.h"
#include "core/problems/item.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class ClaimSearch
{
public:
    ClaimSearch(const ObjectRef &claim, const LeaseTerms &terms, const Worker &worker)
        : m_claim(claim)
        , m_name(printable(claim.name))
        , m_terms(terms)
        , m_worker(worker)
        , m_helper{.claim = {}, .users = {}, .image = terms.leave.image, .writes = terms.writes}
    {
    }

    Result<LeasePtr> run()
    {
        // A role that may not read claims can still use a pod that mounts one.
        const Result<QJsonObject> claim = m_worker.await(fetchObject(m_claim, nullptr));
        if (!claim && claim.error().status.reason == "NotFound"_L1)
            return Error(Error::Kind::NotFound,
                         Tr::tr("The namespace %1 has no claim %2.").arg(printable(m_claim.namespaceName), m_name));
        if (!claim && claim.error().kind != Error::Kind::Forbidden)
            return claim.error();
        if (claim) {
            m_helper.claim = *claim;
            if (const std::optional<Error> reason = whyClaimHasNoFiles(*claim))
                return *reason;
        }

        const Result<Done> listed = findUsers();
        Result<LeasePtr> borrowed = listed ? borrow() : listed.error();
        if (!borrowed || *borrowed)
            return borrowed;
        const Result<Done> possible = claim ? checkHelperCanMount() : claim.error();
        const Result<Permit> permit = possible ? m_terms.permitHelper(m_whyHelper) : possible.error();
        return permit ? startAsBestUser(*permit) : permit.error();
    }

private:
    bool isExclusive() const { return claimHasMode(m_helper.claim, u"ReadWriteOncePod"); }

    bool isForOneNode() const
    {
        return isExclusive()
            || (claimHasMode(m_helper.claim, u"ReadWriteOnce") && !claimHasMode(m_helper.claim, u"ReadWriteMany"));
    }

    Result<Done> findUsers()
    {
        QueryItems query{{"limit", "250"}};
        while (true) {
            const HttpRequest request{
                "GET", apiTarget(ResourceKind::pods().pathIn(m_claim.namespaceName), query), {}, {}};
            const Result<QJsonObject> page = m_worker.await(requestObject(m_claim.cluster, request, nullptr));
            if (!page)
                return page.error();
            for (const QJsonValue pod : page->value(u"items").toArray()) {
                if (const std::optional<ClaimUser> user = ClaimUser::of(pod.toObject(), m_claim.name))
                    m_helper.users.append(*user);
            }
            const QByteArray next = page->value(u"metadata")[u"continue"].toString().toUtf8();
            if (next.isEmpty())
                return Done();
            query = {{"limit", "250"}, {"continue", next}};
        }
    }

    // Null if no running pod will do, and m_whyHelper then says why.
    Result<LeasePtr> borrow()
    {
        constexpr int mostTrials = 5;
        m_whyHelper =
            m_terms.leave.isPreferred ? QString() : Tr::tr("No running pod mounts all of the claim %1.").arg(m_name);
        int trials = 0;
        for (const ClaimUser &user : std::as_const(m_helper.users)) {
            // Another helper may end at any time, so it is taken only where there cannot be two.
            if (m_terms.leave.isPreferred || (user.isHelper && !isExclusive()))
                continue;
            for (const LeasePtr &mount : user.wholeMounts()) {
                if (m_terms.writes && mount->isReadOnly) {
                    m_whyHelper =
                        Tr::tr("The pod %1 mounts the claim %2 read-only.").arg(printable(user.pod.name), m_name);
                    continue;
                }
                if (++trials > mostTrials)
                    return LeasePtr();
                const Result<bool> fit = hasFileTools(mount->container);
                if (!fit || *fit)
                    return fit ? Result(mount) : fit.error();
                m_whyHelper = Tr::tr("The pod %1 mounts the claim %2, but has no shell or too few tools.")
                                  .arg(printable(user.pod.name), m_name);
            }
        }
        return LeasePtr();
    }

    Result<bool> hasFileTools(const ContainerRef &container) const
    {
        const ExecRequest request{
            .container = container,
            .command = {"sh", "-c", "for tool in cat stat readlink mkdir mv rm; do command -v $tool || exit 1; done"},
            .isHarmless = true};
        const Result<ExecOutcome> outcome = m_worker.await(runToEnd(m_claim.cluster, request, nullptr));
        if (outcome)
            return outcome->status == 0;
        // Each runtime has its own way to refuse a container that has just stopped.
        using Kind = Error::Kind;
        const bool isUnfit = QList{Kind::MissingTool, Kind::NotFound, Kind::Rejected}.contains(outcome.error().kind);
        return isUnfit ? Result(false) : outcome.error();
    }

    Result<Done> checkHelperCanMount()
    {
        if (m_helper.claim.value(u"metadata").toObject().contains(u"deletionTimestamp"))
            return Error(Error::Kind::Rejected,
                         Tr::tr("The claim %1 is being deleted, so no new pod can mount it.").arg(m_name));
        if (m_terms.writes && !isForOneNode() && !claimHasMode(m_helper.claim, u"ReadWriteMany"))
            return Error(Error::Kind::Rejected,
                         Tr::tr("The claim %1 is ReadOnlyMany, so it cannot be written.").arg(m_name));
        for (const ClaimUser &user : std::as_const(m_helper.users)) {
            if (!user.holds() || !isForOneNode())
                continue;
            if (Result<Done> alive = user.node == m_helper.node ? Done() : checkNodeOf(user); !alive)
                return alive;
            m_helper.node = user.node;
            m_holder = &user;
            // The scheduler waits for one that is on its way out, as a helper of our own may be.
            if (isExclusive() && !user.pod.isLeaving && !user.isHelper)
                return Error(Error::Kind::Rejected, QString(m_whyHelper + u' ' + whoHolds()).trimmed(),
                             Tr::tr("Stop that pod, and try again."));
        }
        const ResourceKind volumes{{}, u"v1"_s, u"persistentvolumes"_s, u"PersistentVolume"_s, false};
        const QString name = m_helper.claim.value(u"spec")[u"volumeName"].toString();
        const Result<QJsonObject> volume = m_worker.await(fetchObject({m_claim.cluster, volumes, {}, name}, nullptr));
        m_helper.isVolumeOnANode = volume && volume->value(u"spec")[u"local"].isObject();
        return Done();
    }

    // A node that cannot be read is left to the scheduler.
    Result<Done> checkNodeOf(const ClaimUser &holder) const
    {
        const Result<QJsonObject> node =
            m_worker.await(fetchObject({m_claim.cluster, ResourceKind::nodes(), {}, holder.node}, nullptr));
        const bool isDown = node ? conditionIn(node->value(u"status"), u"Ready")[u"status"] != "True"_L1
                                 : node.error().status.reason == "NotFound"_L1;
        if (!isDown)
            return Done();
        return Error(
            Error::Kind::Rejected,
            Tr::tr("The pod %1 holds the claim %2 on the node %3, which is not ready. The claim can be mounted "
                   "on only one node at a time.")
                .arg(printable(holder.pod.name), m_name, printable(holder.node)),
            Tr::tr("It is free again once that node is back, or that pod is gone."));
    }

    QString whoHolds() const
    {
        if (isExclusive())
            return Tr::tr("The claim %1 is ReadWriteOncePod and the pod %2 has it, so no helper pod can mount it.")
                .arg(m_name, printable(m_holder->pod.name));
        return Tr::tr("The pod %1 holds the claim on the node %2, so the helper has to run there.")
            .arg(printable(m_holder->pod.name), printable(m_holder->node));
    }

    Result<LeasePtr> startAs(const Permit &permit, const HelperUser &as) const
    {
        Result<LeasePtr> lease = startHelper(permit, m_helper.pod(as), m_worker);
        if (!lease)
            return lease;
        (*lease)->root = QByteArray(claimMountPath.data(), claimMountPath.size());
        (*lease)->isReadOnly = !m_terms.writes;
        (*lease)->remark = as.user == 0 ? Tr::tr("Helper pod, as root") : Tr::tr("Helper pod, as user %1").arg(as.user);
        return lease;
    }

    // Only a pod can see who owns the files. So each helper looks, and makes way for one that would do better.
    Result<LeasePtr> startAsBestUser(const Permit &permit)
    {
        constexpr int mostChanges = 3;
        const std::optional<qint64> chosen = m_terms.leave.user;
        HelperUser as = HelperUser::guessFrom(m_helper.users);
        if (chosen && as.user != *chosen)
            as.user = as.group = *chosen;
        m_terms.announce(QString(m_whyHelper + u' ' + Tr::tr("Starting a helper pod for it…")).trimmed());
        Result<LeasePtr> lease = startAs(permit, as);
        if (!lease && m_holder && lease.error().kind == Error::Kind::Rejected) {
            Error error = lease.error();
            error.message += u' ' + whoHolds();
            return error;
        }
        for (int changes = 0; lease && !chosen && changes < mostChanges; ++changes) {
            const Result<QByteArray> findings = lookAtVolume(**lease);
            if (!findings)
                return findings.error();
            const std::optional<HelperUser> better = betterHelperUser(as, *findings, m_terms.writes);
            if (!better || !change(lease, permit, as, *better))
                break;
            as = *better;
        }
        return lease;
    }

    // If the cluster refuses the better user, the lease stays that of the present one.
    bool change(Result<LeasePtr> &lease, const Permit &permit, const HelperUser &present, const HelperUser &better)
    {
        const QString who = better.user == 0 ? Tr::tr("root") : Tr::tr("the user %1").arg(better.user);
        m_terms.announce(Tr::tr("The files need other rights. Starting the helper pod again, as %1…").arg(who));
        const ContainerRef first = (*lease)->container;
        const ObjectRef pod = ObjectRef::pod(m_claim.cluster, first.namespaceName, first.pod);
        if (const Result<QJsonObject> json = m_worker.await(fetchObject(pod, nullptr)))
            m_helper.node = json->value(u"spec")[u"nodeName"].toString();
        if (isExclusive())
            lease->reset();

        Result<LeasePtr> next = startAs(permit, better);
        if (next || next.error().isTransient() || m_worker.isCancelled()) {
            lease = std::move(next);
            return bool(lease);
        }
        m_terms.announce(Tr::tr("The helper pod may not run as %1, so some files stay closed to it. %2")
                             .arg(who, next.error().message));
        if (!*lease)
            lease = startAs(permit, present);
        if (lease)
            (*lease)->remark = Tr::tr("%1, since it may not run as %2").arg((*lease)->remark, who);
        return false;
    }

    Result<QByteArray> lookAtVolume(const Lease &lease) const
    {
        ExecRequest request{.container = lease.container,
                            .command = {"sh", "-c", containerScript(u"claimaccess.sh"_s), "sh", lease.root},
                            .isHarmless = true};
        if (m_terms.writes)
            request.command.append("write");
        const Result<ExecOutcome> outcome = m_worker.await(runToEnd(m_claim.cluster, request, nullptr));
        return outcome ? Result(outcome->output) : outcome.error();
    }

    const ObjectRef &m_claim;
    const QString m_name;
    const LeaseTerms &m_terms;
    const Worker &m_worker;
    ClaimHelper m_helper;
    const ClaimUser *m_holder = nullptr;
    QString m_whyHelper;
};

} // namespace

Result<LeasePtr> leaseClaim(const ObjectRef &claim, const LeaseTerms &terms, const Worker &worker)
{
    return ClaimSearch(claim, terms, worker).run();
}

} // namespace Podhatch
