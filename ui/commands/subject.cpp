#include "ui/commands/subject.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"

namespace Podhatch {

Subject Subject::of(const QList<ObjectRef> &objects, const QString &container)
{
    Subject subject{objects.value(0).cluster, objects};
    for (const ObjectRef &object : objects) {
        if (object.kind.isPods())
            subject.containers.append({object.namespaceName, object.name, container});
    }
    return subject;
}

Subject Subject::of(const ClusterPtr &cluster, const QList<ContainerRef> &containers)
{
    Subject subject{cluster, {}, containers};
    for (const ContainerRef &container : containers)
        subject.objects.append(ObjectRef::pod(cluster, container.namespaceName, container.pod));
    return subject;
}

Subject Subject::of(const FileSystemPtr &system, const QByteArray &folder)
{
    const ContainerFileSystem *container = asContainer(system);
    const LeasedFileSystem *leased = asLeased(system);
    if (!container && !leased)
        return {};
    Subject subject = container ? of(container->cluster(), {container->container()}) : of({leased->object()});
    subject.system = system;
    subject.folder = folder;
    return subject;
}

Subject Subject::around(const QWidget *widget)
{
    for (; widget; widget = widget->parentWidget()) {
        const auto *tool = dynamic_cast<const HasSubject *>(widget);
        if (Subject subject = tool ? tool->subject() : Subject(); subject.cluster)
            return subject;
    }
    return {};
}

Subject Subject::from(QWidget *widget) const
{
    Subject subject = *this;
    subject.origin = widget;
    return subject;
}

QString Subject::name() const
{
    const ObjectRef first = objects.value(0);
    if (objects.size() > 1)
        return first.kind.counted(objects.size());
    return first.kind.isPods() ? printable(first.name) : first.text();
}

QList<ContextId> HasSubject::contexts() const
{
    const ClusterPtr cluster = subject().cluster;
    return cluster ? QList{cluster->id()} : QList<ContextId>();
}

} // namespace Podhatch
