#pragma once

#include "core/config/context.h"

namespace Podhatch {

class Workspace;

// What has worked last for a helper pod, and so is offered for the next.
struct HelperChoices
{
    static HelperChoices of(Workspace &workspace, const ContextId &context);
    void store(Workspace &workspace, const ContextId &context) const; // An empty field changes nothing.

    QString image;
    QString nodeNamespace; // At first, the context's own.
};

} // namespace Podhatch
