#pragma once

#include "core/forward/portforward.h"
#include "tests/support/lab.h"

namespace Podhatch {

class LogDocument;

// A pod for the tests of recovery. It logs 1, 2, 3…, and echoes on port 7.
struct CountingPod : Lab::OwnPod
{
    CountingPod();

    ObjectRef object(const ClusterPtr &cluster) const
    {
        return ObjectRef::pod(cluster, QStringLiteral("default"), name);
    }
};

qint64 countedTo(const LogDocument &document); // -1 after a gap or a repeat.
// What comes back of `bytes` before the connection ends or the time is up.
QByteArray echoOf(const QByteArray &bytes, quint16 port, int milliseconds);

} // namespace Podhatch
