#include "core/config/pem.h"

#include "core/base/textfile.h"
#include "core/base/tr.h"

#include <openssl/err.h>
#include <openssl/x509.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct PemBlock
{
    QByteArray label;
    QByteArray der;
    bool encrypted = false;
};

// Takes any line length, indentation and line end, and skips the text around the blocks.
QList<PemBlock> pemBlocks(const QByteArray &text)
{
    QList<PemBlock> blocks;
    for (qsizetype at = text.indexOf("-----BEGIN "); at >= 0;) {
        const qsizetype label = at + 11;
        const qsizetype body = text.indexOf("-----", label) + 5;
        const qsizetype end = body > label ? text.indexOf("-----END ", body) : -1;
        if (end < 0)
            break;
        const QByteArray base64 = text.sliced(body, end - body).replace("\\n", "");
        const QByteArray name = text.sliced(label, body - 5 - label);
        blocks.append(
            {name, QByteArray::fromBase64(base64), name.contains("ENCRYPTED") || base64.contains(",ENCRYPTED")});
        at = text.indexOf("-----BEGIN ", end);
    }
    return blocks;
}

Error invalid(const Material &material, const QString &reason)
{
    const QString file = material.file.isEmpty() ? QString() : u" (%1)"_s.arg(material.file);
    return {Error::Kind::Invalid, material.origin + file + u' ' + reason};
}

// OpenSSL tells the type from the content. Qt would have to be told, and does not know Ed25519.
Result<QSslKey> keyFor(const QSslCertificate &certificate, const QByteArray &der, const Material &origin)
{
    const auto *bytes = reinterpret_cast<const uchar *>(der.constData());
    std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(d2i_AutoPrivateKey(nullptr, &bytes, long(der.size())),
                                                            EVP_PKEY_free);
    const QByteArray certificateDer = certificate.toDer();
    bytes = reinterpret_cast<const uchar *>(certificateDer.constData());
    const std::unique_ptr<X509, decltype(&X509_free)> parsed(d2i_X509(nullptr, &bytes, long(certificateDer.size())),
                                                             X509_free);
    const bool belongs = key && parsed && X509_check_private_key(parsed.get(), key.get()) == 1;
    ERR_clear_error();
    if (!belongs)
        return invalid(origin, key ? Tr::tr("does not belong to the client certificate.") : Tr::tr("is damaged."));
    return QSslKey(key.release());
}

} // namespace

Result<QByteArray> loadText(const Material &material)
{
    if (material.file.isEmpty())
        return TextFile::decode(material.data).utf8();
    const Result<TextFile> file = TextFile::read(material.file);
    if (!file)
        return Error(Error::Kind::Invalid, material.origin + ": "_L1 + file.error().message);
    return file->utf8();
}

Result<QList<QSslCertificate>> loadCertificates(const Material &material)
{
    const Result<QByteArray> text = loadText(material);
    if (!text)
        return text.error();
    QList<QSslCertificate> certificates;
    for (const PemBlock &block : pemBlocks(*text)) {
        if (block.label == "CERTIFICATE")
            certificates += QSslCertificate::fromData(block.der, QSsl::Der).mid(0, 1);
    }
    if (certificates.isEmpty() && material.isSet())
        return invalid(material, Tr::tr("holds no certificate in PEM form."));
    return certificates;
}

Result<ClientCertificate> loadClientCertificate(const Material &certificate, const Material &key)
{
    if (!certificate.isSet())
        return ClientCertificate();
    const Result<QList<QSslCertificate>> chain = loadCertificates(certificate);
    if (!chain)
        return chain.error();
    const Result<QByteArray> text = loadText(key);
    if (!text)
        return text.error();

    for (const PemBlock &block : pemBlocks(*text)) {
        if (!block.label.endsWith("PRIVATE KEY"))
            continue;
        if (block.encrypted)
            return invalid(key, Tr::tr("is encrypted with a passphrase, which a kubeconfig cannot supply."));
        const Result<QSslKey> parsed = keyFor(chain->first(), block.der, key);
        if (!parsed)
            return parsed.error();
        return ClientCertificate{*chain, *parsed};
    }
    return invalid(key, Tr::tr("holds no private key in PEM form."));
}

} // namespace Podhatch
