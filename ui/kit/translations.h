#pragma once

#include <QLocale>

namespace Podhatch {

// Loads podhatch/translations/podhatch_LANGUAGE.qm from the data folders, and returns whether there was one. Qt's own
// texts are translated only along with it, so that no dialog is in two languages.
bool installTranslations(const QLocale &locale, QObject *owner = nullptr);

} // namespace Podhatch
