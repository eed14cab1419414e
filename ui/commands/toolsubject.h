#pragma once

#include "core/cluster/objectref.h"
#include "core/files/filesystem.h"
#include "core/kinds/pod.h"

class QWidget;

namespace Podhatch {

// What a tool is about, and so what a key acts on while the tool has the focus.
struct ToolSubject
{
    static ToolSubject of(const ClusterPtr &cluster, const QList<ObjectRef> &objects, const QString &container = {});
    static ToolSubject of(const FileSystemPtr &system, const QByteArray &folder);
    // That of the nearest widget with one, from `widget` outwards.
    static ToolSubject around(const QWidget *widget);

    ClusterPtr cluster;                  // Null if it is about no cluster.
    QList<ContainerRef> containers = {}; // One without a container's name stands for its pod.
    QByteArray folder = {};              // Where a shell starts.
};

// A tool, or a pane of one.
class HasSubject
{
public:
    virtual ToolSubject subject() const = 0;

protected:
    ~HasSubject() = default;
};

} // namespace Podhatch
