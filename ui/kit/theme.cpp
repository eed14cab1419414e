#include "ui/kit/theme.h"

#include "ui/kit/style/flatstyle.h"

#include <QApplication>
#include <QStyleHints>
#include <QToolTip>

#include <array>

namespace Podhatch {

namespace {

QPalette paletteFor(bool dark)
{
    QPalette palette(colourOf(Token::Page, dark), colourOf(Token::Page, dark));
    for (const auto &[role, token] : {std::pair(QPalette::Base, Token::Page),
                                      {QPalette::AlternateBase, Token::Panel},
                                      {QPalette::ToolTipBase, Token::Panel},
                                      {QPalette::Light, Token::Panel},
                                      {QPalette::Midlight, Token::Line},
                                      {QPalette::Mid, Token::Line},
                                      {QPalette::Dark, Token::Edge},
                                      {QPalette::Shadow, Token::Outline},
                                      {QPalette::BrightText, Token::OnFill},
                                      {QPalette::PlaceholderText, Token::QuietText},
                                      {QPalette::Highlight, Token::TextSelection},
                                      {QPalette::Link, Token::Accent},
                                      {QPalette::LinkVisited, Token::Accent}})
        palette.setColor(role, colourOf(token, dark));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, colourOf(Token::Text, dark));
        palette.setColor(QPalette::Disabled, role, colourOf(Token::DisabledText, dark));
    }
    return palette;
}

} // namespace

void installStyle()
{
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(interfaceFont());
}

void applyAppearance(Appearance appearance)
{
    // Where Qt cannot ask the desktop, one with a dark theme has given it a dark palette.
    static const bool startedDark = isDark();
    bool systemIsDark = startedDark;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        systemIsDark = scheme == Qt::ColorScheme::Dark;
#endif
    const QPalette palette =
        paletteFor(appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor colourOf(Tone tone)
{
    constexpr std::array tokens{Token::Text, Token::QuietText, Token::Accent,
                                Token::Well, Token::Warning,   Token::Fault};
    return colourOf(tokens.at(size_t(tone)));
}

QColor tintOf(Tone tone)
{
    if (tone == Tone::Warning && !isDark()) // The brown that is readable on white would give a beige.
        return blend(colourOf(Token::Page), colourOf(Token::Warning, true), 0.2);
    return blend(colourOf(Token::Page), colourOf(tone == Tone::Text ? Tone::Muted : tone), isDark() ? 0.14 : 0.1);
}

QColor blend(const QColor &base, const QColor &tint, qreal amount)
{
    const auto mix = [amount](int from, int to) { return qRound(from + (to - from) * amount); };
    return {mix(base.red(), tint.red()), mix(base.green(), tint.green()), mix(base.blue(), tint.blue())};
}

} // namespace Podhatch
