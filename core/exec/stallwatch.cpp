#include "core/exec/stallwatch.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"
#include "core/exec/execstream.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

namespace {

// A tick is half the route's timeout. Ticks are counted, not seconds, so that a suspended computer blames nobody.
constexpr int ticksAtRest = 4;
constexpr int ticksWhileStirring = 12;

// Any of these in one tick is real work: a checksum that reads, rm on a disk, rm on a network.
constexpr double bytesOfWork = 1 << 20;
constexpr double kernelTimeOfWork = 50;
constexpr double waitsOfWork = 1000;

std::chrono::milliseconds tickOf(const Route &route)
{
    return std::chrono::milliseconds(route.timeout) / 2;
}

} // namespace

StallWatch::StallWatch(ClusterPtr cluster, ContainerRef container, QByteArray helperId, Report report)
    : m_cluster(std::move(cluster))
    , m_container(std::move(container))
    , m_helperId(std::move(helperId))
    , m_report(std::move(report))
{
    m_timer.setInterval(tickOf({}));
    m_timer.callOnTimeout([this] { look(); });
    m_cluster->route(&m_timer)->then([this](const Result<Route> &route) {
        if (route)
            m_timer.setInterval(tickOf(*route));
    });
}

Result<Done> StallWatch::waitUntil(const Worker &worker, bool isRunning, const std::function<bool()> &condition)
{
    m_isWaiting = true;
    if (isRunning)
        noteSignOfLife();
    bool isMet = false;
    const bool isOver = worker.waitUntil([&] { return (isMet = condition()) || isOverdue(); });
    Result<Done> outcome = Done();
    if (!isOver || !isMet)
        outcome = isOver ? error() : Worker::cancelledError();
    m_isWaiting = false;
    stop();
    return outcome;
}

void StallWatch::noteSignOfLife()
{
    if (!m_isWaiting)
        return;
    stop();
    m_timer.start();
}

void StallWatch::stop()
{
    m_timer.stop();
    delete m_looking;
    if (m_work && m_report)
        m_report({});
    m_silentTicks = m_ticksWithoutWork = m_ticksWithoutStirring = 0;
    m_work.reset();
    m_tools.clear();
}

bool StallWatch::isOverdue() const
{
    return m_ticksWithoutStirring >= ticksAtRest || m_ticksWithoutWork >= ticksWhileStirring;
}

ExecRequest StallWatch::request(const char *function, const QByteArray &helperId) const
{
    return {.container = m_container,
            .command = {"sh", "-c", containerScript(u"processes.sh"_s) + function + " \"$1\"", "sh", helperId},
            .isHarmless = true};
}

void StallWatch::look()
{
    ++m_silentTicks;
    ++m_ticksWithoutWork;
    ++m_ticksWithoutStirring;
    if (m_looking || isOverdue())
        return;
    m_looking = runToEnd(m_cluster, request("describe_family", m_helperId), &m_timer)
                    ->then([this](const Result<ExecOutcome> &seen) {
                        m_looking.clear();
                        if (seen)
                            judge(seen->output.left(1000).trimmed());
                    });
}

void StallWatch::judge(const QByteArray &description)
{
    const QByteArrayList parts = description.split('/');
    const QByteArrayList numbers = parts.first().split(' ');
    const double work = numbers.value(0).toDouble() / bytesOfWork + numbers.value(1).toDouble() / kernelTimeOfWork
                      + numbers.value(2).toDouble() / waitsOfWork;
    const double added = work - m_work.value_or(work);
    m_work = work;
    if (added != 0)
        m_ticksWithoutStirring = 0;
    if (added >= 1)
        m_ticksWithoutWork = 0;

    m_tools.clear();
    for (const QByteArray &name : parts.mid(1, 8))
        m_tools.append(printable(QString::fromUtf8(name)));
    m_tools.removeDuplicates();
    if (m_report)
        m_report(silence());
}

QString StallWatch::silence() const
{
    const QString seconds = QString::number(qint64(m_silentTicks) * m_timer.interval() / 1000);
    if (m_tools.isEmpty())
        return Tr::tr("No answer has come from %1 for %2 s.").arg(m_container.text(), seconds);
    return Tr::tr("No answer has come from %1 in %2 for %3 s.").arg(m_tools.join(", "_L1), m_container.text(), seconds);
}

Error StallWatch::error() const
{
    // With no tool to blame, the request has most likely never arrived.
    if (!suspectsATool())
        return {Error::Kind::ConnectionLost, silence()};
    return {Error::Kind::Stalled, Tr::tr("The work has stalled. %1").arg(silence()),
            Tr::tr("A program in the image may hang, or a volume may have stopped answering.")};
}

void StallWatch::endProcesses() const
{
    QObject scope;
    bool hasEnded = false;
    runToEnd(m_cluster, request("end_family", m_helperId), &scope)->then([&hasEnded](const Result<ExecOutcome> &) {
        hasEnded = true;
    });
    Worker::waitAtMost(10s, [&hasEnded] { return hasEnded; });
}

Result<Done> StallWatch::retire(const QByteArray &helperId, const Worker &worker) const
{
    if (helperId.isEmpty()) // Every process has that among its arguments.
        return Done();
    const Result<ExecOutcome> outcome = worker.await(runToEnd(m_cluster, request("end_family", helperId), nullptr));
    if (outcome && outcome->status == 0)
        return Done();
    if (!outcome && (outcome.error().isTransient() || outcome.error().kind == Error::Kind::Cancelled))
        return outcome.error();
    // The container has just taken another exec, so it is probably stopping. The next connection will tell.
    return Error(Error::Kind::ConnectionLost,
                 Tr::tr("The earlier work in %1 could not be ended.").arg(m_container.text()),
                 outcome ? QString() : outcome.error().message);
}

} // namespace Podhatch
