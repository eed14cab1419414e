#include "ui/kit/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

using namespace Qt::StringLiterals;

namespace Podhatch {

bool installTranslations(const QLocale &locale, QObject *owner)
{
    const auto install = [&](const QString &name, const QString &folder) {
        auto *translator = new QTranslator(owner ? owner : QCoreApplication::instance());
        if (translator->load(locale, name, u"_"_s, folder))
            return QCoreApplication::installTranslator(translator);
        delete translator;
        return false;
    };
    const QStringList folders = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation,
                                                          u"podhatch/translations"_s, QStandardPaths::LocateDirectory);
    if (std::ranges::none_of(folders, [&install](const QString &folder) { return install(u"podhatch"_s, folder); }))
        return false;
    install(u"qtbase"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    return true;
}

} // namespace Podhatch
