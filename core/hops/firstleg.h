#pragma once

#include "core/hops/leg.h"

class QHostAddress;

namespace Podhatch {

// From this computer to the first stop of a route: the name lookup and TCP.
//
// `address` must outlive the leg. It is set to the address that answered, and if it is set already, no other is tried:
// the answer to a proxy's challenge has to reach the machine that asked.
Leg *startFirstLeg(const Leg::Plan &plan, Leg::Socket wanted, QHostAddress &address, QObject *owner);

} // namespace Podhatch
