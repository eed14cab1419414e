#pragma once

#include "core/base/error.h"

#include <QObject>
#include <QSize>

namespace Podhatch {

// One way to have a terminal in a container, behind a Shell.
class ShellWire : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    // These may come before started().
    virtual void write(const QByteArray &bytes) = 0;
    virtual void resize(QSize cells) = 0;
    virtual void
    setPaused(bool paused) = 0; // No output comes meanwhile. What has come before counts as shown after it.

    virtual bool isInputFull() const = 0;
    virtual bool hasTerminal() const { return true; } // So that a terminal's answers to the program mean something.
    virtual bool mayBeRunning() const = 0;            // A shell that findshell.sh can find.
    virtual QByteArray id() const = 0;                // By which it does.

signals:
    void started(const QString &remark);
    void output(const QByteArray &bytes);
    void inputSent();

    // At most one of these comes, after all output.
    void exited(int status);
    void failed(const Podhatch::Error &error);
};

} // namespace Podhatch
