#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/forward/portforward.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// PORT, LOCAL:REMOTE, or :REMOTE for any free local port.
Result<ForwardRequest> portsIn(const QString &text)
{
    const QStringList parts = text.split(u':');
    bool isNumber = true;
    const quint16 local = parts.first().isEmpty() ? 0 : parts.first().toUShort(&isNumber);
    static const QRegularExpression name(uR"(\A[a-z0-9\-]*[a-z][a-z0-9\-]*\z)"_s);
    if (parts.size() > 2 || !isNumber || (parts.last().toUShort() == 0 && !parts.last().contains(name)))
        return usageError(Tr::tr("\"%1\" is not LOCAL:REMOTE with ports up to 65535.").arg(printable(text)));
    return ForwardRequest{{}, parts.last(), local};
}

void report(const ForwardStatus &before, const ForwardStatus &now)
{
    const bool isLive = now.state.phase == WatchState::Phase::Live;
    if (isLive && before.pod.isEmpty())
        Console::print(u"Forwarding from 127.0.0.1:%1 -> %2\n"_s.arg(now.localPort).arg(now.podPort).toUtf8());
    else if (isLive && (before.state != now.state || before.pod != now.pod))
        Console::note(Tr::tr("Port %1 now leads to the pod %2.").arg(now.localPort).arg(printable(now.pod)));
    else if (now.state.phase == WatchState::Phase::Retrying && !now.pod.isEmpty() && before.state != now.state)
        Console::note(Tr::tr("%1 Trying again.").arg(now.state.error->message));
    if (now.lastFailure && before.lastFailure != now.lastFailure)
        Console::note(Tr::tr("A connection to port %1 failed. %2").arg(now.podPort).arg(now.lastFailure->message));
}

} // namespace

Result<int> runPortForward(Invocation &run)
{
    if (run.operands().size() < 2)
        return usageError(Tr::tr("port-forward takes a pod or a service, and LOCAL:REMOTE."));
    QList<ForwardRequest> requests;
    for (const QByteArray &operand : run.operands().mid(1)) {
        const Result<ForwardRequest> request = portsIn(QString::fromUtf8(operand));
        if (!request)
            return request.error();
        requests.append(*request);
    }
    const Result<ClusterPtr> cluster = run.connect();
    const Result<ObjectRef> object = cluster ? run.objectNamed(run.operands().first()) : cluster.error();
    if (!object)
        return object.error();

    auto *job = new Job<int>(nullptr);
    for (ForwardRequest &request : requests) {
        request.object = *object;
        auto *forward = new PortForward(*cluster, request, job);
        QObject::connect(forward, &PortForward::changed, job, [job, forward, before = ForwardStatus()]() mutable {
            const ForwardStatus &now = forward->status();
            report(std::exchange(before, now), now);
            if (now.state.error && (now.state.phase == WatchState::Phase::Stopped || now.pod.isEmpty()))
                job->finish(*now.state.error);
        });
    }
    run.onInterrupt(job, [job] { job->finish(0); });
    return run.await(job);
}

} // namespace Podhatch
