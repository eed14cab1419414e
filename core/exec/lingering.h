#pragma once

#include "core/exec/execstream.h"

namespace Podhatch {

// Keeps a command's exec open until its output has arrived. It is for routes without SPDY: there only the v5 protocol
// can end a command's input, and v5 drops what a slow client has not read when the command ends.
//
// This needs sh. If the exec ends before hasBegun(), the command has not run, and must be run without it.
class Lingering
{
public:
    Lingering(ClusterPtr cluster, ContainerRef container);

    QByteArrayList wrap(const QByteArrayList &command) const;
    // Returns the command's own part of what came on stderr, and lets the exec end at the right moment.
    QByteArray takeErrorOutput(const QByteArray &bytes);
    bool hasBegun() const { return m_hasBegun; }
    QByteArray rest() { return std::exchange(m_held, {}); } // Once the exec has ended.

private:
    ClusterPtr m_cluster;
    ContainerRef m_container;
    QByteArray m_mark;
    QByteArray m_held; // What may be the start of the mark.
    bool m_hasBegun = false;
    QObject m_scope;
};

} // namespace Podhatch
