#pragma once

#include <QTcpServer>
#include <QTimer>

#include <functional>

namespace Podhatch {

// A listener that leaves callers in the system's queue while there is no room, or no descriptor, for them.
// A plain QTcpServer takes all that have come even when paused, and stops for good when it cannot take one.
class PatientListener : public QTcpServer
{
public:
    PatientListener(std::function<void(qintptr descriptor)> accept, std::function<bool()> hasRoom,
                    QObject *parent = nullptr);

    void lookForRoom(); // At once, where it would otherwise do so soon.

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    std::function<void(qintptr)> m_accept;
    std::function<bool()> m_hasRoom;
    QTimer m_pause{this};
};

} // namespace Podhatch
