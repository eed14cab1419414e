#pragma once

#include "core/kinds/pod.h"

#include <QDialog>

namespace Podhatch {

class Settings;

// The command that shells in a container run in place of the best shell. Empty if none is remembered.
QString rememberedCommand(const Settings &settings, const ContextId &context, const ContainerRef &container);

// Asks for that command.
class CommandDialog : public QDialog
{
    Q_OBJECT

public:
    CommandDialog(Settings &settings, const ContextId &context, const ContainerRef &container, QWidget *parent);

signals:
    void chosen(const QString &command);
};

} // namespace Podhatch
