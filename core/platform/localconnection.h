#pragma once

#include <QSocketNotifier>

namespace Podhatch {

// An accepted connection from a program on this computer, through POSIX calls. QTcpSocket will not do:
// it closes when its peer stops sending, and many clients then still wait for the answer.
class LocalConnection : public QObject
{
    Q_OBJECT

public:
    LocalConnection(qintptr descriptor, QObject *parent);
    // Unless finished() has come, the peer gets a reset, so that it cannot take a part for the whole.
    ~LocalConnection() override;

    void setReading(bool isReading);
    void write(QByteArrayView bytes);
    qsizetype backlog() const { return m_unwritten.size(); }
    void finish(); // After all that was written.

signals:
    void received(const QByteArray &bytes);
    void inputEnded();
    void written();
    void finished(); // Also if the peer has gone.

private:
    void read();
    void flush();
    void conclude();

    int m_descriptor;
    QSocketNotifier m_readable;
    QSocketNotifier m_writable;
    QByteArray m_unwritten;
    bool m_hasInputEnded = false;
    bool m_isFinishing = false;
    bool m_isFinished = false;
};

} // namespace Podhatch
