#include "core/exec/lingering.h"

#include "core/base/text.h"
#include "core/exec/containerscript.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Lingering::Lingering(ClusterPtr cluster, ContainerRef container)
    : m_cluster(std::move(cluster))
    , m_container(std::move(container))
    , m_mark('\x1f' + randomToken())
{
}

QByteArrayList Lingering::wrap(const QByteArrayList &command) const
{
    return QByteArrayList{"sh", "-c", containerScript(u"linger.sh"_s), "sh", m_mark} + command;
}

QByteArray Lingering::takeErrorOutput(const QByteArray &bytes)
{
    constexpr qsizetype longestNumber = 12;
    QByteArray text = rest() + bytes;
    const qsizetype mark = text.indexOf(m_mark);
    if (const qsizetype end = mark < 0 ? -1 : text.indexOf('.', mark); end >= 0) {
        const QByteArray process = QByteArray::number(text.sliced(mark, end - mark).sliced(m_mark.size()).toUInt());
        const QByteArray before = m_hasBegun ? text.first(mark) : QByteArray();
        if (std::exchange(m_hasBegun, true) && process != "0")
            runToEnd(m_cluster, {m_container, {"sh", "-c", "kill -USR1 $0", process}}, &m_scope);
        return before + takeErrorOutput(text.sliced(end + 1));
    }
    const qsizetype start = text.lastIndexOf(m_mark.front());
    if (start < 0 || !m_mark.startsWith(text.mid(start, m_mark.size()))
        || text.size() - start > m_mark.size() + longestNumber)
        return m_hasBegun ? text : QByteArray();
    m_held = text.sliced(start);
    return m_hasBegun ? text.first(start) : QByteArray();
}

} // namespace Podhatch
