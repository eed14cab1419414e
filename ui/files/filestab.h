#pragma once

#include "core/api/pod.h"
#include "core/api/workspace.h"

#include <QSplitter>

namespace Podhatch {

class TransferList;

// This computer beside one container.
class FilesTab : public QSplitter
{
    Q_OBJECT

public:
    FilesTab(Workspace &workspace, const ClusterPtr &cluster, const ContainerRef &container, TransferList &transfers,
             QWidget *parent = nullptr);
};

} // namespace Podhatch
