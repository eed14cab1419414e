#pragma once

#include "core/base/result.h"
#include "core/config/context.h"
#include "core/platform/deferredexit.h"

#include <optional>

namespace Podhatch {

struct OidcTokens
{
    QString idToken;
    QString refreshToken;

    bool operator==(const OidcTokens &) const = default;
};

// The OIDC tokens of one kubeconfig user. Every call blocks on the disk.
class OidcTokenFile
{
public:
    explicit OidcTokenFile(const OidcConfig &config)
        : m_path(config.file)
        , m_user(config.userName)
    {
    }
    ~OidcTokenFile();
    Q_DISABLE_COPY_MOVE(OidcTokenFile)

    Result<OidcTokens> read() const;

    // Takes kubectl's FILE.lock until this object goes, and proves that write() can work. A refresh
    // token is often good only once, so this comes before spending it.
    Result<Done> lock();
    // Changes the two values alone: comments, order and encoding stay.
    Result<Done> write(const OidcTokens &tokens) const;

private:
    Result<QByteArray> edited(const OidcTokens &tokens) const;

    QString m_path;
    QString m_user;
    std::optional<DeferredExit> m_locked;
};

} // namespace Podhatch
