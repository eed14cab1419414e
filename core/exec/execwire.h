#pragma once

#include "core/kinds/pod.h"

#include <QSize>

namespace Podhatch {

struct ExecRequest
{
    ContainerRef container;
    QByteArrayList command;
    bool withInput = false;
    bool withTerminal = false; // Error output then arrives as ordinary output.
    bool endsInput = true;     // Whether closeInput() has to work.
    bool attaches = false;     // To the main process, in place of running a command.
    bool isHarmless = false;   // One of our own that changes nothing, so a read-only context allows it.
    bool needsSpdy = false;    // Fails with Upgrade or Forbidden, and nothing run, where only a WebSocket would do.
    // CRI-O tells of a missing program by output and an exit status. This hands those on, in place of MissingTool.
    bool isVerbatim = false;
    // It carries files, so SPDY comes first: the server need not translate that, and nobody masks its bytes.
    bool isBulk = false;
};

// One protocol's way of carrying an exec. It runs on the I/O thread, behind an ExecStream.
class ExecWire : public QObject
{
    Q_OBJECT

public:
    virtual void start() = 0;
    // These may come before started().
    virtual void write(const QByteArray &bytes) = 0;
    virtual void closeInput() = 0;
    virtual void resize(QSize cells) = 0;
    virtual void setPaused(bool paused) = 0;

signals:
    void started(bool canCloseInput);
    void output(const QByteArray &bytes, bool isError);
    void inputSent(qint64 size);
    void exited(int status);
    void failed(const Podhatch::Error &error);
};

} // namespace Podhatch
