#include "core/lending/lentcertificate.h"

#include "core/base/tr.h"

#include <memory>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace Podhatch {

namespace {

template<typename Write>
QByteArray pemOf(Write write)
{
    const std::unique_ptr<BIO, decltype(&BIO_free)> buffer(BIO_new(BIO_s_mem()), BIO_free);
    BUF_MEM *content = nullptr;
    if (!buffer || write(buffer.get()) != 1 || BIO_get_mem_ptr(buffer.get(), &content) != 1)
        return {};
    return {content->data, qsizetype(content->length)};
}

bool fillIn(X509 *certificate, EVP_PKEY *key)
{
    constexpr long day = 24L * 60 * 60;
    const QByteArray names = QByteArray("DNS:") + LentCertificate::serverName;
    const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> alternative(
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, names.constData()), X509_EXTENSION_free);
    X509_NAME *subject = X509_get_subject_name(certificate);
    const auto *commonName = reinterpret_cast<const unsigned char *>(LentCertificate::serverName);
    return alternative && X509_set_version(certificate, X509_VERSION_3)
        && ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1)
        && X509_gmtime_adj(X509_getm_notBefore(certificate), -day)
        && X509_gmtime_adj(X509_getm_notAfter(certificate), 365 * day)
        && X509_NAME_add_entry_by_NID(subject, NID_commonName, MBSTRING_ASC, commonName, -1, -1, 0)
        && X509_set_issuer_name(certificate, subject) && X509_set_pubkey(certificate, key)
        && X509_add_ext(certificate, alternative.get(), -1) && X509_sign(certificate, key, EVP_sha256()) > 0;
}

} // namespace

Result<LentCertificate> LentCertificate::make()
{
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
    LentCertificate made;
    if (key && certificate && fillIn(certificate.get(), key.get())) {
        made.certificate = pemOf([&](BIO *to) { return PEM_write_bio_X509(to, certificate.get()); });
        made.key = pemOf([&](BIO *to) {
            return PEM_write_bio_PrivateKey_traditional(to, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
        });
    }
    if (made.certificate.isEmpty() || made.key.isEmpty())
        return Error(Error::Kind::Certificate, Tr::tr("OpenSSL could not make a certificate for the lent route."));
    return made;
}

} // namespace Podhatch
