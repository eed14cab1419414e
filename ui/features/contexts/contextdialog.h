#pragma once

#include "core/cluster/cluster.h"
#include "core/config/contextmarks.h"
#include "ui/kit/theme.h"

#include <QDialog>

namespace Podhatch {

// A context's colour, whether it is read-only or production, and its Prometheus. Changes take effect as they are made.
class ContextDialog : public QDialog
{
    Q_OBJECT

public:
    ContextDialog(Settings &settings, const ClusterPtr &cluster, QWidget *parent);
};

QIcon swatch(const QColor &colour);

} // namespace Podhatch
