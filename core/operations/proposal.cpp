#include "core/operations/proposal.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/cluster/discovery.h"
#include "core/cluster/serverversion.h"
#include "core/config/yamlwriter.h"
#include "core/operations/applypatch.h"
#include "core/operations/mergepatch.h"
#include "core/threads/threads.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Runs on a Worker.
class Submission
{
public:
    using Outcome = Proposal::Outcome;

    Submission(const Permit &permit, Proposal proposal, Proposal::Run run, const Worker &worker)
        : m_permit(permit)
        , m_cluster(permit.cluster())
        , m_proposal(std::move(proposal))
        , m_isDry(run == Proposal::Run::Dry)
        , m_worker(worker)
    {
    }

    Result<QList<Outcome>> run()
    {
        Result<QList<QJsonObject>> objects =
            isLikeKubectl() ? Result(m_proposal.kubectlObjects) : readManifests(m_proposal.text, m_proposal.original);
        if (!objects)
            return objects.error();
        if (const Result<Done> allowed = m_cluster->allowChange(); !allowed)
            return allowed.error();
        if (const Result<ServerVersion> version = m_worker.await(ServerVersion::fetch(m_cluster, nullptr));
            version && version->isTooOld())
            m_oldServer = *version;
        if (m_proposal.edited)
            return edit(*objects);
        if (objects->size() > Proposal::maximumObjects)
            return Error(Error::Kind::Invalid, Tr::tr("The text has %1 objects, and the limit is %2.")
                                                   .arg(objects->size())
                                                   .arg(Proposal::maximumObjects));
        if (const Result<Done> found = discover(); !found)
            return found.error();
        std::stable_partition(objects->begin(), objects->end(), [](const QJsonObject &object) {
            return object[u"kind"] == "Namespace"_L1 || object[u"kind"] == "CustomResourceDefinition"_L1;
        });
        QList<Outcome> outcomes;
        for (const QJsonObject &object : std::as_const(*objects)) {
            if (m_worker.isCancelled())
                return Worker::cancelledError();
            outcomes.append(apply(object));
            hideValuesOf(object, outcomes.last());
        }
        return outcomes;
    }

private:
    bool isLikeKubectl() const { return !m_proposal.kubectlObjects.isEmpty(); }

    // A webhook or a policy may quote what it was sent.
    static void hideValuesOf(const QJsonObject &object, Outcome &outcome)
    {
        if (!isSecret(object))
            return;
        for (QString &warning : outcome.warnings)
            warning = withoutValuesOf(object, warning);
        if (outcome.error)
            outcome.error->message = withoutValuesOf(object, outcome.error->message);
    }

    static QString titleOf(const ObjectRef &object)
    {
        return object.namespaceName.isEmpty() ? object.text()
                                              : Tr::tr("%1 in %2").arg(object.text(), printable(object.namespaceName));
    }

    Result<Done> discover()
    {
        const Result<ResourceKinds> kinds = m_worker.await(discoverKinds(m_cluster, nullptr));
        if (!kinds)
            return kinds.error();
        m_kinds = *kinds;
        return Done();
    }

    QueryItems parameters() const
    {
        return {{"fieldManager", "podhatch"}, {"fieldValidation", "Strict"}, {"dryRun", m_isDry ? "All" : ""}};
    }

    Outcome send(const ObjectRef &object, const HttpRequest &request, const QJsonObject &before)
    {
        const Result<ChangeAnswer> answer = m_worker.await(sendChange(m_permit, request, nullptr));
        if (!answer)
            return {titleOf(object), answer.error()};
        const auto &[after, warnings] = *answer;
        Outcome outcome{titleOf(object), {}, before.isEmpty(), false, diff(before, after), warnings, after};
        if (m_oldServer && (!isLikeKubectl() || before.isEmpty())) // A strategic patch has directives among its fields.
            checkFieldNames(QJsonDocument::fromJson(request.body).object(), outcome);
        return outcome;
    }

    // An old server ignores fieldValidation, and drops a field that it does not know without a word.
    void checkFieldNames(QJsonObject sent, Outcome &outcome) const
    {
        for (const QString &neverStored : {u"status"_s, u"stringData"_s})
            sent.remove(neverStored);
        // It has no place for these in an object that is new, or that belongs to no namespace.
        QJsonObject metadata = sent.value(u"metadata").toObject();
        for (const QString &key : {u"namespace"_s, u"selfLink"_s, u"generation"_s})
            metadata.remove(key);
        sent.insert(u"metadata", metadata);
        const QStringList dropped = droppedFields(sent, outcome.result);
        const QString finding =
            Tr::tr("The server drops what it does not know: %1.").arg(printable(dropped.mid(0, 10).join(", "_L1)));
        if (!dropped.isEmpty() && m_isDry)
            outcome = {outcome.title, Error(Error::Kind::Rejected, finding, m_oldServer->complaint())};
        else
            outcome.warnings.append(m_oldServer->complaint() + u' '
                                    + (dropped.isEmpty() ? Tr::tr("It does not check the names of fields.") : finding));
    }

    QList<DiffLine> diff(const QJsonObject &before, const QJsonObject &after) const
    {
        const auto [old, now] = comparableTexts(before, after, m_proposal.secrets);
        return diffLines(old, now);
    }

    Result<QList<Outcome>> edit(const QList<QJsonObject> &objects)
    {
        const ObjectRef &object = *m_proposal.edited;
        const QJsonObject &original = m_proposal.original;
        QJsonObject patch = patchBetween(original, objects.first());
        QJsonObject metadata = patch.take(u"metadata").toObject();
        if (objects.size() > 1 || patch.contains(u"kind") || patch.contains(u"apiVersion") || metadata.contains(u"name")
            || metadata.contains(u"namespace"))
            return Error(Error::Kind::Invalid,
                         Tr::tr("The text must hold %1 alone, with its apiVersion, kind, name and namespace.")
                             .arg(object.text()),
                         Tr::tr("To create objects, use \"New object from YAML\" or \"Apply a file\"."));
        for (const QString &key :
             {u"managedFields"_s, u"resourceVersion"_s, u"uid"_s, u"creationTimestamp"_s, u"generation"_s})
            metadata.remove(key);

        // The version makes the check and the patch one step. A controller may get in between, so that is tried again.
        for (int tries = 1;; ++tries) {
            const Result<QJsonObject> current = m_worker.await(fetchObject(object, nullptr));
            if (!current)
                return current.error();
            patch.insert(u"metadata", metadata);
            if (const std::optional<Error> conflict = m_proposal.isForced ? std::nullopt : conflictOf(patch, *current))
                return QList{Outcome{titleOf(object), conflict}};
            QJsonObject guarded = metadata;
            guarded.insert(u"resourceVersion", (*current)[u"metadata"][u"resourceVersion"]);
            patch.insert(u"metadata", guarded);
            const Outcome outcome = send(object, mergePatch(object.target({}, parameters()), patch), *current);
            if (!outcome.error || outcome.error->kind != Error::Kind::Changed || tries == 5)
                return QList{outcome};
        }
    }

    std::optional<Error> conflictOf(const QJsonObject &patch, const QJsonObject &current) const
    {
        const QString name = m_proposal.edited->text();
        if (current[u"metadata"][u"uid"] != m_proposal.original[u"metadata"][u"uid"])
            return Error(Error::Kind::Changed,
                         Tr::tr("%1 has been deleted and created anew since you loaded it.").arg(name));
        const QStringList fields = collisions(patch, m_proposal.original, current);
        if (fields.isEmpty())
            return {};
        return Error(Error::Kind::Changed,
                     Tr::tr("Someone else has changed the same part of %1 since you loaded it: %2.")
                         .arg(name, printable(fields.mid(0, 10).join(", "_L1))));
    }

    Outcome apply(const QJsonObject &json)
    {
        const QString apiVersion = json.value(u"apiVersion").toString();
        const QString kindName = json.value(u"kind").toString();
        const QJsonObject metadata = json.value(u"metadata").toObject();
        const QString name = metadata.value(u"name").toString();
        const bool hasNewKind = m_created.contains(apiVersion.section(u'/', 0, 0) + u'/' + kindName);
        // The server takes a moment to offer a kind that was just defined.
        for (int tries = 0; hasNewKind && !m_isDry && !m_kinds.of(apiVersion, kindName) && tries < 20 && discover();
             ++tries)
            Worker::waitAtMost(std::chrono::milliseconds(250),
                               [&] { return m_kinds.of(apiVersion, kindName) != nullptr; });

        const ResourceKind *kind = m_kinds.of(apiVersion, kindName);
        ObjectRef object{m_cluster,
                         kind ? *kind : ResourceKind{.group = apiVersion.section(u'/', 0, -2), .kind = kindName},
                         {},
                         name};
        if (const QString named = metadata.value(u"namespace").toString(); kind && kind->isNamespaced)
            object.namespaceName = named.isEmpty() ? m_proposal.namespaceName : named;

        Outcome outcome{titleOf(object)};
        if (m_isDry && (kind ? m_created.contains(object.namespaceName) : hasNewKind))
            outcome = {titleOf(object), {}, true, true, diff({}, json)};
        else if (kind)
            outcome = applyTo(object, json);
        else
            outcome.error =
                Error(Error::Kind::NotFound,
                      Tr::tr("The server has no kind %1 in %2.").arg(printable(kindName), printable(apiVersion)));
        outcome.object = object;
        const QJsonValue spec = json[u"spec"];
        if (outcome.isNew && object.kind.is(u"namespaces"))
            m_created.insert(name);
        else if (!outcome.error && object.kind.is(u"customresourcedefinitions.apiextensions.k8s.io"))
            m_created.insert(spec[u"group"].toString() + u'/' + spec[u"names"][u"kind"].toString());
        return outcome;
    }

    Outcome applyTo(const ObjectRef &object, QJsonObject json)
    {
        QJsonObject metadata = json.value(u"metadata").toObject();
        const Result<QJsonObject> current = m_worker.await(fetchObject(object, nullptr));
        if (!current && current.error().kind != Error::Kind::NotFound)
            return {titleOf(object), current.error()};
        // A file that was saved from a cluster has these, and they would be refused.
        for (const QString &key : {u"managedFields"_s, u"resourceVersion"_s, u"uid"_s, u"creationTimestamp"_s})
            metadata.remove(key);
        if (object.kind.isNamespaced)
            metadata.insert(u"namespace", object.namespaceName);
        else
            metadata.remove(u"namespace");
        json.insert(u"metadata", metadata);
        const QJsonObject live = current ? *current : QJsonObject();
        if (isLikeKubectl())
            return applyLikeKubectl(object, withAppliedRecord(json), live);
        const QByteArray target =
            object.target({}, parameters() += QueryItems{{"force", m_proposal.isForced ? "true" : ""}});
        return send(object, {"PATCH", target, {{"Content-Type", "application/apply-patch+yaml"}}, toYaml(json)}, live);
    }

    Outcome applyLikeKubectl(const ObjectRef &object, const QJsonObject &wanted, const QJsonObject &live)
    {
        if (live.isEmpty()) {
            const QByteArray list = apiTarget(object.kind.pathIn(object.namespaceName), parameters());
            return send(object, jsonRequest("POST", list, wanted), live);
        }
        const Result<MergeRules> rules = mergeRulesOf(object.kind);
        if (!rules)
            return {titleOf(object), rules.error()};
        const QJsonObject patch = applyPatchFor(wanted, live, *rules);
        if (patch.isEmpty())
            return {.title = titleOf(object), .result = live};
        const QByteArray type =
            rules->isStrategic() ? "application/strategic-merge-patch+json" : "application/merge-patch+json";
        return send(object, jsonRequest("PATCH", object.target({}, parameters()), patch, type), live);
    }

    // A group of Kubernetes' own must be described, or a list's items that others have added would be lost.
    Result<MergeRules> mergeRulesOf(const ResourceKind &kind)
    {
        if (kind.group.contains(u'.') && !kind.group.endsWith(".k8s.io"_L1))
            return MergeRules();
        if (!m_descriptions.contains(kind.apiVersion())) {
            const QStringList path = QStringList{u"openapi"_s, u"v3"_s, kind.group.isEmpty() ? u"api"_s : u"apis"_s}
                                   + kind.apiVersion().split(u'/');
            const Result<QByteArray> body = m_worker.await(
                m_cluster->request({"GET", apiTarget(path), {{"Accept", "application/json"}}, {}}, nullptr));
            const QJsonObject description = body ? parseJson(*body).object() : QJsonObject();
            if (!description.contains(u"paths")) {
                Error error = body ? notKubernetes() : body.error();
                error.message.prepend(Tr::tr("Cannot read from /openapi/v3 how this kind is merged. "));
                return error;
            }
            m_descriptions.insert(kind.apiVersion(), description);
        }
        return MergeRules::of(m_descriptions.value(kind.apiVersion()), kind.kind);
    }

    const Permit m_permit;
    const ClusterPtr m_cluster;
    const Proposal m_proposal;
    const bool m_isDry;
    const Worker &m_worker;
    std::optional<ServerVersion> m_oldServer;
    ResourceKinds m_kinds;
    QHash<QString, QJsonObject> m_descriptions; // OpenAPI, by apiVersion.
    QSet<QString> m_created;                    // Namespaces, and kinds as GROUP/KIND.
};

} // namespace

Job<QList<Proposal::Outcome>> *Proposal::dryRun(const ClusterPtr &cluster, QObject *owner) const
{
    const Result<Permit> permit = Guard::permit(cluster, Risk::None);
    if (!permit)
        return Job<QList<Outcome>>::finished(permit.error(), owner);
    return runOnWorker<QList<Outcome>>(owner, [permit = *permit, proposal = *this](Worker &worker) {
        return Submission(permit, proposal, Run::Dry, worker).run();
    });
}

Job<QList<Proposal::Outcome>> *Proposal::apply(const Permit &permit, QObject *owner) const
{
    if (const Result<Done> covered = permit.covers(edited ? edited->cluster : permit.cluster(), Risk::Loss); !covered)
        return Job<QList<Outcome>>::finished(covered.error(), owner);
    return runOnWorker<QList<Outcome>>(owner, [permit, proposal = *this](Worker &worker) {
        return Submission(permit, proposal, Run::Real, worker).run();
    });
}

} // namespace Podhatch
