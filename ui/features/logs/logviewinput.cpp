#include "ui/features/logs/logview.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace Podhatch {

void LogView::selectAll()
{
    m_anchor = {m_document.buffer().first()};
    m_cursor = {m_document.buffer().end()};
    viewport()->update();
}

QString LogView::writtenText(qint64 number) const
{
    const LogBuffer &buffer = m_document.buffer();
    const LogBuffer::Line line = isShownAsWritten(number) ? buffer.at(number) : buffer.wholeAt(number);
    return m_document.prefix().of(line) + LogText::parse(line.text).text + (line.goesOn ? ""_L1 : "\n"_L1);
}

QString LogView::selectedText() const
{
    const auto [from, to] = std::minmax(m_anchor, m_cursor);
    if (from == to)
        return {};
    if (from.number == to.number && !isShownAsWritten(from.number)) {
        const QString shown = layOut(from.number)->row.text;
        if (from.offset > 0 || to.offset < shown.size())
            return shown.left(to.offset).mid(from.offset).replace(QChar::LineSeparator, u'\n');
    }
    QString text;
    for (qint64 row = m_document.rowOf(from.number); row < m_document.rowCount() && Spot{m_document.numberAt(row)} < to;
         ++row) {
        const qint64 number = m_document.numberAt(row);
        if (isFolded(number))
            continue;
        const QString line = writtenText(number);
        if (isShownAsWritten(number))
            text +=
                line.left(number == to.number ? to.offset : line.size()).mid(number == from.number ? from.offset : 0);
        else
            text += line;
    }
    return text;
}

QString LogView::copiedText() const
{
    if (m_anchor != m_cursor || current() < 0)
        return selectedText();
    const std::optional<LogRow::Field> field = currentField();
    if (!field)
        return writtenText(m_cursor.number);
    QStringList lines;
    for (const QByteArray &line : field->value.split('\n'))
        lines.append(LogText::parse(line).text);
    return lines.join(u'\n');
}

LogView::Spot LogView::spotAt(QPoint position) const
{
    for (const Placed &line : visibleLines()) {
        const QTextLayout &layout = line.laid->layout;
        if (const int strip = std::max(position.y() - line.top, 0) / stripHeight(); strip < layout.lineCount())
            return {line.number, layout.lineAt(strip).xToCursor(position.x() - textLeft())};
    }
    return {m_document.buffer().end()};
}

LogView::Spot LogView::stripOf(Spot character) const
{
    const LaidPtr laid = layOut(character.number);
    const QTextLine strip = laid->layout.lineForTextPosition(character.offset);
    return {character.number, strip.isValid() ? strip.lineNumber() : 0};
}

QRect LogView::rectOf(Spot character) const
{
    for (const Placed &line : visibleLines()) {
        if (line.number != character.number)
            continue;
        const QTextLine strip = line.laid->layout.lineForTextPosition(character.offset);
        if (!strip.isValid())
            break;
        const int left = int(strip.cursorToX(character.offset));
        return {left + textLeft(), line.top + strip.lineNumber() * stripHeight(),
                std::max(int(strip.cursorToX(character.offset + 1)) - left, 1), stripHeight()};
    }
    return {};
}

std::optional<LogView::Button> LogView::buttonAt(QPoint position) const
{
    for (const Button &button : buttonsAt(position.y())) {
        if (button.area.contains(position))
            return button;
    }
    return {};
}

void LogView::setCaret(Spot character, bool selects)
{
    m_cursor = character;
    if (!selects || m_anchor.number < 0)
        m_anchor = character;
    viewport()->update();
    emit placeChanged();
}

// A caret that is out of sight comes back at the bottom of the screen, where the latest lines are.
void LogView::moveCaret(int strips, bool selects)
{
    if (m_document.rowCount() == 0)
        return;
    const Spot end = moved({m_document.buffer().end()}, -1);
    const bool isInSight = viewport()->rect().contains(0, rectOf(m_cursor).center().y()) && current() >= 0;
    const Spot wanted = isInSight ? moved(stripOf(m_cursor), strips) : moved(m_top, stripsOnScreen() - 1);
    const Spot strip = std::min(wanted, end);
    m_top = std::min(std::max(m_top, moved(strip, 1 - stripsOnScreen())), strip);
    if (selects && wanted > end)
        setCaret({m_document.buffer().end()}, true);
    else
        setCaret({strip.number, layOut(strip.number)->layout.lineAt(strip.offset).textStart()}, selects && isInSight);
    setFollowing(strips > 0 && strip == end && !selects);
}

bool LogView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        viewport()->update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const std::optional<Button> button = buttonAt(help->pos());
        QToolTip::showText(help->globalPos(), button ? plainToolTip(button->text) : QString(), this);
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void LogView::wheelEvent(QWheelEvent *event)
{
    const int turned = event->angleDelta().y();
    if (std::abs(turned) <= std::abs(event->angleDelta().x()) || event->modifiers()) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    m_wheelRest += turned * QApplication::wheelScrollLines();
    if (const int strips = m_wheelRest / QWheelEvent::DefaultDeltasPerStep; strips != 0)
        scrollTo(moved(m_top, -strips));
    m_wheelRest %= QWheelEvent::DefaultDeltasPerStep;
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    switch (const int key = event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        moveCaret(key == Qt::Key_Up ? -1 : 1, event->modifiers().testFlag(Qt::ShiftModifier));
        break;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        scrollTo(moved(m_top, key == Qt::Key_PageUp ? -stripsOnScreen() : stripsOnScreen()));
        break;
    case Qt::Key_Home:
        goTo(m_document.numberAt(0));
        break;
    case Qt::Key_End:
        scrollTo(lastTop());
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        toggleFields();
        break;
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void LogView::mousePressEvent(QMouseEvent *event)
{
    const Spot spot = spotAt(event->pos());
    m_isClick = false;
    if (event->button() == Qt::RightButton) {
        if (const auto [from, to] = std::minmax(m_anchor, m_cursor); spot < from || spot > to)
            setCaret(spot);
    } else if (event->button() == Qt::LeftButton) {
        const std::optional<Button> button = buttonAt(event->pos());
        const bool hadSelection = m_anchor != m_cursor;
        setCaret(spot, !button && event->modifiers().testFlag(Qt::ShiftModifier));
        m_isClick = !button && !hadSelection && m_anchor == m_cursor;
        m_isSelecting = !button;
        if (button)
            emit commandRequested(button->command);
    }
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        m_pointer = event->pos();
        const bool isOnChevron = event->pos().x() < textLeft() && layOut(spotAt(event->pos()).number)->row.canOpen;
        viewport()->setCursor(isOnChevron || buttonAt(event->pos()) ? Qt::PointingHandCursor : Qt::IBeamCursor);
        viewport()->update();
        return;
    }
    if (!m_isSelecting)
        return;
    const int y = std::clamp(event->pos().y(), 0, stripsOnScreen() * stripHeight() - 1);
    m_top = moved(m_top, (event->pos().y() - y) / stripHeight());
    m_cursor = spotAt({event->pos().x(), y});
    m_isClick &= m_cursor == m_anchor;
    setFollowing(m_follows && m_cursor == m_anchor);
}

void LogView::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_isSelecting = false;
    if (m_anchor != m_cursor && QGuiApplication::clipboard()->supportsSelection())
        QGuiApplication::clipboard()->setText(selectedText(), QClipboard::Selection);
    m_beforeClick.reset();
    if (!std::exchange(m_isClick, false) || current() < 0)
        return;
    if (const LaidPtr laid = layOut(m_cursor.number); laid->row.canOpen && !laid->row.fieldAt(m_cursor.offset)) {
        m_beforeClick = m_top;
        toggleFields();
    }
}

void LogView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || event->pos().x() < textLeft() || buttonAt(event->pos())) {
        mousePressEvent(event);
        return;
    }
    if (const std::optional<Spot> top = std::exchange(m_beforeClick, {})) {
        toggleFields();
        m_top = *top;
        setFollowing(false);
    }
    m_anchor = m_cursor = spotAt(event->pos());
    const QString text = layOut(m_anchor.number)->row.text;
    const auto isInWord = [&text](int at) {
        return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || QStringView(u"-_./").contains(text[at]));
    };
    while (isInWord(m_anchor.offset - 1))
        --m_anchor.offset;
    while (isInWord(m_cursor.offset))
        ++m_cursor.offset;
    setCaret(m_cursor, true);
}

} // namespace Podhatch
