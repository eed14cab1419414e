#pragma once

#include "core/config/context.h"

#include <QObject>
#include <QSize>

#include <atomic>
#include <memory>

namespace Podhatch {

class CredentialSource;
class ExecPlugin;

// Shares login plugins between the contexts that configure the same one, and connects a running plugin
// to the user. It lives on the I/O thread; its signals may be used from any.
class PluginHost : public QObject, public std::enable_shared_from_this<PluginHost>
{
    Q_OBJECT

public:
    enum class Console {
        Inherited, // A plugin may use our own terminal, if we have one.
        Taken,     // Our terminal is another program's now.
        Provided,  // A plugin that can use a terminal gets a new one, which the window shows.
    };

    static std::shared_ptr<PluginHost> create(Console console);

    Console console() const { return m_console; }
    void giveUpTerminal() { m_console = Console::Taken; }
    std::shared_ptr<CredentialSource> pluginFor(const Context &context);
    int nextRun() { return ++m_lastRun; }

signals:
    // From the plugin to the user.
    void started(int run, const QString &command, bool hasTerminal, bool needsTerminal);
    void printed(int run, const QByteArray &output);
    void finished(int run);

    // From the user to the plugin.
    void typed(int run, const QByteArray &input);
    void resized(int run, QSize cells);
    void cancelled(int run);

private:
    explicit PluginHost(Console console)
        : m_console(console)
    {
    }

    std::atomic<Console> m_console;
    QList<std::weak_ptr<ExecPlugin>> m_plugins;
    int m_lastRun = 0;
};

} // namespace Podhatch
