#include "core/shell/shell.h"

#include "core/shell/lastingshell.h"
#include "core/shell/mainprocess.h"
#include "core/shell/plainshell.h"

namespace Podhatch {

Shell::Shell(ClusterPtr cluster, ShellLaunch launch, QSize cells, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_launch(std::move(launch))
    , m_cells(cells)
{
    findPlace();
}

Shell::~Shell()
{
    delete m_wire.release(); // A program that is ending runs no more events.
}

void Shell::findPlace()
{
    if (m_launch.place) {
        m_launch.place->acquire(this)->then([this](const Result<LeasePtr> &lease) {
            if (!lease) {
                emit failed(lease.error());
                return;
            }
            m_lease = *lease;
            m_launch.command = m_lease->command;
            m_remark = m_lease->remark;
            runIn(m_launch.container = m_lease->container, {});
        });
    } else if (m_launch.attaches) {
        fetchPod([this](const Pod &pod) { attach(pod); });
    } else if (m_launch.lasting && m_launch.lasting->earlier) {
        m_launch.container = m_launch.lasting->earlier->container;
        runIn(m_launch.lasting->earlier->hostRef(), {});
    } else if (m_launch.container.container.isEmpty()) {
        resolveContainer(m_cluster, m_launch.container, this)->then([this](const Result<ContainerRef> &chosen) {
            if (chosen)
                runIn(m_launch.container = *chosen, m_launch.folder);
            else
                emit failed(chosen.error());
        });
    } else {
        runIn(m_launch.container, m_launch.folder);
    }
}

void Shell::attach(const Pod &pod)
{
    if (const Result<ContainerRef> chosen = pod.choose(container().container))
        use(new MainProcess(m_cluster, m_launch.container = *chosen, *pod.find(chosen->container), m_cells));
    else
        emit failed(chosen.error());
}

void Shell::runIn(const ContainerRef &host, const QByteArray &folder)
{
    m_host = host;
    m_whyNoAgent.clear();
    const auto runPlainly = [this, folder] {
        use(new PlainShell(m_cluster, m_host, folder, m_launch.command, m_cells));
    };
    if (!m_launch.lasting) {
        runPlainly();
        return;
    }
    auto *lasting = new LastingShell(m_cluster, m_launch, host, folder, m_cells);
    use(lasting);
    m_lasting = lasting;
    connect(lasting, &LastingShell::awayChanged, this, &Shell::awayChanged);
    connect(lasting, &LastingShell::warned, this, &Shell::warned);
    connect(lasting, &LastingShell::unfit, this, [this, runPlainly](const QString &reason) {
        m_whyNoAgent = reason;
        runPlainly();
        emit awayChanged();
    });
}

void Shell::use(ShellWire *wire)
{
    m_lasting = nullptr;
    m_wire.reset(wire);
    if (!m_typedAhead.isEmpty())
        wire->write(m_typedAhead);
    connect(wire, &ShellWire::started, this, [this](const QString &remark) {
        m_hasStarted = true;
        m_typedAhead.clear();
        emit started(remark.isEmpty() ? m_remark : remark);
    });
    connect(wire, &ShellWire::output, this, &Shell::output);
    connect(wire, &ShellWire::inputSent, this, &Shell::inputSent);
    connect(wire, &ShellWire::failed, this, &Shell::wireFailed);
    connect(wire, &ShellWire::exited, this, [this](int status) {
        m_lease.reset();
        emit exited(status);
    });
}

void Shell::wireFailed(const Error &error)
{
    if (error.kind != Error::Kind::MissingTool || m_launch.attaches || m_lease || m_lasting) {
        emit failed(error);
        return;
    }
    fetchPod(
        [this, error](const Pod &pod) {
            const QString debugger = pod.debuggerFor(container().container);
            if (debugger.isEmpty() || !runsInOwnContainer()) {
                emit failed(error);
                return;
            }
            const QByteArray root = pod.sharesProcesses ? QByteArray() : "/proc/1/root";
            m_remark = tr("%1 has no shell, so this runs in its debug container.").arg(container().text());
            if (!root.isEmpty())
                m_remark += tr(" Its own files are under %1.").arg(QLatin1String(root));
            runIn({container().namespaceName, container().pod, debugger},
                  root.isEmpty() || m_launch.folder.isEmpty() ? QByteArray() : root + m_launch.folder);
        },
        error);
}

void Shell::fetchPod(const std::function<void(const Pod &)> &next, const std::optional<Error> &instead)
{
    Pod::fetch(m_cluster, container().namespaceName, container().pod, this)
        ->then([this, next, instead](const Result<Pod> &pod) {
            if (pod)
                next(*pod);
            else
                emit failed(instead.value_or(pod.error()));
        });
}

void Shell::end()
{
    if (m_lasting)
        m_lasting->end();
}

void Shell::type(const QByteArray &keys)
{
    if (!m_lasting || (!m_lasting->isAway() && m_held.isEmpty())) {
        write(keys);
        return;
    }
    m_held.add(keys, m_lasting->ledger().hidesTyping());
    emit awayChanged();
}

void Shell::write(const QByteArray &bytes)
{
    if (!m_hasStarted)
        m_typedAhead += bytes;
    if (m_wire)
        m_wire->write(bytes);
}

// A program that asks the terminal questions and never reads the answers must not fill our memory.
void Shell::answer(const QByteArray &bytes)
{
    if (m_wire && m_wire->hasTerminal() && !m_wire->isInputFull())
        m_wire->write(bytes);
}

bool Shell::isInputFull() const
{
    return !m_wire || m_wire->isInputFull();
}

void Shell::resize(QSize cells)
{
    m_cells = cells;
    if (m_wire)
        m_wire->resize(cells);
}

void Shell::setPaused(bool paused)
{
    if (m_wire)
        m_wire->setPaused(paused);
}

// Only once the user can see what they would meet.
void Shell::sendHeldKeys()
{
    if (m_held.isEmpty() || (m_lasting && m_lasting->isAway()))
        return;
    write(m_held.take());
    emit awayChanged();
}

void Shell::dropHeldKeys()
{
    m_held.take();
    emit awayChanged();
}

bool Shell::runsInOwnContainer() const
{
    return m_host == m_launch.container;
}

std::optional<ShellProbe> Shell::probe() const
{
    if (!m_wire || !m_wire->mayBeRunning())
        return {};
    return ShellProbe{m_cluster, m_host, m_wire->id()};
}

} // namespace Podhatch
