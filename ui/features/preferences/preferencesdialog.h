#pragma once

#include <QDialog>

namespace Podhatch {

class Settings;

// Keeps the application light or dark, as the settings and the desktop say, while `owner` exists.
void followAppearance(Settings &settings, QObject *owner);

// Changes take effect as they are made.
class PreferencesDialog : public QDialog
{
    Q_OBJECT

public:
    PreferencesDialog(Settings &settings, QWidget *parent);

signals:
    void proxySettingsRequested();
    void kubeConfigsRequested();
};

} // namespace Podhatch
