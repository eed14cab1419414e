#include "ui/kit/theme.h"

#include "ui/kit/widgets.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleHints>
#include <QStyledItemDelegate>
#include <QSvgRenderer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class TintedIcon : public QIconEngine
{
public:
    TintedIcon(QString name, Tone tone)
        : m_name(std::move(name))
        , m_tone(tone)
    {
    }

    QIconEngine *clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter *painter, const QRect &area, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(area.width(), area.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        const QColor colour = outlineColour(mode);
        // Only outlines follow the selection, so a status dot keeps its meaning there.
        const QColor fill = mode == QIcon::Selected && m_tone != Tone::Text ? colourOf(m_tone) : colour;
        const QString key = u"podhatch-%1-%2%3-%4"_s.arg(m_name, colour.name(), fill.name()).arg(size.width());
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn))
            return drawn;
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        if (QFile file(u":/icons/%1.svg"_s.arg(m_name)); file.open(QIODevice::ReadOnly) && !drawn.isNull()) {
            QPainter painter(&drawn);
            QByteArray svg = file.readAll().replace("fill=\"currentColor", "fill=\"" + fill.name().toLatin1());
            QSvgRenderer(svg.replace("currentColor", colour.name().toLatin1())).render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QColor outlineColour(QIcon::Mode mode) const
    {
        if (mode == QIcon::Disabled)
            return QApplication::palette().color(QPalette::Disabled, QPalette::Text);
        if (mode == QIcon::Selected)
            return QApplication::palette().color(QPalette::HighlightedText);
        return colourOf(m_tone);
    }

    QString m_name;
    Tone m_tone;
};

// Fusion, with room to breathe.
class RoomyStyle : public QProxyStyle
{
public:
    RoomyStyle()
        : QProxyStyle(u"Fusion"_s)
    {
    }

    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override
    {
        // Item views take their cells' side margins from the focus frame's.
        if (metric == PM_FocusFrameHMargin && qobject_cast<const QAbstractItemView *>(widget))
            return 6;
        if (metric == PM_ToolBarItemMargin || metric == PM_ToolBarItemSpacing)
            return 4;
        return metric == PM_HeaderMargin ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override
    {
        if (type == CT_ItemViewItem)
            return QProxyStyle::sizeFromContents(type, option, size, widget) + QSize(0, 7);
        if (type == CT_PushButton) // As tall without an icon as with one.
            return QProxyStyle::sizeFromContents(type, option, size.expandedTo({0, 16}), widget) + QSize(14, 3);
        const QSize extra =
            type == CT_LineEdit || type == CT_ComboBox || type == CT_SpinBox ? QSize(0, 3) : QSize(0, 0);
        return QProxyStyle::sizeFromContents(type, option, size, widget) + extra;
    }

    QRect subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const override
    {
        const QRect area = QProxyStyle::subElementRect(element, option, widget);
        return element == SE_HeaderLabel ? area.adjusted(2, 0, 0, 0) : area;
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox && isDark()) { // Fusion's own outline is dark on dark.
            painter->setPen(colourOf(option->state & State_HasFocus ? Tone::Accent : Tone::Muted));
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        }
    }

    void polish(QWidget *widget) override
    {
        QProxyStyle::polish(widget);
        if (auto *box = qobject_cast<QComboBox *>(widget)) // Its own delegate ignores the sizes above.
            box->setItemDelegate(new BoundedCells(box));
        auto *view = qobject_cast<QAbstractItemView *>(widget);
        if (const QAbstractItemDelegate *cells = view ? view->itemDelegate() : nullptr;
            cells && typeid(*cells) == typeid(QStyledItemDelegate))
            view->setItemDelegate(new BoundedCells(view));
    }
    using QProxyStyle::polish;

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *result) const override
    {
        // A single click must be able to select a pod without entering it.
        if (hint == SH_ItemView_ActivateItemOnSingleClick || hint == SH_DialogButtonBox_ButtonsHaveIcons
            || hint == SH_ComboBox_Popup || hint == SH_EtchDisabledText)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

QPalette paletteFor(bool dark)
{
    const auto pick = [dark](QRgb light, QRgb darker) { return QColor(dark ? darker : light); };
    const QColor window = pick(0xf3f4f6, 0x2a2d33);
    const QColor text = pick(0x1c2026, 0xe4e7eb);
    QPalette palette(pick(0xfafbfc, 0x373b43), window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(window, text, 0.42));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x1e2126));
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    palette.setColor(QPalette::AlternateBase, pick(0xf7f8fa, 0x23262c));
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, blend(window, text, 0.55));
    palette.setColor(QPalette::Highlight, pick(0x2563c9, 0x2f66c4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x1d5bbf, 0x7fb0ff));
    return palette;
}

} // namespace

void installStyle()
{
    QApplication::setStyle(new RoomyStyle);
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
    QApplication::setPalette(
        paletteFor(appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark));
}

bool isDark()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor colourOf(Tone tone)
{
    const QPalette palette = QApplication::palette();
    switch (tone) {
    case Tone::Muted:
        return blend(palette.color(QPalette::Window), palette.color(QPalette::Text), 0.68);
    case Tone::Accent:
        return palette.color(QPalette::Link);
    case Tone::Good:
        return {isDark() ? QRgb(0x56c27a) : QRgb(0x1a7f3c)};
    case Tone::Warning:
        return {isDark() ? QRgb(0xe5b13f) : QRgb(0x9a6400)};
    case Tone::Bad:
        return {isDark() ? QRgb(0xf47a70) : QRgb(0xc42b27)};
    case Tone::Text:
        break;
    }
    return palette.color(QPalette::Text);
}

QColor blend(const QColor &base, const QColor &tint, qreal amount)
{
    const auto mix = [amount](int from, int to) { return qRound(from + (to - from) * amount); };
    return {mix(base.red(), tint.red()), mix(base.green(), tint.green()), mix(base.blue(), tint.blue())};
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(std::max(QApplication::font().pointSizeF(), 10.0));
    return font;
}

QIcon icon(const char *name, Tone tone)
{
    return QIcon(new TintedIcon(QString::fromLatin1(name), tone));
}

} // namespace Podhatch
