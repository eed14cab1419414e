#pragma once

#include "core/cluster/cluster.h"

namespace Podhatch {

// Why the server may not know who is asking, as far as we can tell from here. Empty if nothing suggests that.
QString credentialsHint(const Link &link);

// Hands `error` on, with that hint as its advice if it is a refusal and the server does take us for anonymous.
// It may have to ask the server. On the I/O thread.
void adviseIfAnonymous(const Link &link, const Error &error, QObject *owner,
                       const std::function<void(const Error &)> &next);

} // namespace Podhatch
