#pragma once

#include "app/cli/invocation/invocation.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

// What get is asked for: KIND[,KIND…] [NAME…], or KIND/NAME…. A category such as "all" stands for its kinds.
struct GetOperands
{
    static Result<GetOperands> from(const Arguments &arguments);

    Result<QList<ResourceQuery>> queries(Invocation &run) const; // It must be connected.
    bool isOneObject() const { return wanted.size() == 1 && !wanted.first().name.isEmpty(); }

    struct Wanted
    {
        QString kind;
        QString name; // Empty for a list.
    };
    QList<Wanted> wanted;
};

} // namespace Podhatch
