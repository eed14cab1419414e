#include "core/problems/inspection.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr std::array podMakers{Source::Deployments, Source::StatefulSets,           Source::DaemonSets,
                               Source::ReplicaSets, Source::ReplicationControllers, Source::Jobs,
                               Source::CronJobs};

// The distinct sets of labels in one namespace, by each "KEY=VALUE" in them. It borrows the texts.
class LabelIndex
{
public:
    void add(QStringView labels)
    {
        if (m_seen.contains(labels))
            return;
        m_seen.insert(labels);
        for (const QStringView term : labels.tokenize(u'\n', Qt::SkipEmptyParts))
            m_sets[term].append(labels);
    }

    bool matches(const QStringList &terms) const
    {
        const auto size = [this](const QString &term) { return m_sets.value(term).size(); };
        const QList<QStringView> candidates = m_sets.value(*std::ranges::min_element(terms, {}, size));
        return std::ranges::any_of(candidates, [&terms](QStringView labels) {
            return std::ranges::all_of(
                terms, [labels](const QString &term) { return labels.contains(QString(u'\n' + term + u'\n')); });
        });
    }

    // A label that would make the selector match in the place of one that differs by a slip of the hand.
    QString correctionOf(const QStringList &terms)
    {
        QString best;
        for (qsizetype at = 0; at < terms.size(); ++at) {
            for (auto each = m_sets.cbegin(); each != m_sets.cend() && --m_comparisonsLeft > 0; ++each) {
                if (!isSlipOf(terms[at], each.key()) || (!best.isEmpty() && best < each.key()))
                    continue;
                QStringList corrected = terms;
                corrected[at] = each.key().toString();
                if (matches(corrected))
                    best = corrected[at];
            }
        }
        return best;
    }

private:
    static bool isSlipOf(QStringView one, QStringView other)
    {
        for (; !one.isEmpty() && !other.isEmpty() && one.front().toLower() == other.front().toLower();
             other = other.sliced(1))
            one = one.sliced(1);
        for (; !one.isEmpty() && !other.isEmpty() && one.back() == other.back(); other.chop(1))
            one.chop(1);
        return one.size() <= 2 && other.size() <= 2;
    }

    QSet<QStringView> m_seen;
    QHash<QStringView, QList<QStringView>> m_sets;
    qsizetype m_comparisonsLeft = 200'000; // Hints are a courtesy, and must not make the check quadratic.
};

bool namesRevision(const QString &term)
{
    return term.startsWith("controller-revision-hash="_L1) || term.startsWith("pod-template-hash="_L1);
}

// Controllers add these to their pods, so a template cannot be expected to have them.
bool isAddedByController(const QString &term)
{
    return namesRevision(term) || term.startsWith("statefulset.kubernetes.io/pod-name="_L1)
        || term.startsWith("apps.kubernetes.io/pod-index="_L1);
}

bool awaitsPods(const Inspection &inspection, const Item &service, QStringList terms, const LabelIndex &pods,
                const LabelIndex &templates)
{
    // `kubectl expose` copies a pod's revision into the selector, and the next rollout leaves that behind.
    if (terms.removeIf(namesRevision) > 0 && !terms.isEmpty() && pods.matches(terms))
        return false;
    const QString pod = service.spec()[u"selector"][u"statefulset.kubernetes.io/pod-name"].toString();
    terms.removeIf(isAddedByController);
    if (!terms.isEmpty())
        return templates.matches(terms);
    return inspection.find(Source::StatefulSets, service.namespaceName, pod.section(u'-', 0, -2)) != nullptr;
}

} // namespace

// A Service is at fault if its selector fits no pod and no workload's template. If a template fits, the workload is
// idle on purpose or has a problem of its own. An operator's Service, such as one for replicas, may be empty by design.
void checkSelectors(Inspection &inspection)
{
    constexpr qint64 timeToCreateWorkload = 10;
    QHash<QString, LabelIndex> pods;
    QHash<QString, LabelIndex> templates;
    for (const Item *service : inspection.all(Source::Services))
        pods[service->namespaceName];
    for (const Item *pod : inspection.all(Source::Pods)) {
        if (const auto index = pods.find(pod->namespaceName); index != pods.end() && !pod->pod().hasEnded)
            index->add(pod->labels);
    }
    for (const Source source : podMakers) {
        for (const Item *workload : inspection.all(source)) {
            if (source != Source::ReplicaSets || workload->owner.kind != "Deployment.apps"_L1)
                templates[workload->namespaceName].add(workload->podTemplate().podLabels);
        }
    }

    for (const Item *service : inspection.all(Source::Services)) {
        const QString &space = service->namespaceName;
        const QJsonObject selector = service->spec()[u"selector"].toObject();
        QStringList terms;
        for (auto each = selector.begin(); each != selector.end(); ++each)
            terms.append(each.key() + u'=' + each.value().toString());
        if (terms.isEmpty() || service->spec()[u"type"] == "ExternalName"_L1 || !service->owner.name.isEmpty()
            || !inspection.knows(Source::Pods, space) || pods[space].matches(terms) || inspection.isLeaving(*service)
            || awaitsPods(inspection, *service, terms, pods[space], templates[space])
            || !inspection.hasCome(service->created + timeToCreateWorkload))
            continue;
        std::optional<Error> unread;
        for (const Source source : podMakers)
            unread = unread ? unread : inspection.failureOf(source, space);
        if (unread) {
            inspection.cannotCheck(Tr::tr("Whether Services without pods are idle on purpose"), *unread);
            continue;
        }
        QString text = Tr::tr("No pod matches its selector %1").arg(terms.join(u','));
        const QString correction = pods[space].correctionOf(terms);
        if (!correction.isEmpty())
            text = Tr::tr("%1; some have %2").arg(text, correction);
        inspection.report({.object = inspection.refTo(*service),
                           .severity = Problem::Severity::Fault,
                           .reason = u"NoMatchingPods"_s,
                           .text = text});
    }
}

} // namespace Podhatch
