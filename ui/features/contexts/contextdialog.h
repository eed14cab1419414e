#pragma once

#include "core/config/contextmarks.h"
#include "ui/kit/theme.h"

#include <QDialog>

namespace Podhatch {

// A context's colour, and whether it is read-only or production. Changes take effect as they are made.
class ContextDialog : public QDialog
{
    Q_OBJECT

public:
    ContextDialog(Settings &settings, const ContextId &context, QWidget *parent);
};

QIcon swatch(const QColor &colour);

} // namespace Podhatch
