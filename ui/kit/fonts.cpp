#include "ui/kit/theme.h"

#include <QApplication>
#include <QFontDatabase>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QLatin1String interfaceFamily("Inter");
constexpr QLatin1String fixedFamily("JetBrains Mono");

// Both families join characters: "!=" becomes one sign, and the x in a pod's "5x9" a multiplication sign. Qt 6.4 can
// turn that off only with all optional shaping. Scripts that need shaping still get it.
void keepCharactersApart(QFont &font)
{
    font.setStyleStrategy(QFont::StyleStrategy(font.styleStrategy() | QFont::PreferNoShaping));
}

} // namespace

QFont interfaceFont()
{
    QFont font = QApplication::font();
    // This is what Qt falls back on where no desktop states a font, so nobody chose its size.
    if (font.family() == "Sans Serif"_L1 && font.pointSize() == 9)
        font.setPointSizeF(9.75);
    if (QFontDatabase::hasFamily(interfaceFamily)) {
        font.setFamilies({interfaceFamily});
        font.setStyleName({});
        font.setHintingPreference(QFont::PreferVerticalHinting); // Full hinting spaces its letters unevenly.
        keepCharactersApart(font);
    }
    return font;
}

QFont fixedFont(const QString &family)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(std::max(QApplication::font().pointSizeF(), 10.0));
    if (!family.isEmpty())
        font.setFamilies({family});
    else if (QFontDatabase::hasFamily(fixedFamily))
        font.setFamilies({fixedFamily});
    // Stated even if it is the default, or a widget would take the strategy of the interface's font.
    font.setStyleStrategy(font.styleStrategy());
    if (font.family() == fixedFamily)
        keepCharactersApart(font);
    return font;
}

} // namespace Podhatch
