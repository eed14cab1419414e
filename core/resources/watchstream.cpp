#include "core/base/tr.h"
#include "core/resources/resourcequery.h"

#include <QRandomGenerator>

namespace Podhatch {

namespace {

class WatchCall : public ApiCall
{
public:
    WatchCall(const ClusterPtr &cluster, WatchStream stream, QObject *owner)
        : ApiCall(cluster, requestFor(stream), owner)
        , m_stream(std::move(stream))
    {
        streamTo([this](const QByteArray &piece) { read(piece); });
    }

private:
    static constexpr qsizetype largestEvent = qsizetype(32) << 20;

    // The server ends the watch in that time, so longer silence means that the connection is dead.
    static HttpRequest requestFor(const WatchStream &stream)
    {
        const int seconds = QRandomGenerator::global()->bounded(35, 50);
        HttpRequest request = stream.request({{"watch", "true"},
                                              {"resourceVersion", stream.version},
                                              {"allowWatchBookmarks", "true"},
                                              {"timeoutSeconds", QByteArray::number(seconds)}});
        request.patience = std::chrono::seconds(seconds + 10);
        return request;
    }

    void read(const QByteArray &piece)
    {
        if (!std::exchange(m_isAccepted, true))
            m_stream.onAccepted();
        qsizetype start = 0;
        for (qsizetype end = 0; !isFinished() && (end = piece.indexOf('\n', start)) >= 0; start = end + 1) {
            const QByteArray line = std::exchange(m_partialLine, {}) + piece.sliced(start, end - start);
            if (line.trimmed().isEmpty())
                continue;
            if (const Result<Done> taken = m_stream.onEvent(line); !taken)
                finish(taken.error());
        }
        m_partialLine += piece.sliced(start);
        if (m_partialLine.size() > largestEvent)
            finish(Error(Error::Kind::Rejected,
                         Tr::tr("A watch event is larger than the limit of %1 MiB.").arg(largestEvent >> 20)));
    }

    WatchStream m_stream;
    QByteArray m_partialLine;
    bool m_isAccepted = false;
};

} // namespace

Job<QByteArray> *openWatch(const ClusterPtr &cluster, WatchStream stream, QObject *owner)
{
    return new WatchCall(cluster, std::move(stream), owner);
}

} // namespace Podhatch
