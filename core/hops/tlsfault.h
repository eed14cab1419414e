#pragma once

#include <QString>

namespace Podhatch {

// Why a TLS session failed. Qt has one error code for all of these, and passes on OpenSSL's reason only as text.
struct TlsFault
{
    enum class Cause {
        NotTls,            // The peer speaks something else on that port.
        ClientCertificate, // The peer wants one, or refused ours.
        Cut,               // The connection ended.
        Other,
    };

    static TlsFault read(const QString &errorString);

    Cause cause = Cause::Other;
    bool isFromOpenSsl = false;
};

} // namespace Podhatch
