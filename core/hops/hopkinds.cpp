#include "core/hops/leg.h"

#include <algorithm>

// Declares the function that describes a kind and calls it, so that a kind needs no header.
#define HOP_KIND(function)                                                                                             \
    [] {                                                                                                               \
        extern HopKind function();                                                                                     \
        return function();                                                                                             \
    }()

namespace Podhatch {

static QList<HopKind> allHopKinds()
{
    return {
        HOP_KIND(httpHop), HOP_KIND(httpsHop), HOP_KIND(socksHop), HOP_KIND(sshHop), HOP_KIND(commandHop),
    };
}

const HopKind *HopKind::named(const QString &scheme)
{
    static const auto *const kinds = new QList<HopKind>(allHopKinds()); // Never destroyed: threads outlive main().
    const auto found = std::ranges::find(*kinds, scheme, &HopKind::scheme);
    return found == kinds->end() ? nullptr : &*found;
}

std::optional<quint16> Hop::defaultPort(const QString &scheme)
{
    const HopKind *kind = HopKind::named(scheme);
    return kind ? std::optional(kind->defaultPort) : std::nullopt;
}

} // namespace Podhatch
