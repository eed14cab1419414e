#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/proxylogin.h"
#include "core/threads/threads.h"

#include <gssapi/gssapi.h>
#include <gssapi/gssapi_krb5.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString gssText(OM_uint32 code, int kind)
{
    OM_uint32 ignored = 0;
    OM_uint32 position = 0;
    gss_buffer_desc text{};
    gss_display_status(&ignored, code, kind, GSS_C_NO_OID, &position, &text);
    QString said =
        printable(QString::fromUtf8(static_cast<const char *>(text.value), qsizetype(text.length)).remove(QChar::Null));
    gss_release_buffer(&ignored, &text);
    return said;
}

// Blocks: it may ask the KDC for a ticket.
Result<QByteArray> firstToken(const QString &host, gss_OID mechanism)
{
    QByteArray service = "HTTP@" + host.toUtf8();
    gss_buffer_desc serviceName{size_t(service.size()), service.data()};
    gss_name_t name = GSS_C_NO_NAME;
    gss_ctx_id_t context = GSS_C_NO_CONTEXT;
    gss_buffer_desc token{};
    OM_uint32 minor = 0;
    OM_uint32 major = gss_import_name(&minor, &serviceName, GSS_C_NT_HOSTBASED_SERVICE, &name);
    if (!GSS_ERROR(major))
        major = gss_init_sec_context(&minor, GSS_C_NO_CREDENTIAL, &context, name, mechanism, 0, 0,
                                     GSS_C_NO_CHANNEL_BINDINGS, GSS_C_NO_BUFFER, nullptr, &token, nullptr, nullptr);
    Result<QByteArray> result = QByteArray(static_cast<const char *>(token.value), qsizetype(token.length));
    if (GSS_ERROR(major))
        result = Error(Error::Kind::ProxyRefused,
                       minor != 0 ? gssText(minor, GSS_C_MECH_CODE) : gssText(major, GSS_C_GSS_CODE));
    gss_release_buffer(&minor, &token);
    gss_delete_sec_context(&minor, &context, GSS_C_NO_BUFFER);
    gss_release_name(&minor, &name);
    return result;
}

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
            // Kerberos is asked alone first, as SPNEGO hides its reason and might pick another mechanism.
            QByteArray id = QByteArray::fromHex("2b0601050502");
            gss_OID_desc spnego{OM_uint32(id.size()), id.data()};
            Result<QByteArray> token = firstToken(host, gss_mech_krb5);
            if (token)
                token = firstToken(host, &spnego);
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
