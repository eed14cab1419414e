#include "core/exec/execstream.h"

#include "core/base/log.h"
#include "core/exec/channelwire.h"

namespace Podhatch {

namespace {

constexpr qint64 outputWindow = qint64(512) << 10;
constexpr qint64 inputWindow = qint64(1) << 20;

} // namespace

ExecStream::ExecStream(const ClusterPtr &cluster, const ExecRequest &request, QObject *parent)
    : QObject(parent)
    , m_guarded(request.isHarmless ? nullptr : cluster)
    , m_wire(new ChannelWire(cluster, request))
{
    ExecWire *wire = m_wire.get();
    wire->moveToThread(ioThread());

    // Counted on the wire's thread, so that a consumer too busy to run its events holds the sender back too.
    connect(wire, &ExecWire::output, wire, [wire, undelivered = m_undelivered](const QByteArray &bytes) {
        if ((*undelivered += bytes.size()) >= outputWindow)
            wire->setPaused(true);
    });
    connect(wire, &ExecWire::output, this, [this](const QByteArray &bytes, bool isError) {
        m_queue.enqueue({bytes, isError});
        deliver();
    });
    connect(wire, &ExecWire::started, this, &ExecStream::started);
    connect(wire, &ExecWire::inputSent, this, [this](qint64 size) {
        m_unsentInput -= size;
        emit inputSent();
    });
    const auto end = [this, where = request.container.text()](const Result<int> &outcome) {
        if (outcome)
            qCInfo(Log::exec).noquote() << "The program in" << where << "ended with status" << *outcome;
        else
            qCInfo(Log::exec).noquote() << "The program in" << where << "failed:" << Log::brief(outcome.error());
        if (!std::exchange(m_hasEnded, true))
            m_outcome = outcome;
        deliver();
    };
    connect(wire, &ExecWire::exited, this, [end](int status) { end(status); });
    connect(wire, &ExecWire::failed, this, [end](const Error &error) { end(error); });
    if (isAllowed())
        onWire([](ExecWire &each) { each.start(); });
}

// Also asked for each input, since a context can be marked read-only under an open shell.
bool ExecStream::isAllowed()
{
    const Result<Done> allowed = m_guarded ? m_guarded->allowChange() : Done();
    if (!allowed)
        onWire([allowed](ExecWire &wire) { emit wire.failed(allowed.error()); });
    return bool(allowed);
}

template<typename Call>
void ExecStream::onWire(Call call)
{
    QMetaObject::invokeMethod(
        m_wire.get(), [wire = m_wire.get(), call] { call(*wire); }, Qt::QueuedConnection);
}

void ExecStream::write(const QByteArray &bytes)
{
    if (!isAllowed())
        return;
    m_unsentInput += bytes.size();
    onWire([bytes](ExecWire &wire) { wire.write(bytes); });
}

void ExecStream::closeInput()
{
    onWire([](ExecWire &wire) { wire.closeInput(); });
}

void ExecStream::resize(QSize cells)
{
    onWire([cells](ExecWire &wire) { wire.resize(cells); });
}

bool ExecStream::isInputFull() const
{
    return m_unsentInput >= inputWindow;
}

void ExecStream::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) && !paused)
        QMetaObject::invokeMethod(this, &ExecStream::deliver, Qt::QueuedConnection);
}

void ExecStream::deliver()
{
    const QPointer<ExecStream> alive = this;
    while (alive && !m_paused && !m_queue.isEmpty()) {
        const auto [bytes, isError] = m_queue.dequeue();
        const qint64 before = m_undelivered->fetch_sub(bytes.size());
        if (before >= outputWindow / 2 && before - bytes.size() < outputWindow / 2)
            onWire([undelivered = m_undelivered](ExecWire &wire) { wire.setPaused(*undelivered >= outputWindow); });
        if (isError)
            emit errorOutput(bytes);
        else
            emit output(bytes);
    }
    if (!alive || m_paused || !m_outcome)
        return;
    const Result<int> outcome = *std::exchange(m_outcome, {});
    if (outcome)
        emit exited(*outcome);
    else
        emit failed(outcome.error());
}

Job<ExecOutcome> *runToEnd(const ClusterPtr &cluster, const ExecRequest &request, QObject *owner)
{
    auto *job = new Job<ExecOutcome>(owner);
    auto *stream = new ExecStream(cluster, request, job);
    const auto output = std::make_shared<QByteArray>();
    QObject::connect(stream, &ExecStream::output, job,
                     [output](const QByteArray &bytes) { output->append(bytes.left((64 << 10) - output->size())); });
    QObject::connect(stream, &ExecStream::exited, job, [job, output](int status) {
        job->finish(ExecOutcome{status, *output});
    });
    QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) { job->finish(error); });
    return job;
}

} // namespace Podhatch
