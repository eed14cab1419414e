#include "app/cli/output/logprinter.h"

#include "app/cli/output/console.h"
#include "core/base/timestamp.h"

namespace Podhatch {

void LogPrinter::add(const LogFeed &feed, const LogFeed::Line &line)
{
    while (m_sources.size() <= line.source)
        m_sources.append({labelOf(feed.sources().at(m_sources.size()).container)});
    Source &source = m_sources[line.source];
    if (line.isRemark) {
        flush();
        Console::note(QString::fromUtf8(source.label + line.text.toByteArray()));
        return;
    }
    if (isFull(source))
        return;

    if (!source.isMidLine)
        m_text += source.label;
    const qsizetype start = m_text.size();
    if (!source.isMidLine && m_style.hasTimes)
        m_text += formatTimestamp(line.time) + ' ';
    m_text.append(line.text);
    source.size += m_text.size() - start;
    if (isFull(source))
        m_text.chop(source.size - m_style.limit);
    if (m_style.endsEveryLine && !m_text.endsWith('\n'))
        m_text += '\n';
    source.isMidLine = !m_text.endsWith('\n');
}

void LogPrinter::flush()
{
    Console::print(std::exchange(m_text, {}));
}

QByteArray LogPrinter::labelOf(const ContainerRef &container) const
{
    if (m_style.label == Label::None)
        return {};
    return (m_style.label == Label::Kubectl ? "[pod/" : "[") + container.text().toUtf8() + "] ";
}

} // namespace Podhatch
