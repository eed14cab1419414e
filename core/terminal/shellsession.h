#pragma once

#include "core/stream/execstream.h"

namespace Podhatch {

class Screen;

// Connects a Screen to the best shell that a container has. Destroying it hangs the shell up.
class ShellSession : public QObject
{
    Q_OBJECT

public:
    ShellSession(ClusterPtr cluster, ContainerRef container, const QByteArray &folder, Screen &screen,
                 QObject *parent = nullptr);
    ~ShellSession() override;

    void resize(QSize cells) { m_stream.resize(cells); }

signals:
    void started();
    void exited(int status);
    void failed(const Podhatch::Error &error);

private:
    void show(const QByteArray &output);
    void feedScreen();

    ClusterPtr m_cluster;
    ContainerRef m_container;
    Screen &m_screen;
    ExecStream m_stream;
    std::optional<QByteArray> m_firstLine = QByteArray(); // Until it is complete.
    QByteArray m_unshown;
    qint64 m_processId = 0;
    bool m_feeding = false;
};

} // namespace Podhatch
