#pragma once

#include "core/kinds/pod.h"
#include "ui/commands/desk.h"

#include <QDialog>

namespace Podhatch {

// Chooses a container of any pod in any context.
class ContainerPicker : public QDialog
{
    Q_OBJECT

public:
    ContainerPicker(Desk &desk, const ContextId &start, const QString &namespaceName, QWidget *parent);

signals:
    void picked(const Podhatch::ClusterPtr &cluster, const Podhatch::ContainerRef &container);
};

} // namespace Podhatch
