#pragma once

#include "core/config/settings.h"

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace Podhatch {

class TextLabel;

// Sets the one speed limit that all of the window's copies share.
class SpeedDialog : public QDialog
{
    Q_OBJECT

public:
    static qint64 limitIn(const Settings &settings); // In bytes a second; 0 for none.

    SpeedDialog(Settings &settings, QWidget *parent);

private:
    std::optional<qint64> typedLimit() const;
    void explain();

    QLineEdit *m_field;
    TextLabel *m_meaning;
    QPushButton *m_apply = nullptr;
};

} // namespace Podhatch
