#include "app/cli/commands/commands.h"
#include "app/cli/invocation/podoperand.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/forward/forwardtarget.h"
#include "core/forward/portforward.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct PortPair
{
    std::optional<quint16> local; // If there is none, it is the number of the remote port that has this name.
    QString remote;
};

// PORT, LOCAL:REMOTE, or :REMOTE for any free local port.
Result<PortPair> portsIn(const QString &text)
{
    const QStringList parts = text.split(u':');
    static const QRegularExpression name(uR"(\A[a-z0-9\-]*[a-z][a-z0-9\-]*\z)"_s);
    if (text.contains(name))
        return PortPair{{}, text};
    bool isNumber = true;
    const quint16 local = parts.first().isEmpty() ? 0 : parts.first().toUShort(&isNumber);
    if (parts.size() > 2 || !isNumber || (parts.last().toUShort() == 0 && !parts.last().contains(name)))
        return usageError(Tr::tr("\"%1\" is not LOCAL:REMOTE with ports up to 65535.").arg(printable(text)));
    return PortPair{local, parts.last()};
}

Result<quint16> numberOfPort(Invocation &run, const ObjectRef &object, const QString &wanted)
{
    const Result<QJsonObject> json = run.ask(fetchObject(object, nullptr));
    if (!json)
        return json.error();
    for (const auto &[number, name] : declaredPorts(*json)) {
        if (name == wanted)
            return number;
    }
    return Error(Error::Kind::Invalid, Tr::tr("%1 has no TCP port \"%2\".").arg(object.text(), wanted));
}

Result<QList<QHostAddress>> addressesIn(const Arguments &arguments)
{
    QStringList texts = arguments.has("address") ? arguments.values("address") : QStringList{u"localhost"_s};
    texts = texts.join(u',').split(u',');
    if (const qsizetype at = texts.indexOf("localhost"_L1); at >= 0) {
        texts[at] = u"127.0.0.1"_s;
        texts.append(u"::1"_s);
    }
    texts.removeAll("localhost"_L1);
    texts.removeDuplicates();
    QList<QHostAddress> addresses;
    for (const QString &text : std::as_const(texts)) {
        // Qt would also take "0" for 0.0.0.0, which opens the port to the whole network.
        if (addresses.emplaceBack(text).isNull() || (!text.contains(u':') && addresses.last().toString() != text))
            return usageError(
                Tr::tr("--address takes IP addresses or localhost, and \"%1\" is neither.").arg(printable(text)));
    }
    return addresses;
}

// ::1 beside another address is a courtesy, which a computer without IPv6 goes without.
void announce(const ForwardRequest &request, const ForwardStatus &status)
{
    for (const QHostAddress &address : request.addresses) {
        if (address != QHostAddress::LocalHostIPv6 || address == request.addresses.first())
            Console::print(u"Forwarding from %1 -> %2\n"_s.arg(hostAndPort(address.toString(), status.localPort))
                               .arg(status.podPort)
                               .toUtf8());
    }
}

void report(const ForwardRequest &request, const ForwardStatus &before, const ForwardStatus &now)
{
    const bool isLive = now.state.phase == WatchState::Phase::Live;
    if (isLive && before.pod.isEmpty())
        announce(request, now);
    else if (isLive && (before.state != now.state || before.pod != now.pod))
        Console::note(Tr::tr("Port %1 now leads to the pod %2.").arg(now.localPort).arg(printable(now.pod)));
    else if (now.state.phase == WatchState::Phase::Retrying && !now.pod.isEmpty() && before.state != now.state)
        Console::note(Tr::tr("%1 Trying again.").arg(now.state.error->message));
    if (now.lastFailure && before.lastFailure != now.lastFailure)
        Console::note(Tr::tr("A connection to port %1 failed. %2").arg(now.podPort).arg(now.lastFailure->message));
}

Result<QList<ForwardRequest>> forwardRequests(Invocation &run)
{
    const QByteArrayList operands = run.operands() + run.arguments().afterDashes;
    if (operands.size() < 2)
        return usageError(Tr::tr("port-forward takes a pod or a service, and LOCAL:REMOTE."));
    QList<PortPair> pairs;
    for (const QByteArray &operand : operands.mid(1)) {
        const Result<PortPair> pair = portsIn(QString::fromUtf8(operand));
        if (!pair)
            return pair.error();
        pairs.append(*pair);
    }
    const Result<QList<QHostAddress>> addresses = addressesIn(run.arguments());
    const Result<ClusterPtr> cluster = addresses ? run.connect() : addresses.error();
    const Result<ObjectRef> object = cluster ? objectNamed(run, operands.first(), u"portforward"_s) : cluster.error();
    if (!object)
        return object.error();
    if (!object->kind.isPods() && run.arguments().has("pod-running-timeout")) {
        if (const Result<QString> pod = awaitRunningPod(run, *object); !pod)
            return pod.error();
    }

    QList<ForwardRequest> requests;
    for (const PortPair &pair : std::as_const(pairs)) {
        const Result<quint16> local = pair.local ? *pair.local : numberOfPort(run, *object, pair.remote);
        if (!local)
            return local.error();
        requests.append({*object, pair.remote, *local, *addresses});
    }
    return requests;
}

Result<int> runPortForward(Invocation &run)
{
    const Result<QList<ForwardRequest>> requests = forwardRequests(run);
    if (!requests)
        return requests.error();
    auto *job = new Job<int>(nullptr);
    for (const ForwardRequest &request : *requests) {
        auto *forward = new PortForward(request, job);
        QObject::connect(forward, &PortForward::changed, job, [job, forward, before = ForwardStatus()]() mutable {
            const ForwardStatus &now = forward->status();
            report(forward->request(), std::exchange(before, now), now);
            if (now.state.error && (now.state.phase == WatchState::Phase::Stopped || now.pod.isEmpty()))
                job->finish(*now.state.error);
        });
    }
    run.onInterrupt(job, [job] { job->finish(0); });
    return run.await(job);
}

Subcommand forwardCommand()
{
    const QList<Flag> flags{
        {"--address LIST", Tr::tr("Listen on these IP addresses in place of localhost.")},
        podRunningTimeoutFlag(),
    };
    const CommandSyntax syntax{
        .name = "port-forward",
        .usages = {{"POD [LOCAL:]REMOTE...",
                    Tr::tr("Forward local ports to a pod, until interrupted."),
                    {Names::Workloads}}},
        .description = Tr::tr("REMOTE may be a port's name. Write :REMOTE for any free local port."),
        .flags = flags,
        .examples = {"port-forward svc/web 8080:http"},
    };
    return {runPortForward, syntax};
}

const Subcommand::Entry forwardEntry(forwardCommand);

} // namespace

} // namespace Podhatch
