#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/tr.h"
#include "core/stream/execstream.h"
#include "core/stream/lingering.h"

#include <QSemaphore>

#include <thread>

namespace Podhatch {

namespace {

// Reads stdin on a thread of its own, a block at a time, as fast as the stream takes it.
class InputPump : public QObject
{
public:
    InputPump(ExecStream &stream, bool canCloseInput)
        : QObject(&stream)
        , m_stream(stream)
        , m_canCloseInput(canCloseInput)
    {
        connect(&stream, &ExecStream::inputSent, this, &InputPump::requestMore);
        // A blocking read cannot be interrupted, so the thread is left to end with the program.
        std::thread([this, mailbox = m_mailbox, wanted = m_wanted] {
            for (bool more = true; more; wanted->acquire()) {
                const QByteArray block = Console::readInput();
                more = !block.isEmpty();
                mailbox->post([this, block] { forward(block); });
            }
        }).detach();
    }

    ~InputPump() override { m_mailbox->close(); }

private:
    void forward(const QByteArray &block)
    {
        if (block.isEmpty() && !m_canCloseInput)
            Console::note(Tr::tr("warning: this server cannot pass on the end of input, so a command that waits for it "
                                 "will not finish."));
        if (block.isEmpty())
            m_stream.closeInput();
        else
            m_stream.write(block);
        m_readerWaits = true;
        requestMore();
    }

    void requestMore()
    {
        if (!m_stream.isInputFull() && std::exchange(m_readerWaits, false))
            m_wanted->release();
    }

    ExecStream &m_stream;
    bool m_canCloseInput;
    bool m_readerWaits = false;
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    std::shared_ptr<QSemaphore> m_wanted = std::make_shared<QSemaphore>();
};

Result<int> relay(Invocation &run, const ClusterPtr &cluster, const ExecRequest &request, bool lingers,
                  bool &hasStarted)
{
    Lingering lingering(cluster, request.container);
    ExecRequest wrapped = request;
    wrapped.command = lingers ? lingering.wrap(request.command) : request.command;
    auto *job = new Job<int>(nullptr);
    auto *stream = new ExecStream(cluster, wrapped, job);
    if (request.withTerminal) {
        stream->resize(Console::terminalSize());
        Console::onResize(stream, [stream] { stream->resize(Console::terminalSize()); });
    }
    const auto pumpInput = [stream, request](bool canCloseInput) {
        if (request.withTerminal && request.withInput)
            Console::enterRawMode();
        if (request.withInput)
            new InputPump(*stream, canCloseInput || request.withTerminal);
    };
    // Input can be read only once, so it waits until the wrapper is known to run.
    bool canClose = false;
    QObject::connect(stream, &ExecStream::started, job, [&](bool canCloseInput) {
        hasStarted = true;
        canClose = canCloseInput;
        if (!lingers)
            pumpInput(canCloseInput);
    });
    QObject::connect(stream, &ExecStream::output, job, [job](const QByteArray &bytes) {
        if (!Console::print(bytes))
            job->finish(Error(Error::Kind::File, Tr::tr("Cannot write to standard output.")));
    });
    QObject::connect(stream, &ExecStream::errorOutput, job, [&](const QByteArray &bytes) {
        const bool hadBegun = lingering.hasBegun();
        Console::printError(lingers ? lingering.takeErrorOutput(bytes) : bytes);
        if (!hadBegun && lingering.hasBegun())
            pumpInput(canClose);
    });
    QObject::connect(stream, &ExecStream::exited, job, [job](int status) { job->finish(status); });
    QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) { job->finish(error); });
    Result<int> status = run.await(job);
    Console::printError(lingering.rest());
    return status;
}

} // namespace

Result<int> runExec(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (run.operands().size() != 1 || arguments.afterDashes.isEmpty())
        return usageError(Tr::tr("exec takes a pod, then --, then the command."));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    const bool withInput = arguments.has("stdin");
    bool withTerminal = arguments.has("tty");
    if (withTerminal && withInput && !Console::inputIsTerminal()) {
        Console::note(Tr::tr("warning: -t is ignored, because standard input is not a terminal."));
        withTerminal = false;
    }

    ExecRequest request{run.containerNamed(run.operands().first()), arguments.afterDashes, withInput, withTerminal,
                        !withTerminal};
    const bool mayLinger = withInput && !withTerminal;
    bool hasStarted = false;

    // Asking about the pod costs a connection, and the server needs no help with one that has a single container.
    std::optional<Error> refusal;
    if (!mayLinger) {
        Result<int> status = relay(run, *cluster, request, false, hasStarted);
        if (status || (status.error().kind != Error::Kind::Rejected && status.error().kind != Error::Kind::Server))
            return status;
        refusal = status.error();
    }

    // A role may allow exec without allowing to read pods.
    const ContainerRef wanted = request.container;
    const Result<Pod> pod = run.await(Pod::fetch(*cluster, wanted.namespaceName, wanted.pod, nullptr));
    const Result<ContainerRef> chosen = pod                                        ? pod->choose(wanted.container)
                                      : pod.error().kind == Error::Kind::Forbidden ? Result(wanted)
                                                                                   : pod.error();
    if (!chosen)
        return chosen.error();
    if (refusal && (hasStarted || *chosen == wanted))
        return *refusal;
    request.container = *chosen;
    if (mayLinger && !(pod && pod->find(chosen->container)->hasOddVariables)) {
        Result<int> status = relay(run, *cluster, request, true, hasStarted);
        if (status || status.error().kind != Error::Kind::MissingTool)
            return status;
    }
    return relay(run, *cluster, request, false, hasStarted);
}

} // namespace Podhatch
