#include "tests/gui/workload.h"

#include "core/logs/logdocument.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

CountingPod::CountingPod()
    : OwnPod(u"busybox"_s,
             u"command: [sh, -c, 'nc -ll -p 7 -e cat & i=0; while sleep 0.2; do echo $((i += 1)); done']"_s)
{
}

qint64 countedTo(const LogDocument &document)
{
    for (qint64 number = 0; number < document.buffer().end(); ++number) {
        if (document.buffer().at(number).text.toLongLong() != number + 1)
            return -1;
    }
    return document.buffer().end();
}

QByteArray echoOf(const QByteArray &bytes, quint16 port, int milliseconds)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port);
    socket.write(bytes);
    (void)QTest::qWaitFor(
        [&] { return socket.bytesAvailable() >= bytes.size() || socket.state() == QAbstractSocket::UnconnectedState; },
        milliseconds);
    return socket.isOpen() ? socket.readAll() : QByteArray();
}

} // namespace Podhatch
