#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace Podhatch {

// What a lent route proves itself with. It is made for one lending, and its key is never written anywhere.
struct LentCertificate
{
    static constexpr auto serverName = "podhatch.invalid"; // So that it vouches for no real host.

    static Result<LentCertificate> make();

    QByteArray certificate; // Both in PEM.
    QByteArray key;
};

} // namespace Podhatch
