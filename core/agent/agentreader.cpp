#include "core/agent/agentreader.h"

#include "core/base/text.h"
#include "core/base/tr.h"

namespace Podhatch {

namespace {

constexpr qsizetype longestScriptLine = 4200;
constexpr int mostUploads = 32; // One for each place that turns out to be full.

QString whyUnfit(const QByteArrayList &words)
{
    const QString detail = printable(QString::fromUtf8(words.value(2).left(40)));
    if (words.value(1) == "permission")
        return Tr::tr("The container has PODHATCH_AGENT=off.");
    if (words.value(1) == "tool")
        return Tr::tr("The container has no program \"%1\".").arg(detail);
    if (words.value(1) == "processor")
        return Tr::tr("Podhatch has no agent for the node's processor, %1.").arg(detail);
    return Tr::tr("No folder in the container can be written and also allows programs to run.");
}

} // namespace

void AgentReader::add(const QByteArray &output)
{
    m_buffer.remove(0, std::exchange(m_parsed, 0));
    if (m_stage != Stage::Over)
        m_buffer += output;
}

std::optional<AgentReader::Message> AgentReader::next()
{
    if (m_stage == Stage::Over)
        return {};
    std::string_view rest(m_buffer.constData() + m_parsed, size_t(m_buffer.size() - m_parsed));
    if (m_stage == Stage::Agent) {
        const std::optional<Agent::Frame> frame = Agent::Frame::take(rest);
        m_parsed = m_buffer.size() - qsizetype(rest.size());
        return frame ? std::optional<Message>(*frame) : std::nullopt;
    }
    const size_t end = rest.substr(0, longestScriptLine).find('\n');
    if (end == std::string_view::npos)
        return rest.size() < longestScriptLine ? std::nullopt : std::optional(readLine({}));
    const qsizetype start = std::exchange(m_parsed, m_parsed + qsizetype(end) + 1);
    return readLine(m_buffer.sliced(start, qsizetype(end)));
}

QByteArray AgentReader::takeRest()
{
    return std::exchange(m_buffer, {}).sliced(std::exchange(m_parsed, 0));
}

AgentReader::Message AgentReader::readLine(const QByteArray &line)
{
    if (line.startsWith("send ") && ++m_uploads <= mostUploads)
        return Wanted{line.mid(5)};
    m_stage = line.startsWith("in /") ? Stage::Agent : Stage::Over;
    if (m_stage == Stage::Agent)
        return Placed{line.mid(3)};
    if (line == "gone")
        return Gone();
    if (line.startsWith("no "))
        return Unfit{whyUnfit(line.split(' '))};
    return Unfit{Tr::tr("The container's sh gave an answer that makes no sense.")};
}

} // namespace Podhatch
