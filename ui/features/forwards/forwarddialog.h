#pragma once

#include "core/forward/portforward.h"

#include <QDialog>

namespace Podhatch {

// Asks which port to forward, offering those that the object declares.
class ForwardDialog : public QDialog
{
    Q_OBJECT

public:
    ForwardDialog(const ObjectRef &object, const QString &firstPort, QWidget *parent);

signals:
    void chosen(const Podhatch::ForwardRequest &request);
};

} // namespace Podhatch
