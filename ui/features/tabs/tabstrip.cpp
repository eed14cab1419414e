#include "ui/features/tabs/tabstrip.h"

#include "ui/features/tabs/tabnames.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

#include <numeric>

namespace Podhatch {

namespace {

using Metric::step;

constexpr int stripHeight = 8 * step;
constexpr int iconSide = 4 * step;
constexpr int markSide = 5 * step;
constexpr int narrowestTab = 14 * step; // Any more tabs scroll.
constexpr int roomyTab = 32 * step;     // If one must be narrower, all have smaller margins and letters.
constexpr int tightTab = 21 * step;     // A narrower one has next to no margins.
constexpr int widestName = 64 * step;
constexpr int widestRemark = 40 * step;

int totalWithin(const QList<int> &widths, int most)
{
    return std::accumulate(widths.begin(), widths.end(), 0,
                           [most](int sum, int width) { return sum + std::min(width, most); });
}

// The icon still says which tool it is, since several tabs may have one name.
void paintIcon(QPainter &painter, const QRect &square, const TabStrip::Label &label)
{
    label.icon.paint(&painter, square);
    if (label.isDead) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colourOf(Token::Fault), 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QRectF(square).bottomLeft(), QRectF(square).topRight());
        painter.restore();
    }
    if (label.isModified)
        paintDot(painter, square.bottomRight() - QPoint(1, 1), colourOf(Token::Warning));
}

} // namespace

TabStrip::TabStrip(QWidget *parent)
    : QTabBar(parent)
    , m_currentMark(newMark("closeTabButton"))
    , m_hoverMark(newMark("closeHoveredTabButton"))
{
    setObjectName("tabStrip");
    setMouseTracking(true);
    m_marksDue.setSingleShot(true);
    m_marksDue.callOnTimeout(this, &TabStrip::placeMarks);
    connect(this, &QTabBar::tabMoved, this, [this](int from, int to) {
        if (m_widths.size() == count())
            m_widths.move(from, to);
    });
}

QToolButton *TabStrip::newMark(const char *objectName)
{
    QToolButton *mark = toolButton("close", tr("Close tab"), objectName);
    mark->setParent(this);
    mark->setIcon(icon("close", Tone::Muted));
    mark->setIconSize({14, 14});
    mark->setFixedSize(markSide, markSide);
    mark->setFocusPolicy(Qt::NoFocus);
    mark->lower(); // Under the scroll buttons.
    mark->hide();
    connect(mark, &QToolButton::clicked, this,
            [this, mark] { emit tabCloseRequested(tabAt(mark->geometry().center())); });
    return mark;
}

void TabStrip::setLabels(const QList<Label> &labels)
{
    m_labels = labels;
    // The tabs keep their places under the pointer.
    if (underMouse() && m_widths.size() == labels.size())
        fitLabels();
    else
        shareWidth();
}

QSize TabStrip::minimumSizeHint() const
{
    return {2 * narrowestTab, stripHeight};
}

QSize TabStrip::tabSizeHint(int index) const
{
    return {m_widths.value(index, narrowestTab), stripHeight};
}

int TabStrip::wantedWidth(const Label &label, bool withRemark) const
{
    QFont used = font();
    used.setItalic(label.isWaiting);
    const QFontMetrics metrics(used);
    const int remark = std::min(metrics.horizontalAdvance(label.remark), widestRemark);
    return 3 * step + iconSide + 2 * step + std::min(metrics.horizontalAdvance(label.name) + 1, widestName)
         + (withRemark && remark > 0 ? 2 * step + remark + 1 : 0) + markSide + 2 * step;
}

// If not every tab has room for its context, only the current one shows it. After that, the widest tabs give way first.
void TabStrip::shareWidth()
{
    QList<int> whole;
    QList<int> others;
    for (const Label &label : std::as_const(m_labels)) {
        whole.append(wantedWidth(label, true));
        others.append(wantedWidth(label, false));
    }
    const QList<int> before = std::exchange(m_widths, whole);
    if (const int current = currentIndex();
        totalWithin(whole, INT_MAX) > width() && current >= 0 && current < whole.size()) {
        others.remove(current);
        const int fairShare = std::max(width() / int(whole.size()), narrowestTab);
        const int spare = width() - totalWithin(others, roomyTab);
        const int own = std::min(whole[current], std::max(spare, fairShare));
        int most = 2 * widestName;
        while (most > narrowestTab && totalWithin(others, most) > width() - own)
            --most;
        for (int &other : others)
            other = std::min(other, most);
        m_widths = others;
        m_widths.insert(current, own);
    }
    // QTabBar has no plainer way to be told to lay out its tabs again, and to keep the current one in sight.
    if (m_widths != before)
        setElideMode(elideMode());
    fitLabels();
}

void TabStrip::fitLabels()
{
    QStringList names;
    m_isCrowded = false;
    for (int index = 0; index < m_labels.size(); ++index) {
        names.append(m_labels[index].name);
        m_isCrowded |= m_widths[index] < std::min(wantedWidth(m_labels[index], false), roomyTab);
    }
    m_fitted.clear();
    for (int index = 0; index < m_labels.size(); ++index)
        m_fitted.append(fitted(index, names));
    update();
}

TabStrip::Fitted TabStrip::fitted(int index, const QStringList &names) const
{
    const Label &label = m_labels[index];
    const int whole = m_widths[index];
    const bool isCurrent = index == currentIndex();
    const bool isWhole = whole >= wantedWidth(label, false);
    const bool isRoomy = !m_isCrowded;
    const bool isTight = m_isCrowded && whole < tightTab;
    const int margin = isRoomy ? 3 * step : step * (isTight ? 1 : 2);

    Fitted fit{.font = font(), .iconAt = margin, .hasRoomForMark = isCurrent || isWhole};
    fit.font.setItalic(label.isWaiting);
    if (!isRoomy && font().pixelSize() > 0)
        fit.font.setPixelSize(font().pixelSize() * 6 / 7);
    else if (!isRoomy)
        fit.font.setPointSizeF(font().pointSizeF() * 6 / 7);
    // The narrowest current tab trades its icon for the close mark. Its tool is in plain sight.
    if (isCurrent && isTight)
        fit.iconAt = -1;
    fit.nameAt = fit.iconAt < 0 ? margin : margin + iconSide + (isTight ? 1 : margin - step);
    const int room = whole - fit.nameAt - (fit.hasRoomForMark ? markSide : 0) - (isRoomy ? 2 * step : 2);
    const QFontMetrics metrics(fit.font);
    fit.name = shortenedName(label.name, names,
                             [&metrics, room](const QString &text) { return metrics.horizontalAdvance(text) <= room; });
    if (const int left = room - metrics.horizontalAdvance(fit.name) - 2 * step;
        fit.name == label.name && left >= std::min(metrics.horizontalAdvance(label.remark), 10 * step))
        fit.remark = metrics.elidedText(label.remark, Qt::ElideRight, left + 1);
    return fit;
}

void TabStrip::paintGround(QPainter &painter, const QRect &area)
{
    painter.fillRect(area, colourOf(Token::Sidebar));
    painter.fillRect(area.left(), area.bottom(), area.width(), 1, colourOf(Token::Line));
}

void TabStrip::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintGround(painter, rect());
    for (int index = 0; index < std::min<qsizetype>(count(), m_fitted.size()); ++index)
        paintTab(painter, index);
    m_marksDue.start(0); // QTabBar scrolls without a word, but not without painting.
}

void TabStrip::paintTab(QPainter &painter, int index) const
{
    const Label &label = m_labels[index];
    const Fitted &fit = m_fitted[index];
    const QRect area = tabRect(index);
    const bool isCurrent = index == currentIndex();
    if (isCurrent)
        painter.fillRect(area, colourOf(Token::Page));
    else if (index == m_hovered)
        painter.fillRect(area.adjusted(0, 0, 0, -1), blend(colourOf(Token::Sidebar), colourOf(Token::Text), 0.05));
    painter.fillRect(area.right(), area.top(), 1, area.height(), colourOf(Token::Line));
    if (isCurrent)
        painter.fillRect(area.left(), area.top(), area.width() - 1, 2,
                         label.colour.isValid() ? label.colour : colourOf(Token::Accent));
    else if (label.colour.isValid())
        painter.fillRect(area.left() + step, area.top(), area.width() - 2 * step - 1, 2, label.colour);

    if (fit.iconAt >= 0)
        paintIcon(painter, {area.left() + fit.iconAt, area.top() + (area.height() - iconSide) / 2, iconSide, iconSide},
                  label);
    constexpr int flags = int(Qt::AlignLeft | Qt::AlignAbsolute | Qt::AlignVCenter) | int(Qt::TextSingleLine);
    QRect words = area.adjusted(fit.nameAt, 0, 0, 0);
    painter.setFont(fit.font);
    painter.setPen(colourOf(isCurrent ? Token::Text : Token::QuietText));
    painter.drawText(words, flags, fit.name);
    words.setLeft(words.left() + painter.fontMetrics().horizontalAdvance(fit.name) + 2 * step);
    painter.setPen(colourOf(Token::QuietText));
    painter.drawText(words, flags, fit.remark);
    if (isCurrent && hasFocus())
        paintFocusRing(painter, area.adjusted(1, 3, -2, -1));
}

void TabStrip::placeMarks()
{
    const int hovered = m_hovered == currentIndex() || m_isDragging ? -1 : m_hovered;
    for (const auto &[mark, index] : {std::pair(m_currentMark, currentIndex()), std::pair(m_hoverMark, hovered)}) {
        const QRect area = tabRect(index);
        const bool shows = area.isValid() && m_fitted.value(index).hasRoomForMark;
        if (shows)
            mark->move(area.right() - markSide - (area.width() < roomyTab ? 0 : step),
                       area.top() + (area.height() - markSide) / 2);
        mark->setVisible(shows);
    }
}

void TabStrip::changeEvent(QEvent *event)
{
    QTabBar::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        shareWidth();
}

void TabStrip::resizeEvent(QResizeEvent *event)
{
    shareWidth();
    QTabBar::resizeEvent(event);
}

void TabStrip::mousePressEvent(QMouseEvent *event)
{
    const int index = tabAt(event->pos());
    if (event->button() == Qt::MiddleButton && index >= 0) {
        emit tabCloseRequested(index);
        return;
    }
    if (event->button() == Qt::LeftButton && index >= 0)
        m_pressedAt = event->pos();
    QTabBar::mousePressEvent(event);
}

bool TabStrip::isOffStrip(QPoint position) const
{
    return !rect().marginsAdded({3 * stripHeight, stripHeight, 3 * stripHeight, stripHeight}).contains(position);
}

void TabStrip::mouseMoveEvent(QMouseEvent *event)
{
    const int index = tabAt(event->pos());
    if (std::exchange(m_hovered, index) != index)
        update();
    if (!m_pressedAt || !event->buttons().testFlag(Qt::LeftButton))
        return;
    m_isDragging |= (event->pos() - *m_pressedAt).manhattanLength() >= QApplication::startDragDistance();
    if (!m_isDragging)
        return;
    setCursor(isOffStrip(event->pos()) ? Qt::DragMoveCursor : Qt::ClosedHandCursor);
    if (index < 0 || index == currentIndex())
        return;
    // A tab moves once it would lie under the pointer, or else it would swap with a wider one for ever.
    const QRect target = tabRect(index);
    const int fromFarEdge =
        index > currentIndex() ? target.right() - event->pos().x() : event->pos().x() - target.left();
    if (fromFarEdge < tabRect(currentIndex()).width())
        moveTab(currentIndex(), index);
}

void TabStrip::mouseReleaseEvent(QMouseEvent *event)
{
    QTabBar::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || !std::exchange(m_pressedAt, std::nullopt))
        return;
    unsetCursor();
    if (!std::exchange(m_isDragging, false))
        emit clicked(currentIndex());
    else if (isOffStrip(event->pos()))
        emit draggedOff(event->globalPosition().toPoint());
}

void TabStrip::leaveEvent(QEvent *event)
{
    m_hovered = -1;
    shareWidth();
    QTabBar::leaveEvent(event);
}

} // namespace Podhatch
