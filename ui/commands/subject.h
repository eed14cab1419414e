#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/pod.h"
#include "ui/kit/filedrag.h"

#include <QPoint>
#include <QPointer>
#include <QWidget>

namespace Podhatch {

// What a command acts on: the selected rows, or whatever the tool with the focus is about.
struct Subject
{
    // `container` applies to those objects that are pods.
    static Subject of(const QList<ObjectRef> &objects, const QString &container = {});
    static Subject of(const ClusterPtr &cluster, const QList<ContainerRef> &containers);
    static Subject of(const FileSystemPtr &system, const QByteArray &folder = {});
    // That of the nearest tool that is about a cluster, from `widget` outwards.
    static Subject around(const QWidget *widget);

    Subject from(QWidget *widget) const; // The same, with that origin.
    QString name() const;                // "web", "deployment/web" or "3 pods", printable.

    ClusterPtr cluster; // Null if it is about no cluster.
    QList<ObjectRef> objects = {};
    QList<ContainerRef> containers = {}; // One for each pod. Without a container's name, none is chosen yet.
    QString namespaceName = {};          // Of the table, for a command that has no objects.

    QByteArray folder = {};         // Where a shell or a file pane starts.
    FileSelection files = {};       // Selected in a pane, or dropped on a pod.
    FileSelection shownFolder = {}; // Of a file pane,
    FileSelection otherFolder = {}; // and of the pane beside it.
    QString port = {};              // To forward.
    QString dataKey = {};           // Of a ConfigMap or a Secret.
    FileSystemPtr system = {};      // The files of its one object, if they are open already.

    QPointer<QWidget> origin = {}; // Where the command was given. Its dialogs open over that window.
    QPoint menuPosition = {};      // Where to ask which container is meant.
    bool isChecked = false;        // The new state of a command that toggles.
};

// What is selected in the table, without the cost of listing it.
struct TableSelection
{
    ResourceKind kind = {};
    ResourceKinds kinds = {}; // All that its cluster has.
    qsizetype count = 0;
    std::optional<ObjectRef> object = {}; // If it is the only one.
    size_t revision = 0;                  // It differs whenever that object does.
    std::function<Subject()> subject = {};
};

// A tool, or a pane of one.
class HasSubject
{
public:
    virtual Subject subject() const = 0;
    virtual QList<ContextId> contexts() const; // Its tab takes their colour.

protected:
    ~HasSubject() = default;
};

} // namespace Podhatch
