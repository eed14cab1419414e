#pragma once

#include "core/kinds/pod.h"

namespace Podhatch {

// A place to run. Whatever was made for it ends with the last reference, and ends by itself if Podhatch dies.
class Lease
{
public:
    Lease() = default;
    virtual ~Lease() = default;
    Q_DISABLE_COPY_MOVE(Lease)

    ContainerRef container;
    QString command; // A line for sh that enters the place. Empty for the container's best shell.
    QString remark;  // What the user should know about the place, if anything.
    QByteArray root; // Where the container has the place's files. Empty if they are its own.
    QString node;    // If that is the place.
    QString podUid;  // Of a pod that is only borrowed, since another can take its name.
    bool isReadOnly = false;
};

using LeasePtr = std::shared_ptr<Lease>;

// How to get a lease, for whatever shows the wait and the failure, and can try again.
struct LeaseOffer
{
    QString name;    // "node/lab", printable.
    QString waiting; // "Starting a helper pod on lab…"
    std::function<Job<LeasePtr> *(QObject *owner)> acquire;
};

} // namespace Podhatch
