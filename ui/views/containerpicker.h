#pragma once

#include "core/files/filesystem.h"
#include "ui/commands/desk.h"

#include <QDialog>

namespace Podhatch {

// Chooses a container of any pod, a claim or a node, in any context.
class ContainerPicker : public QDialog
{
    Q_OBJECT

public:
    ContainerPicker(Desk &desk, const FileSystemPtr &near, QWidget *parent); // It starts there, unless that is null.

signals:
    void picked(const Podhatch::FileSystemPtr &system);
};

} // namespace Podhatch
