#include "ui/features/contexts/settingsnotice.h"

#include "core/config/settings.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace Podhatch {

SettingsNotice::SettingsNotice(Settings &settings, QWidget *parent)
    : Notice(Form::Banner, parent)
    , m_settings(settings)
{
    setObjectName("settingsWarning");
    connect(&settings, &Settings::problemChanged, this, &SettingsNotice::refresh);
    // Later, when it has a parent: a banner shows itself.
    QMetaObject::invokeMethod(this, &SettingsNotice::refresh, Qt::QueuedConnection);
}

void SettingsNotice::refresh()
{
    const std::optional<Error> &problem = m_settings.problem();
    switch (m_settings.state()) {
    case Settings::State::Sound:
        hide();
        break;
    case Settings::State::Newer:
        present("warning", Tone::Warning, {}, problem->message, problem->advice);
        addDismissButton();
        break;
    case Settings::State::Recovered:
        present("warning", Tone::Warning, {}, problem->message,
                tr("Repair the file, or put the copy in its place. The damaged file is then kept beside it."));
        addButton(tr("Restore the copy"), "restoreSettingsButton", [this] { m_settings.restore(); });
        addDismissButton();
        break;
    case Settings::State::Lost:
        present("failed", Tone::Bad, {}, problem->message,
                tr("Repair the file, and Podhatch goes on by itself. If you start again, every context is writable and "
                   "has no proxy profile. The damaged file is kept."));
        addButton(tr("Show the folder"), "settingsFolderButton",
                  [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(m_settings.path()).path())); });
        addButton(tr("Start with empty settings"), "resetSettingsButton", [this] { m_settings.reset(); });
        break;
    }
}

} // namespace Podhatch
