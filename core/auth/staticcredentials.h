#pragma once

#include "core/auth/credentialsource.h"

namespace Podhatch {

// A token, a token file, a user name and password, and a client certificate, as the kubeconfig has them.
class StaticCredentials : public CredentialSource
{
public:
    explicit StaticCredentials(UserConfig user)
        : m_user(std::move(user))
    {
    }

protected:
    bool logsIn() const override { return false; }
    Job<Credentials> *fetch(const RoutePolicy &policy, const std::optional<Credentials> &rejected) override;

private:
    UserConfig m_user;
    QByteArray m_lastAuthorization; // Stands in while the token file is being replaced.
};

} // namespace Podhatch
