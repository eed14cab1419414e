#pragma once

#include "ui/commands/desk.h"

#include <QHash>
#include <QPointer>
#include <QWidget>

namespace Podhatch {

// Shows each running login plugin as a banner with what it prints, and lends it a terminal if it asks
// something. A plugin that finishes quickly and in silence is never seen. It also shows a bastion's questions.
class LoginMonitor : public QWidget
{
    Q_OBJECT

public:
    explicit LoginMonitor(Desk &desk, QWidget *parent = nullptr);

private:
    class Run;
    QHash<int, Run *> m_runs;
    QHash<int, QPointer<QWidget>> m_prompts;
};

} // namespace Podhatch
