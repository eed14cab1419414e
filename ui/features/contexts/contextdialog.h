#pragma once

#include "core/cluster/cluster.h"
#include "core/config/contextmarks.h"
#include "ui/kit/theme.h"

#include <QDialog>

namespace Podhatch {

class Workspace;

// A context's colour, its marks, its leave for the agent, and its Prometheus. Changes take effect as they are made.
class ContextDialog : public QDialog
{
    Q_OBJECT

public:
    ContextDialog(Workspace &workspace, const ClusterPtr &cluster, QWidget *parent);
};

QIcon swatch(const QColor &colour);

} // namespace Podhatch
