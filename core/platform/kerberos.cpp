#include "core/platform/kerberos.h"

#include "core/base/text.h"

#include <gssapi/gssapi.h>
#include <gssapi/gssapi_krb5.h>

namespace Podhatch::Kerberos {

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

} // namespace

Result<QByteArray> negotiateToken(const QString &host)
{
    // Kerberos is asked alone first, as SPNEGO hides its reason and might pick another mechanism.
    if (const Result<QByteArray> plain = firstToken(host, gss_mech_krb5); !plain)
        return plain.error();
    QByteArray id = QByteArray::fromHex("2b0601050502");
    gss_OID_desc spnego{OM_uint32(id.size()), id.data()};
    return firstToken(host, &spnego);
}

} // namespace Podhatch::Kerberos
