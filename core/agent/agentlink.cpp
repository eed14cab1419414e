#include "core/agent/agentlink.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/exec/containerscript.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr std::chrono::seconds longestPlacing(30);
constexpr std::chrono::seconds progressLasts(2);

} // namespace

ExecRequest AgentLink::request(const ContainerRef &container, const QList<AgentProgram> &programs,
                               const QByteArrayList &arguments)
{
    QByteArrayList builds;
    for (const AgentProgram &program : programs)
        builds.append(program.processor + ':' + QByteArray::number(program.bytes.size()) + ':' + program.sha256);
    const QByteArrayList script{"sh", "-c", containerScript(u"agent.sh"_s), auditMark, builds.join(' ')};
    return {.container = container, .command = script + arguments, .withInput = true, .endsInput = false};
}

Result<QByteArray> AgentLink::programFor(const QByteArray &processor, const QList<AgentProgram> &programs)
{
    const auto program = std::ranges::find(programs, processor, &AgentProgram::processor);
    if (program == programs.end())
        return Error(Error::Kind::MissingTool, tr("The container asked for an agent that Podhatch does not have."));
    qCInfo(Log::exec).noquote() << "Sending the agent for" << processor << "with the SHA-256" << program->sha256;
    return program->bytes;
}

AgentLink::AgentLink(const ClusterPtr &cluster, const ContainerRef &container, const QList<AgentProgram> &programs,
                     const QByteArrayList &arguments, QObject *parent)
    : QObject(parent)
    , m_programs(programs)
    , m_stream(cluster, request(container, programs, arguments))
    , m_silence([this] {
        if (finish())
            emit failed({Error::Kind::Stalled,
                         tr("The container did not start the agent within %1 s.").arg(longestPlacing.count())});
    })
{
    connect(&m_stream, &ExecStream::started, this, [this] {
        m_progress.setRemainingTime(progressLasts);
        m_silence.start(longestPlacing);
    });
    connect(&m_stream, &ExecStream::output, this, &AgentLink::read);
    connect(&m_stream, &ExecStream::exited, this, [this] {
        if (finish())
            emit ended();
    });
    connect(&m_stream, &ExecStream::failed, this, [this](const Error &error) {
        if (finish())
            emit failed(error);
    });
}

bool AgentLink::finish()
{
    m_silence.stop();
    return !std::exchange(m_isOver, true);
}

void AgentLink::read(const QByteArray &output)
{
    m_reader.add(output);
    while (const std::optional<AgentReader::Message> message = m_isOver ? std::nullopt : m_reader.next()) {
        if (const auto *frame = std::get_if<Agent::Frame>(&*message)) {
            emit received(*frame);
        } else if (const auto *wanted = std::get_if<AgentReader::Wanted>(&*message)) {
            upload(wanted->processor);
        } else if (const auto *placed = std::get_if<AgentReader::Placed>(&*message)) {
            m_silence.stop();
            emit ready(placed->folder);
        } else if (const auto *refusal = std::get_if<AgentReader::Unfit>(&*message); refusal && finish()) {
            emit unfit(refusal->reason);
        } else if (finish()) {
            emit foundNothing();
        }
    }
    emit drained();
}

void AgentLink::upload(const QByteArray &processor)
{
    const Result<QByteArray> program = programFor(processor, m_programs);
    if (!program) {
        finish();
        emit unfit(program.error().message);
        return;
    }
    m_progress.setRemainingTime(progressLasts);
    m_stream.write(*program);
}

} // namespace Podhatch
