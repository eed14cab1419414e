#pragma once

#include "core/auth/credentialsource.h"
#include "core/transport/transport.h"

namespace Podhatch {

class PluginHost;

// Picks the source as kubectl does: a static credential suppresses a plugin, and an http:// server gets none.
std::shared_ptr<CredentialSource> credentialSourceFor(const Context &context, PluginHost &plugins);

Result<Headers> impersonationHeaders(const Impersonation &as);

} // namespace Podhatch
