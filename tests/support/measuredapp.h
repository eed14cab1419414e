#pragma once

#include "tests/support/ownnamespace.h"

namespace Podhatch::Lab {

// A namespace with things to measure. The pod "store" has the containers "main", which holds 24 MiB, and "helper", and
// mounts the claim "data", of which it fills 7 of 8 MiB. The Deployments "api" and "api-cache" have two pods and one.
class MeasuredApp : public OwnNamespace
{
public:
    MeasuredApp(); // It waits until there are figures of them all.
    ~MeasuredApp();
    Q_DISABLE_COPY_MOVE(MeasuredApp)
};

} // namespace Podhatch::Lab
