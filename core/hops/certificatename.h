#pragma once

#include <QSslCertificate>

namespace Podhatch {

// Whether the certificate is for this host name or address, by kubectl's rules: only the alternative names
// count, an address must be listed as one, and a wildcard stands for exactly the first label.
//
// Qt's own check also takes the common name and wildcards inside a label, and no setting changes that. So its
// verdict is set aside, and every handshake ends with this one.
bool isIssuedFor(const QSslCertificate &certificate, const QString &name);

} // namespace Podhatch
