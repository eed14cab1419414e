#include "core/platform/localconnection.h"

#include <QTimer>

#include <cerrno>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace Podhatch {

LocalConnection::LocalConnection(qintptr descriptor, QObject *parent)
    : QObject(parent)
    , m_descriptor(int(descriptor))
    , m_readable(descriptor, QSocketNotifier::Read)
    , m_writable(descriptor, QSocketNotifier::Write)
{
    const int on = 1;
    setsockopt(m_descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    fcntl(m_descriptor, F_SETFL, fcntl(m_descriptor, F_GETFL) | O_NONBLOCK);
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    connect(&m_readable, &QSocketNotifier::activated, this, &LocalConnection::read);
    connect(&m_writable, &QSocketNotifier::activated, this, &LocalConnection::flush);
}

LocalConnection::~LocalConnection()
{
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    if (const linger abortive{1, 0}; !m_isFinished)
        setsockopt(m_descriptor, SOL_SOCKET, SO_LINGER, &abortive, sizeof abortive);
    close(m_descriptor);
}

void LocalConnection::setReading(bool isReading)
{
    m_readable.setEnabled((isReading || m_isFinishing) && !m_hasInputEnded);
}

void LocalConnection::read()
{
    QByteArray bytes(qsizetype(64) << 10, Qt::Uninitialized);
    const ssize_t size = recv(m_descriptor, bytes.data(), size_t(bytes.size()), 0);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size > 0) {
        if (!m_isFinishing)
            emit received(bytes.first(size));
        return;
    }
    m_hasInputEnded = true;
    m_readable.setEnabled(false);
    if (size < 0 || (m_isFinishing && m_unwritten.isEmpty()))
        conclude();
    else if (!m_isFinishing)
        emit inputEnded();
}

void LocalConnection::write(QByteArrayView bytes)
{
    m_unwritten.append(bytes);
    if (!m_writable.isEnabled())
        flush();
}

void LocalConnection::finish()
{
    if (std::exchange(m_isFinishing, true))
        return;
    setReading(true);
    flush();
}

void LocalConnection::flush()
{
    const ssize_t size = send(m_descriptor, m_unwritten.constData(), size_t(m_unwritten.size()), MSG_NOSIGNAL);
    if (size < 0 && errno != EAGAIN && errno != EINTR) {
        conclude();
        return;
    }
    m_unwritten.remove(0, std::max<ssize_t>(size, 0));
    m_writable.setEnabled(!m_unwritten.isEmpty());
    emit written();
    if (!m_isFinishing || !m_unwritten.isEmpty())
        return;
    // Closing with input unread would reset the connection, and could discard the end of the answer.
    shutdown(m_descriptor, SHUT_WR);
    QTimer::singleShot(m_hasInputEnded ? 0 : 30'000, this, &LocalConnection::conclude);
}

void LocalConnection::conclude()
{
    m_readable.setEnabled(false);
    m_writable.setEnabled(false);
    if (!std::exchange(m_isFinished, true))
        emit finished();
}

} // namespace Podhatch
