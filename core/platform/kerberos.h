#pragma once

#include "core/base/result.h"

namespace Podhatch::Kerberos {

// The first SPNEGO token (RFC 4559) for the web service on `host`, from the ticket that the user has from logging in.
// It is a secret. An error holds only the system's own words. Blocks: it may ask the KDC for a ticket.
Result<QByteArray> negotiateToken(const QString &host);

} // namespace Podhatch::Kerberos
