#pragma once

#include "core/base/result.h"
#include "core/config/context.h"

#include <QSslCertificate>
#include <QSslKey>

namespace Podhatch {

struct ClientCertificate
{
    QList<QSslCertificate> chain; // The user's own comes first.
    QSslKey key;

    bool isNull() const { return chain.isEmpty(); }
    bool operator==(const ClientCertificate &other) const { return chain == other.chain; } // It determines the key.
};

// The one loader for certificates and keys from any source. These block on the disk if given a file.
// Material that is not set gives an empty value.
Result<QByteArray> loadText(const Material &material);
Result<QList<QSslCertificate>> loadCertificates(const Material &material);
Result<ClientCertificate> loadClientCertificate(const Material &certificate, const Material &key);

} // namespace Podhatch
