#pragma once

#include "core/base/error.h"
#include "core/base/silencetimer.h"

#include <QSslError>
#include <QTimer>

#include <chrono>

namespace Podhatch {

class Relay;
class Transport;

// Gives one exchange its deadlines, and the true cause when it fails: Qt's own errors would blame the
// relay, which the user has never heard of.
class ConnectionWatch : public QObject
{
    Q_OBJECT

public:
    ConnectionWatch(const Transport &transport, const Relay &relay, const QByteArray &tag,
                    std::chrono::seconds patience, QObject *parent);

    void heard(); // The server is alive: it may now be silent for as long as our patience lasts.
    void suspend() { m_timer.stop(); }
    // Returns whether the handshake may go on.
    bool checkCertificate(const QList<QSslError> &errors, const QList<QSslCertificate> &chain);
    // Once encrypted, returns whether the request may leave. Qt sends it unless connectionUnusable() closes the tunnel.
    bool checkName(const QSslCertificate &certificate);
    Error explain(const QString &reason, bool duringHandshake) const;

signals:
    void failed(const Podhatch::Error &error);
    // Just before failed(), if the connection is of no use to other exchanges either.
    void connectionUnusable(const Podhatch::Error &error);

private:
    enum class Stage { Dialing, Handshake, Talking };

    void timedOut();
    QString where() const;

    const Transport &m_transport;
    Stage m_stage = Stage::Dialing;
    std::chrono::seconds m_patience;
    SilenceTimer m_timer{[this] { timedOut(); }};
};

} // namespace Podhatch
