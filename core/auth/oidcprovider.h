#pragma once

#include "core/auth/credentialsource.h"

namespace Podhatch {

// The oidc auth-provider: sends the kubeconfig's id-token, and when that runs out, gets a new one from
// the issuer and writes it back.
class OidcProvider : public CredentialSource
{
public:
    explicit OidcProvider(UserConfig user)
        : m_user(std::move(user))
    {
    }

protected:
    Job<Credentials> *fetch(const RoutePolicy &policy, const std::optional<Credentials> &rejected) override;

private:
    UserConfig m_user;
};

} // namespace Podhatch
