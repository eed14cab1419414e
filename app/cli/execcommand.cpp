#include "app/cli/console.h"
#include "app/cli/invocation.h"
#include "core/base/tr.h"
#include "core/stream/execstream.h"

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

} // namespace

Result<int> runExec(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (run.operands().size() != 1 || arguments.afterDashes.isEmpty())
        return usageError(Tr::tr("exec takes a pod, then --, then the command."));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    const Result<ContainerRef> container =
        run.await(resolveContainer(*cluster, run.containerNamed(run.operands().first()), nullptr));
    if (!container)
        return container.error();

    const bool withInput = arguments.has("stdin");
    bool withTerminal = arguments.has("tty");
    if (withTerminal && withInput && !Console::inputIsTerminal()) {
        Console::note(Tr::tr("warning: -t is ignored, because standard input is not a terminal."));
        withTerminal = false;
    }

    auto *job = new Job<int>(nullptr);
    auto *stream = new ExecStream(*cluster, {*container, arguments.afterDashes, withInput, withTerminal}, job);
    if (withTerminal) {
        stream->resize(Console::terminalSize());
        Console::onResize(stream, [stream] { stream->resize(Console::terminalSize()); });
    }
    QObject::connect(stream, &ExecStream::started, job, [=](bool canCloseInput) {
        if (withTerminal && withInput)
            Console::enterRawMode();
        if (withInput)
            new InputPump(*stream, canCloseInput);
    });
    QObject::connect(stream, &ExecStream::output, job, [job](const QByteArray &bytes) {
        if (!Console::print(bytes))
            job->finish(Error(Error::Kind::File, Tr::tr("Cannot write to standard output.")));
    });
    QObject::connect(stream, &ExecStream::errorOutput, job,
                     [](const QByteArray &bytes) { Console::printError(bytes); });
    QObject::connect(stream, &ExecStream::exited, job, [job](int status) { job->finish(status); });
    QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) { job->finish(error); });
    return run.await(job);
}

} // namespace Podhatch
