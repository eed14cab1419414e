#include "ui/commands/toolsubject.h"

#include "core/containerfiles/containerfilesystem.h"

#include <QWidget>

namespace Podhatch {

ToolSubject ToolSubject::of(const ClusterPtr &cluster, const QList<ObjectRef> &objects, const QString &container)
{
    ToolSubject subject{cluster};
    for (const ObjectRef &object : objects) {
        if (object.kind.isPods())
            subject.containers.append({object.namespaceName, object.name, container});
    }
    return subject;
}

ToolSubject ToolSubject::of(const FileSystemPtr &system, const QByteArray &folder)
{
    const ContainerFileSystem *container = asContainer(system);
    return container ? ToolSubject{container->cluster(), {container->container()}, folder} : ToolSubject();
}

ToolSubject ToolSubject::around(const QWidget *widget)
{
    for (; widget; widget = widget->parentWidget()) {
        const auto *tool = dynamic_cast<const HasSubject *>(widget);
        if (ToolSubject subject = tool ? tool->subject() : ToolSubject(); subject.cluster)
            return subject;
    }
    return {};
}

} // namespace Podhatch
