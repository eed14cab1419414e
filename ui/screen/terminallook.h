#pragma once

#include "ui/kit/theme.h"

#include <QDialog>

class QFormLayout;

namespace Podhatch {

class Settings;

// The font and colours of all terminals.
struct TerminalLook
{
    static TerminalLook from(const Settings &settings);

    bool isDark() const;

    QFont font = fixedFont();
    Appearance palette = Appearance::System; // Here, that of the window.
};

// Changes take effect as they are made.
class TerminalLookDialog : public QDialog
{
    Q_OBJECT

public:
    TerminalLookDialog(Settings &settings, QWidget *parent);

    static void addFields(QFormLayout *form, Settings &settings); // The preferences have them too.
};

} // namespace Podhatch
