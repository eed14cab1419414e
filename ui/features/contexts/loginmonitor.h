#pragma once

#include "core/auth/pluginhost.h"

#include <QHash>
#include <QWidget>

namespace Podhatch {

// Shows each running login plugin as a banner with what it prints, and lends it a terminal if it asks
// something. A plugin that finishes quickly and in silence is never seen.
class LoginMonitor : public QWidget
{
    Q_OBJECT

public:
    explicit LoginMonitor(PluginHost &host, QWidget *parent = nullptr);

signals:
    // The receiver takes the widget, which deletes itself when the plugin ends.
    void terminalOpened(QWidget *terminal, const QString &title);

private:
    class Run;
    QHash<int, Run *> m_runs;
};

} // namespace Podhatch
