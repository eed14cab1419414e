#include "app/cli/invocation/podoperand.h"

#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/podsof.h"

#include <QRegularExpression>

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A role may use a pod without being allowed to read it.
Result<bool> isUsablePod(Invocation &run, const ObjectRef &pod, const QString &subresource)
{
    const Result<QJsonObject> json = run.ask(fetchObject(pod, nullptr));
    if (json || json.error().kind == Error::Kind::NotFound)
        return bool(json);
    if (json.error().kind != Error::Kind::Forbidden)
        return json.error();
    const Result<bool> may =
        run.ask(mayDo(subresource == "log"_L1 ? u"get"_s : u"create"_s, pod, subresource, nullptr));
    return may && *may;
}

// `find` gives a pod's name, or none as yet.
Result<QString> awaitPod(Invocation &run, const ObjectRef &object,
                         const std::function<Result<QString>(const ResourceQuery &)> &find)
{
    const Result<std::chrono::milliseconds> limit = run.arguments().duration("pod-running-timeout", 1min);
    const Result<ResourceQuery> pods = limit ? run.ask(fetchPodsOf(object, nullptr)) : limit.error();
    if (!pods)
        return pods.error();
    const QDeadlineTimer deadline(*limit);
    for (bool isFirst = true;; isFirst = false) {
        if (Result<QString> pod = find(*pods); !pod || !pod->isEmpty())
            return pod;
        if (deadline.hasExpired())
            return Error(Error::Kind::NotFound, Tr::tr("%1 has no running pod.").arg(object.text()));
        if (isFirst && !run.arguments().has("quiet"))
            Console::note(Tr::tr("Waiting for a pod of %1 to run.").arg(object.text()));
        Worker::waitAtMost(std::chrono::milliseconds(std::min<qint64>(deadline.remainingTime(), 1000)),
                           [] { return false; });
    }
}

} // namespace

Result<ObjectRef> objectNamed(Invocation &run, const QByteArray &operand, const QString &subresource)
{
    const ContainerRef named = run.containerNamed(operand);
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    const ObjectRef pod = ObjectRef::pod(*cluster, named.namespaceName, named.pod);
    const QString word = operand.contains('/') ? QString::fromUtf8(operand).section(u'/', 0, 0) : QString();
    const ResourceKind *kind = kindsForPods().named(word);
    if (!kind)
        return pod;
    const ObjectRef object{*cluster, *kind, run.namespaceName(), named.pod};

    // A namespace may be called "jobs". The manual says where its pod comes before the Job.
    static const QRegularExpression namespaceName(uR"(\A[a-z]+\z)"_s);
    const bool podComesFirst = subresource == "exec"_L1 || word == run.namespaceName() || kind->is(u"cronjobs.batch");
    if (object == pod || !podComesFirst || !word.contains(namespaceName))
        return object;
    const Result<bool> isPod = isUsablePod(run, pod, subresource);
    if (!isPod)
        return isPod.error();
    return *isPod ? pod : object;
}

Result<QString> awaitRunningPod(Invocation &run, const ObjectRef &object)
{
    return awaitPod(run, object, [&run](const ResourceQuery &pods) -> Result<QString> {
        const Result<QJsonObject> pod = run.ask(fetchBestPod(*run.connect(), pods, {}, nullptr));
        return pod ? Result(Pod::fromJson(*pod).name) : pod.error();
    });
}

Result<Done> awaitStartedPod(Invocation &run, const ObjectRef &object)
{
    const Result<QString> pod = awaitPod(run, object, [&run](ResourceQuery pods) -> Result<QString> {
        pods.fieldSelector = u"status.phase!=Pending"_s;
        const Result<Table> table = run.ask(listTable(*run.connect(), pods, nullptr));
        return table ? Result(table->rows.value(0).name) : table.error();
    });
    return pod ? Result(Done()) : pod.error();
}

Result<ContainerRef> containerToEnter(Invocation &run, const QByteArray &operand)
{
    const Result<ObjectRef> object = objectNamed(run, operand, u"exec"_s);
    if (!object)
        return object.error();
    const Result<QString> pod = object->kind.isPods() ? object->name : awaitRunningPod(run, *object);
    if (!pod)
        return pod.error();
    return ContainerRef{object->namespaceName, *pod, run.arguments().value("container")};
}

} // namespace Podhatch
