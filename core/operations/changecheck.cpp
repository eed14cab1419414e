#include "core/operations/changecheck.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class ChangeCheck
{
public:
    ChangeCheck(Change change, Worker &worker)
        : m_change(change)
        , m_verb(change == Change::Delete ? u"delete"_s : u"patch"_s)
        , m_subresource(change == Change::Scale ? u"scale"_s : QString())
        , m_worker(worker)
    {
    }

    // An error means that the question could not be put.
    Result<std::optional<Error>> refusalOf(const ObjectRef &object)
    {
        const Result<bool> allowed = isAllowed(object);
        if (!allowed)
            return allowed.error();
        if (!*allowed) {
            const QString resource =
                printable(object.kind.resource) + (m_subresource.isEmpty() ? QString() : u'/' + m_subresource);
            const QString form =
                m_change == Change::Delete ? Tr::tr("You may not delete %1.") : Tr::tr("You may not change %1.");
            return std::optional(
                Error(Error::Kind::Forbidden, form.arg(placeOf(object)) + u' ' + missingVerbAdvice(m_verb, resource)));
        }
        if (m_change != Change::Restart || !object.kind.is(u"deployments.apps"))
            return std::optional<Error>();
        const Result<QJsonObject> json = m_worker.await(fetchObject(object, nullptr));
        if (!json && json.error().isTransient())
            return json.error();
        const Result<Done> restartable = json ? allowRestart(object, *json) : json.error();
        return restartable ? std::optional<Error>() : restartable.error();
    }

private:
    // One question covers a namespace, unless the role names its objects.
    Result<bool> isAllowed(ObjectRef object)
    {
        if (object.kind.is(u"namespaces")) // The server counts a namespace as being inside itself.
            object.namespaceName = object.name;
        if (!m_allowsAllIn.contains(object.namespaceName)) {
            const Result<bool> all = ask({object.cluster, object.kind, object.namespaceName, {}});
            if (!all)
                return all;
            m_allowsAllIn.insert(object.namespaceName, *all);
        }
        return m_allowsAllIn.value(object.namespaceName) ? Result(true) : ask(object);
    }

    // A server that does not take the question still judges the change itself.
    Result<bool> ask(const ObjectRef &object)
    {
        const Result<bool> answer = m_worker.await(mayDo(m_verb, object, m_subresource, nullptr));
        const bool isNotOffered =
            !answer && (answer.error().kind == Error::Kind::Forbidden || answer.error().kind == Error::Kind::NotFound);
        return isNotOffered ? Result(true) : answer;
    }

    const Change m_change;
    const QString m_verb;
    const QString m_subresource;
    Worker &m_worker;
    QHash<QString, bool> m_allowsAllIn;
};

} // namespace

Job<QList<Refusal>> *checkChange(Change change, const QList<ObjectRef> &objects, QObject *owner)
{
    return runOnWorker<QList<Refusal>>(owner, [change, objects](Worker &worker) -> Result<QList<Refusal>> {
        ChangeCheck check(change, worker);
        QList<Refusal> refusals;
        for (qsizetype index = 0; index < objects.size(); ++index) {
            const Result<std::optional<Error>> answer = check.refusalOf(objects[index]);
            if (!answer)
                return answer.error();
            if (const std::optional<Error> &refusal = *answer)
                refusals.append({index, *refusal});
        }
        return refusals;
    });
}

Result<Done> allowRestart(const ObjectRef &workload, const QJsonObject &json)
{
    if (!json[u"spec"][u"paused"].toBool())
        return Done();
    return Error(Error::Kind::Invalid, Tr::tr("%1 is paused, so it cannot be restarted.").arg(placeOf(workload)),
                 Tr::tr("Resume it first: remove \"paused\" from its YAML, or run \"kubectl rollout resume\"."));
}

QString placeOf(const ObjectRef &object)
{
    const QString name = bounded(object.text(), 160); // So that the namespace stays in sight.
    return object.namespaceName.isEmpty() ? name : Tr::tr("%1 in %2").arg(name, printable(object.namespaceName));
}

QStringList namespacesOf(const QList<ObjectRef> &objects)
{
    QStringList names;
    for (const ObjectRef &object : objects) {
        if (!object.namespaceName.isEmpty())
            names.append(object.namespaceName);
    }
    names.removeDuplicates();
    return names;
}

} // namespace Podhatch
