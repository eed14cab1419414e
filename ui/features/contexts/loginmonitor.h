#pragma once

#include "ui/commands/desk.h"

#include <QHash>
#include <QWidget>

namespace Podhatch {

// Shows each running login plugin as a banner with what it prints, and lends it a terminal if it asks
// something. A plugin that finishes quickly and in silence is never seen.
class LoginMonitor : public QWidget
{
    Q_OBJECT

public:
    explicit LoginMonitor(Desk &desk, QWidget *parent = nullptr);

private:
    class Run;
    QHash<int, Run *> m_runs;
};

} // namespace Podhatch
