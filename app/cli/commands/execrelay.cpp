#include "app/cli/commands/execrelay.h"

#include "app/cli/output/console.h"
#include "app/cli/shell/inputpump.h"
#include "core/base/tr.h"
#include "core/exec/execstream.h"
#include "core/exec/lingering.h"

#include <QDeadlineTimer>

namespace Podhatch {

namespace {

void pumpInputTo(ExecStream &stream, bool canCloseInput)
{
    const auto forward = [&stream, canCloseInput](const QByteArray &block) {
        if (block.isEmpty() && !canCloseInput)
            Console::note(Tr::tr("warning: this server cannot pass on the end of input, so a command that waits for it "
                                 "will not finish."));
        if (block.isEmpty())
            stream.closeInput();
        else
            stream.write(block);
    };
    auto *pump = new InputPump(
        forward, [&stream] { return stream.isInputFull(); }, &stream);
    QObject::connect(&stream, &ExecStream::inputSent, pump, &InputPump::requestMore);
}

struct Attempt
{
    Result<int> status = 0;
    bool hasStarted = false;
    bool canCloseInput = false;
    qint64 outputSize = 0;
};

Attempt attempt(Invocation &run, const ClusterPtr &cluster, ExecRequest request, Lingering *lingering = nullptr)
{
    Attempt result;
    if (lingering)
        request.command = lingering->wrap(request.command);
    auto *job = new Job<int>(nullptr);
    auto *stream = new ExecStream(cluster, request, job);
    if (request.withTerminal) {
        stream->resize(Console::terminalSize());
        Console::onResize(stream, [stream] { stream->resize(Console::terminalSize()); });
    }
    const auto pumpInput = [&] {
        if (request.withTerminal && request.withInput)
            Console::enterRawMode();
        if (request.withInput)
            pumpInputTo(*stream, result.canCloseInput || request.withTerminal);
    };
    QObject::connect(stream, &ExecStream::started, job, [&](bool canCloseInput) {
        result.hasStarted = true;
        result.canCloseInput = canCloseInput;
        if (!lingering)
            pumpInput();
    });
    QObject::connect(stream, &ExecStream::output, job, [&](const QByteArray &bytes) {
        result.outputSize += bytes.size();
        if (!Console::print(bytes))
            job->finish(Error(Error::Kind::File, Tr::tr("Cannot write to standard output.")));
    });
    // Input can be read only once, so it waits until the wrapper is known to run the command.
    QObject::connect(stream, &ExecStream::errorOutput, job, [&](const QByteArray &bytes) {
        const bool wasWaiting = lingering && !lingering->hasBegun();
        Console::printError(lingering ? lingering->takeErrorOutput(bytes) : bytes);
        if (wasWaiting && lingering->hasBegun())
            pumpInput();
    });
    QObject::connect(stream, &ExecStream::exited, job, [job](int status) { job->finish(status); });
    QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) { job->finish(error); });
    result.status = run.await(job);
    if (lingering && lingering->hasBegun())
        Console::printError(lingering->rest());
    return result;
}

// For a command with input, where a role or a gateway allows only WebSockets.
Attempt attemptWithoutSpdy(Invocation &run, const ClusterPtr &cluster, const ExecRequest &request)
{
    Lingering lingering(cluster, request.container);
    Attempt wrapped = attempt(run, cluster, request, &lingering);
    if (lingering.hasBegun() || (!wrapped.status && wrapped.status.error().kind != Error::Kind::MissingTool))
        return wrapped;

    // The loss takes more output than the buffers on the way hold, and a ping that the server sends every 5 s.
    const QDeadlineTimer firstPing(std::chrono::seconds(5));
    Attempt bare = attempt(run, cluster, request);
    if (bare.status && bare.canCloseInput && bare.outputSize >= (1 << 20) && firstPing.hasExpired())
        Console::note(Tr::tr("warning: this route passes only WebSockets, over which the server can drop the end of a "
                             "large output on a slow link. Check that the output is whole."));
    return bare;
}

} // namespace

// SPDY can end a command's input, and the server passes it through untouched, so it loses no output.
Result<int> relayExec(Invocation &run, const ClusterPtr &cluster, ExecRequest request, bool &hasStarted)
{
    request.isVerbatim = true;
    request.needsSpdy = request.withInput && !request.withTerminal;
    Attempt result = attempt(run, cluster, request);
    const auto failedWith = [&result](Error::Kind kind) {
        return !result.status && result.status.error().kind == kind;
    };
    if (std::exchange(request.needsSpdy, false) && !result.hasStarted
        && (failedWith(Error::Kind::Upgrade) || failedWith(Error::Kind::Forbidden)))
        result = request.attaches ? attempt(run, cluster, request) : attemptWithoutSpdy(run, cluster, request);
    hasStarted |= result.hasStarted;
    return result.status;
}

} // namespace Podhatch
