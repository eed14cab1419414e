#pragma once

#include "core/config/context.h"

#include <QDialog>

namespace Podhatch {

class Workspace;

// Asks whether shells and copies in a context may use the agent, and stores the answer. It is accepted if they may.
class AgentOffer : public QDialog
{
    Q_OBJECT

public:
    AgentOffer(Workspace &workspace, const ContextId &context, QWidget *parent);
};

} // namespace Podhatch
