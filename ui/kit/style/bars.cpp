#include "ui/kit/style/parts.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QTime>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch::Parts {

namespace {

constexpr int shortestHandle = 8 * Metric::step;

// A bar that is not painted, because it is hidden or no longer busy, asks for nothing more.
void askForNextFrame(QObject *object)
{
    auto *bar = qobject_cast<QWidget *>(object);
    if (!bar)
        return;
    auto *timer = bar->findChild<QTimer *>(u"nextFrame"_s);
    if (!timer) {
        timer = new QTimer(bar);
        timer->setObjectName("nextFrame");
        timer->setSingleShot(true);
        timer->callOnTimeout(bar, qOverload<>(&QWidget::update));
    }
    timer->start(40);
}

} // namespace

void paintLineBelow(QPainter &painter, const QRect &area)
{
    painter.fillRect(area.left(), area.bottom(), area.width(), 1, colourOf(Token::Line));
}

void paintFrame(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    if (widget && widget->isWindow())
        paintPopup(painter, option.rect, option.palette.color(QPalette::Base));
    else if (qobject_cast<const QAbstractScrollArea *>(widget))
        paintCard(painter, option.rect, option.palette.color(QPalette::Base),
                  colourOf(widget->inherits("QTextEdit") || widget->inherits("QPlainTextEdit") ? Token::Outline
                                                                                               : Token::Line));
    else
        paintCard(painter, option.rect, {}, colourOf(Token::Line));
}

void paintTab(QPainter &painter, const QStyleOptionTab &option)
{
    const QRect area = option.rect;
    painter.fillRect(area, option.palette.window());
    if (option.state & QStyle::State_Selected) {
        painter.fillRect(area.left(), area.top(), area.width(), 2, colourOf(Token::Accent));
    } else {
        if (option.state & QStyle::State_MouseOver)
            painter.fillRect(area, colourOf(Token::Hover));
        paintLineBelow(painter, area);
    }
    painter.fillRect(option.direction == Qt::RightToLeft ? area.left() : area.right(), area.top(), 1, area.height(),
                     colourOf(Token::Line));
}

void paintTabLabel(QPainter &painter, const QStyleOptionTab &option, QRect words)
{
    words.setTop(option.rect.top());
    words.setBottom(option.rect.bottom());
    const int left = option.direction == Qt::RightToLeft ? words.right() + 1 + 6 : words.left() - 6 - iconSide;
    option.icon.paint(&painter, {left, words.top() + (words.height() - iconSide) / 2, iconSide, iconSide});
    painter.setPen(inkOf(option, option.state & QStyle::State_Selected ? Token::Text : Token::QuietText));
    painter.drawText(words, int(Qt::AlignLeft | Qt::AlignVCenter) | Qt::TextSingleLine | mnemonicFlags(), option.text);
    if (showsFocus(option))
        paintFocusRing(painter, option.rect.adjusted(2, 3, -3, -2));
}

void paintTabClose(QPainter &painter, const QStyleOption &option)
{
    const bool isTouched = option.state & (QStyle::State_Raised | QStyle::State_Sunken);
    if (isTouched)
        paintCard(painter, option.rect, colourOf(Token::Pressed), {}, Metric::step);
    icon("close", isTouched ? Tone::Text : Tone::Muted)
        .paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {iconSide, iconSide}, option.rect));
}

void paintScrollBar(QPainter &painter, const QStyleOptionSlider &option, const QWidget *widget)
{
    // The bar has the ground of what it scrolls. Its parent is a container inside that area.
    const QWidget *container = widget ? widget->parentWidget() : nullptr;
    const auto *area = container ? qobject_cast<const QAbstractScrollArea *>(container->parentWidget()) : nullptr;
    if (area && area->viewport()->autoFillBackground())
        painter.fillRect(option.rect, area->viewport()->palette().brush(area->viewport()->backgroundRole()));
    if (option.minimum == option.maximum)
        return;
    const bool isTouched = option.state & (QStyle::State_MouseOver | QStyle::State_Sunken);
    const int inset = isTouched ? 2 : 3;
    const QRectF handle = scrollBarPart(option, QStyle::SC_ScrollBarSlider).adjusted(inset, inset, -inset, -inset);
    QColor colour = colourOf(Token::Outline);
    colour.setAlphaF(isTouched ? 1 : 0.5F);
    paintCard(painter, handle, colour, {}, std::min(handle.width(), handle.height()) / 2);
}

QRect scrollBarPart(const QStyleOptionSlider &option, QStyle::SubControl part)
{
    const bool isHorizontal = option.orientation == Qt::Horizontal;
    const int length = isHorizontal ? option.rect.width() : option.rect.height();
    const qint64 whole = qint64(option.maximum) - option.minimum + option.pageStep;
    const int share = whole > 0 ? int(qint64(option.pageStep) * length / whole) : length;
    const int handle = std::min(std::max(share, shortestHandle), length);
    const int start = QStyle::sliderPositionFromValue(option.minimum, option.maximum, option.sliderPosition,
                                                      length - handle, option.upsideDown);
    const auto span = [&](int from, int to) {
        const QRect area = isHorizontal ? QRect(from, 0, to - from, option.rect.height())
                                        : QRect(0, from, option.rect.width(), to - from);
        return QStyle::visualRect(option.direction, option.rect, area);
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, length);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarSlider:
        return span(start, start + handle);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + handle, length);
    default:
        return {};
    }
}

void paintProgressBar(QPainter &painter, const QStyleOptionProgressBar &option)
{
    QRect track = option.rect;
    if (option.textVisible && !option.text.isEmpty()) {
        painter.setPen(inkOf(option, Token::QuietText));
        paintNumber(painter, track, option.text);
        track.setRight(track.right() - padding
                       - std::max(numberWidth(painter.font(), option.text), numberWidth(painter.font(), u"100%"_s)));
    }
    if (option.minimum != option.maximum) {
        paintMeter(painter, track,
                   (double(option.progress) - option.minimum) / (double(option.maximum) - option.minimum),
                   Tone::Accent);
        return;
    }
    constexpr int period = 1600;
    const qreal phase = qreal(QTime::currentTime().msecsSinceStartOfDay() % period) / period;
    QRectF runner = track;
    runner.setWidth(track.width() * 0.3);
    runner.translate(track.width() * 0.7 * (1 - std::abs(2 * phase - 1)), 0);
    paintMeter(painter, track, 0, Tone::Accent);
    paintMeter(painter, runner, 1, Tone::Accent);
    askForNextFrame(option.styleObject);
}

} // namespace Podhatch::Parts
