#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/proxylogin.h"
#include "core/platform/kerberos.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Kerberos inside SPNEGO (RFC 4559), with the ticket that the user has from logging in.
class NegotiateLogin : public ProxyLogin
{
public:
    explicit NegotiateLogin(QString host)
        : m_host(std::move(host))
    {
    }

    QString scheme() const override { return u"Negotiate"_s; }
    bool usesPassword() const override { return false; }

    Job<QByteArray> *begin(QObject *owner) override
    {
        return runOnWorker<QByteArray>(owner, [host = m_host](Worker &) -> Result<QByteArray> {
            const Result<QByteArray> token = Kerberos::negotiateToken(host);
            if (token)
                return QByteArray("Negotiate " + token->toBase64());
            return Error(
                Error::Kind::ProxyRefused,
                sentence(Tr::tr("There is no Kerberos ticket for HTTP/%1: %2").arg(host, token.error().message)),
                Tr::tr("Log in with kinit, and give the proxy by its full name, not by its address."));
        });
    }

private:
    QString m_host;
};

} // namespace

std::shared_ptr<ProxyLogin> negotiateLogin(const ProxyServer &proxy)
{
    return std::make_shared<NegotiateLogin>(proxy.address.host);
}

} // namespace Podhatch
