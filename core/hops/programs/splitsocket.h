#pragma once

#include "core/base/result.h"

#include <QTcpSocket>

namespace Podhatch {

// A connection that another program carries, with a socket for each direction. With one for both, that program could
// not end what it sends by closing its output.
class SplitSocket : public QTcpSocket
{
    Q_OBJECT

public:
    static Result<SplitSocket *> make(QObject *parent);
    ~SplitSocket() override;

    // The other program's ends. Until they are closed here too, this socket cannot learn that the program has left.
    qintptr farInput() const { return m_farInput; }
    qintptr farOutput() const { return m_farOutput; }
    void closeFarEnds();

    qint64 bytesToWrite() const override { return m_out.bytesToWrite(); }
    void disconnectFromHost() override;

signals:
    // The program has turned out to have no connection. It comes before the socket ends, and only if nothing was read.
    void failed(const Podhatch::Error &error);

protected:
    qint64 writeData(const char *data, qint64 size) override;

private:
    using QTcpSocket::QTcpSocket;

    QTcpSocket m_out{this};
    qintptr m_farInput = -1;
    qintptr m_farOutput = -1;
};

} // namespace Podhatch
