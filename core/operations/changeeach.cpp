#include "core/operations/changeeach.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

// Every further object would wait out the same deadline, or spend another login attempt.
bool stopsTheRest(const Error &error)
{
    using enum Error::Kind;
    return QList{Unreachable, ProxyUnreachable, ProxyLogin, Login}.contains(error.kind);
}

} // namespace

Job<ChangeResults> *changeEach(const Permit &permit, const Permission &needed, QObject *owner, const OneChange &change)
{
    if (const Result<Done> covered = permit.covers(needed); !covered)
        return Job<ChangeResults>::finished(covered.error(), owner);
    return runOnWorker<ChangeResults>(owner, [objects = permit.objects(), change](Worker &worker) {
        ChangeResults results;
        std::optional<Error> stop;
        for (const ObjectRef &object : objects) {
            if (worker.isCancelled())
                stop = Worker::cancelledError();
            results.append({object, stop ? Result<Effect>(*stop) : change(object, worker)});
            if (const Result<Effect> &last = results.last().effect; !stop && !last && stopsTheRest(last.error()))
                stop = Error(last.error().kind, Tr::tr("It was not tried, because the cluster cannot be reached."));
        }
        return Result(results);
    });
}

Result<Effect> sendFor(const QString &word, const Permit &permit, const HttpRequest &request, const Worker &worker)
{
    const Result<ChangeAnswer> answer = worker.await(sendChange(permit, request, nullptr));
    return answer ? Result(Effect{word}) : answer.error();
}

Result<Done> allDone(const Result<ChangeResults> &results)
{
    if (!results)
        return results.error();
    for (const ChangeResult &result : *results) {
        if (!result.effect)
            return result.effect.error();
    }
    return Done();
}

QString kubectlName(const ObjectRef &object)
{
    return printable(QString(object.kind.groupKind().toLower() + u'/' + object.name));
}

} // namespace Podhatch
