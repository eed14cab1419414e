#pragma once

#include "core/config/context.h"

#include <QWidget>

namespace Podhatch {

class Workspace;

// A context's leave for the agent, and how long its detached shells are kept. A change is stored at once.
class AgentField : public QWidget
{
    Q_OBJECT

public:
    AgentField(Workspace &workspace, const ContextId &context, QWidget *parent = nullptr);
};

} // namespace Podhatch
