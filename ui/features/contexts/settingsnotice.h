#pragma once

#include "ui/kit/notice.h"

namespace Podhatch {

class Settings;

// The banner for a settings file that is damaged or from a newer release, with the user's choices.
class SettingsNotice : public Notice
{
    Q_OBJECT

public:
    explicit SettingsNotice(Settings &settings, QWidget *parent = nullptr);

private:
    void refresh();

    Settings &m_settings;
};

} // namespace Podhatch
