#include "core/transport/patientlistener.h"

#include <QNetworkProxy>

namespace Podhatch {

PatientListener::PatientListener(std::function<void(qintptr)> accept, std::function<bool()> hasRoom, QObject *parent)
    : QTcpServer(parent)
    , m_accept(std::move(accept))
    , m_hasRoom(std::move(hasRoom))
{
    setProxy(QNetworkProxy::NoProxy);
    setListenBacklogSize(4096);
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(100));
    m_pause.callOnTimeout(this, &PatientListener::lookForRoom);
    connect(this, &QTcpServer::acceptError, &m_pause, qOverload<>(&QTimer::start));
}

// The limit on pending connections is the one thing that Qt looks at between two callers.
void PatientListener::lookForRoom()
{
    const bool hasRoom = m_hasRoom();
    setMaxPendingConnections(hasRoom ? 1 : 0);
    if (!hasRoom)
        m_pause.start();
    else if (isListening())
        resumeAccepting();
}

void PatientListener::incomingConnection(qintptr descriptor)
{
    m_accept(descriptor);
    lookForRoom();
}

} // namespace Podhatch
