#include "core/hops/programs/splitsocket.h"

#include "core/platform/sockets.h"

namespace Podhatch {

Result<SplitSocket *> SplitSocket::make(QObject *parent)
{
    std::unique_ptr<SplitSocket> socket(new SplitSocket(parent));
    for (const auto &[near, far] : {std::pair<QTcpSocket *, qintptr *>(socket.get(), &socket->m_farOutput),
                                    std::pair(&socket->m_out, &socket->m_farInput)}) {
        const Result<Sockets::Pair> pair = Sockets::privatePair();
        if (!pair)
            return pair.error();
        near->setSocketDescriptor(pair->first);
        *far = pair->second;
    }
    socket->setReadBufferSize(qint64(256) << 10);
    connect(&socket->m_out, &QTcpSocket::bytesWritten, socket.get(), &QTcpSocket::bytesWritten);
    return socket.release();
}

SplitSocket::~SplitSocket()
{
    closeFarEnds();
}

void SplitSocket::closeFarEnds()
{
    for (qintptr *end : {&m_farInput, &m_farOutput}) {
        if (*end >= 0)
            Sockets::close(std::exchange(*end, -1));
    }
}

void SplitSocket::disconnectFromHost()
{
    m_out.disconnectFromHost();
    QTcpSocket::disconnectFromHost();
}

// A program that has stopped reading may still have something to say, so only the end of its output ends the
// connection.
qint64 SplitSocket::writeData(const char *data, qint64 size)
{
    return m_out.state() == ConnectedState ? m_out.write(data, size) : size;
}

} // namespace Podhatch
