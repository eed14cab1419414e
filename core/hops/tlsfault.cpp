#include "core/hops/tlsfault.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

TlsFault TlsFault::read(const QString &errorString)
{
    static const QRegularExpression cut(uR"(closed|reset|unexpected eof|handshake:\s*$)"_s);
    const bool isFromOpenSsl = errorString.contains("SSL routines"_L1);
    if (errorString.contains("wrong version number"_L1) || errorString.contains("packet length too long"_L1))
        return {Cause::NotTls, isFromOpenSsl};
    if (errorString.contains("alert"_L1) && errorString.contains("certificate"_L1))
        return {Cause::ClientCertificate, isFromOpenSsl};
    return {errorString.contains(cut) ? Cause::Cut : Cause::Other, isFromOpenSsl};
}

} // namespace Podhatch
