#include "ui/features/logs/logview.h"

#include "core/base/boundedtext.h"
#include "ui/features/logs/logreading.h"
#include "ui/kit/theme.h"
#include "ui/screen/terminalcolours.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int logMargin = 3 * Metric::step;

QTextCharFormat formatOf(const CellStyle &style)
{
    QTextCharFormat format;
    const QColor ink = resolveColour(style.foreground, colourOf(Tone::Text), isDark());
    const QColor paper = resolveColour(style.background, QApplication::palette().color(QPalette::Base), isDark());
    format.setForeground(style.reverse ? paper : ink);
    if (style.reverse || style.background != CellStyle::defaultColour)
        format.setBackground(style.reverse ? ink : paper);
    format.setFontWeight(style.bold ? QFont::Bold : QFont::Normal);
    format.setFontItalic(style.italic);
    format.setFontUnderline(style.underline);
    return format;
}

QTextCharFormat inked(const QColor &ink, const QColor &paper = {})
{
    QTextCharFormat format;
    format.setForeground(ink);
    if (paper.isValid())
        format.setBackground(paper);
    return format;
}

} // namespace

LogView::LogView(const LogDocument &document, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_document(document)
    , m_reading(new LogReading(*this))
{
    setObjectName("logView");
    setAccessibleName(tr("Log"));
    setFrameShape(NoFrame);
    setFont(fixedFont());
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
    horizontalScrollBar()->setSingleStep(24);
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.callOnTimeout(this, &LogView::refresh);
    connect(&document, &LogDocument::changed, this, [this] {
        if (!m_refreshTimer.isActive())
            m_refreshTimer.start(30);
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int row) {
        if (!m_isSettingBar)
            scrollTo(row == verticalScrollBar()->maximum() ? lastTop() : Spot{m_document.numberAt(row)});
    });
}

LogView::~LogView()
{
    delete m_reading; // It borrows the view.
}

void LogView::setWrapping(bool wraps)
{
    m_wraps = wraps;
    m_top.offset = 0;
    horizontalScrollBar()->setRange(0, 0);
    refresh();
}

void LogView::setFollowing(bool follows)
{
    if (std::exchange(m_follows, follows) != follows)
        emit followingChanged(follows);
    refresh();
}

void LogView::setHighlight(const LogPattern &pattern)
{
    m_highlight = pattern;
    viewport()->update();
}

void LogView::showMatch(qint64 number)
{
    m_match = number;
    if (number >= 0) {
        const std::unique_ptr<QTextLayout> layout = layOut(number);
        const int start = int(m_highlight.spansIn(layout->text()).value(0).first);
        const QTextLine strip = layout->lineForTextPosition(start);
        horizontalScrollBar()->setMaximum(
            std::max(horizontalScrollBar()->maximum(), int(layout->maximumWidth()) * int(!m_wraps)));
        const int x = int(strip.cursorToX(start));
        horizontalScrollBar()->setValue(x < viewport()->width() * 3 / 4 ? 0 : x - viewport()->width() / 2);
        m_top = moved({number, strip.lineNumber()}, -stripsOnScreen() / 2);
        setFollowing(false);
    }
    viewport()->update();
}

void LogView::selectAll()
{
    m_anchor = {m_document.buffer().first()};
    m_cursor = {m_document.buffer().end()};
    viewport()->update();
}

QString LogView::textOf(qint64 number) const
{
    const LogBuffer::Line line = m_document.buffer().at(number);
    return m_document.prefix().of(line) + LogText::parse(line.text).text;
}

QString LogView::selectedText() const
{
    const auto [from, to] = std::minmax(m_anchor, m_cursor);
    QString text;
    for (qint64 row = m_document.rowOf(from.number);
         row < m_document.rowCount() && m_document.numberAt(row) <= to.number; ++row) {
        const qint64 number = m_document.numberAt(row);
        const QString line = textOf(number) + (m_document.buffer().at(number).goesOn ? ""_L1 : "\n"_L1);
        text += line.left(number == to.number ? to.offset : line.size()).mid(number == from.number ? from.offset : 0);
    }
    return text;
}

QString LogView::visibleText() const
{
    QString text;
    for (const Placed &line : visibleLines())
        text += line.layout->text() + u'\n';
    return text;
}

std::unique_ptr<QTextLayout> LogView::layOut(qint64 number) const
{
    const LogBuffer::Line line = m_document.buffer().at(number);
    const LogText shown = LogText::parse(line.text);
    const QString time = m_document.prefix().timeOf(line);
    const QString prefix = time + m_document.prefix().labelOf(line);
    QList<QTextLayout::FormatRange> formats{
        {0, int(time.size()), inked(colourOf(Tone::Muted))},
        {int(time.size()), int(prefix.size() - time.size()), inked(seriesColour(line.source))}};
    const auto colour = [&](qsizetype start, qsizetype length, const QTextCharFormat &format) {
        formats.append({int(prefix.size() + start), int(length), format});
    };
    for (qsizetype i = 0; i < std::min<qsizetype>(shown.runs.size(), 400); ++i) {
        const qsizetype end = i + 1 < shown.runs.size() ? shown.runs[i + 1].start : shown.text.size();
        colour(shown.runs[i].start, end - shown.runs[i].start, formatOf(shown.runs[i].style));
    }
    if (line.isRemark)
        colour(0, shown.text.size(), inked(colourOf(Tone::Warning), tintOf(Tone::Warning)));
    for (const auto &[start, length] : m_document.filter().spansIn(shown.text))
        colour(start, length, inked(colourOf(Tone::Text), colourOf(Token::Selection)));
    for (const auto &[start, length] : m_highlight.spansIn(shown.text))
        colour(start, length,
               inked(colourOf(Token::OnMatch), colourOf(number == m_match ? Token::CurrentMatch : Token::Match)));

    auto layout = std::make_unique<QTextLayout>(withExcessAccentsMasked(prefix + shown.text), font());
    QTextOption option(Qt::AlignLeft);
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(m_wraps ? QTextOption::WrapAnywhere : QTextOption::NoWrap);
    option.setTabStopDistance(fontMetrics().horizontalAdvance(u' ') * 8);
    layout->setTextOption(option);
    layout->setFormats(formats);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    for (QTextLine strip; (strip = layout->createLine()).isValid();) {
        strip.setLineWidth(std::max(viewport()->width() - 2 * logMargin, 80));
        strip.setPosition({0, qreal(strip.lineNumber() * stripHeight())});
    }
    layout->endLayout();
    return layout;
}

std::vector<LogView::Placed> LogView::visibleLines() const
{
    std::vector<Placed> lines;
    int top = -m_top.offset * stripHeight();
    for (qint64 row = topRow(); row < m_document.rowCount() && top < viewport()->height(); ++row) {
        lines.push_back({m_document.numberAt(row), top, layOut(m_document.numberAt(row))});
        top += lines.back().layout->lineCount() * stripHeight();
    }
    return lines;
}

LogView::Spot LogView::moved(Spot from, int strips) const
{
    const auto stripsOf = [this](qint64 row) { return m_wraps ? layOut(m_document.numberAt(row))->lineCount() : 1; };
    qint64 row = m_document.rowOf(from.number);
    int offset = from.offset + strips;
    while (offset < 0 && row > 0)
        offset += stripsOf(--row);
    while (row < m_document.rowCount() && offset > 0 && offset >= stripsOf(row))
        offset -= stripsOf(row++);
    return {m_document.numberAt(row), std::max(offset, 0)};
}

LogView::Spot LogView::lastTop() const
{
    return moved({m_document.buffer().end()}, -stripsOnScreen());
}

void LogView::scrollTo(Spot top)
{
    m_top = top;
    setFollowing(top >= lastTop());
}

void LogView::refresh()
{
    const Spot last = lastTop();
    // While a filter is at work its rows are incomplete, and no reason to lose the place.
    if (m_follows || (m_top > last && !m_document.isFiltering()))
        m_top = last;
    else if (m_top.number < m_document.buffer().first())
        m_top = {m_document.buffer().first()};
    const QScopedValueRollback settingBar(m_isSettingBar, true);
    verticalScrollBar()->setRange(0, int(m_document.rowOf(last.number)) + (last.offset > 0 ? 1 : 0));
    verticalScrollBar()->setPageStep(stripsOnScreen());
    verticalScrollBar()->setValue(m_top >= last ? verticalScrollBar()->maximum() : int(topRow()));
    viewport()->update();
}

void LogView::paintEvent(QPaintEvent *)
{
    m_reading->noteChange();
    QPainter painter(viewport());
    painter.setPen(colourOf(Tone::Text));
    const auto [from, to] = std::minmax(m_anchor, m_cursor);
    int widest = 0;
    for (const Placed &line : visibleLines()) {
        QList<QTextLayout::FormatRange> selection;
        if (from != to && line.number >= from.number && line.number <= to.number) {
            const int start = line.number == from.number ? from.offset : 0;
            const int end = line.number == to.number ? to.offset : int(line.layout->text().size());
            selection.append({start, end - start,
                              inked(palette().color(QPalette::HighlightedText), palette().color(QPalette::Highlight))});
        }
        line.layout->draw(&painter, QPointF(logMargin - horizontalScrollBar()->value(), line.top + 1), selection,
                          viewport()->rect());
        widest = std::max(widest, m_wraps ? 0 : int(line.layout->lineAt(0).naturalTextWidth()) + 2 * logMargin);
    }
    if (const int beyond = widest - viewport()->width(); beyond > horizontalScrollBar()->maximum()) {
        horizontalScrollBar()->setPageStep(viewport()->width());
        horizontalScrollBar()->setMaximum(beyond);
    }
}

void LogView::resizeEvent(QResizeEvent *)
{
    refresh();
}

void LogView::wheelEvent(QWheelEvent *event)
{
    const int turned = event->angleDelta().y();
    if (turned == 0 || !m_wraps)
        QAbstractScrollArea::wheelEvent(event);
    else
        scrollTo(moved(m_top,
                       (turned > 0 ? -1 : 1) * std::max(std::abs(turned) * QApplication::wheelScrollLines() / 120, 1)));
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    const QHash<int, int> steps{
        {Qt::Key_Up, -1}, {Qt::Key_Down, 1}, {Qt::Key_PageUp, -stripsOnScreen()}, {Qt::Key_PageDown, stripsOnScreen()}};
    if (steps.contains(event->key()))
        scrollTo(moved(m_top, steps.value(event->key())));
    else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        scrollTo(event->key() == Qt::Key_Home ? Spot() : lastTop());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

LogView::Spot LogView::spotAt(QPoint position) const
{
    for (const Placed &line : visibleLines()) {
        if (const int strip = std::max(position.y() - line.top, 0) / stripHeight(); strip < line.layout->lineCount())
            return {line.number,
                    line.layout->lineAt(strip).xToCursor(position.x() - logMargin + horizontalScrollBar()->value())};
    }
    return {m_document.buffer().end()};
}

QRect LogView::rectOf(Spot character) const
{
    for (const Placed &line : visibleLines()) {
        if (line.number != character.number)
            continue;
        const QTextLine strip = line.layout->lineForTextPosition(character.offset);
        if (!strip.isValid())
            break;
        const int left = int(strip.cursorToX(character.offset));
        return {left + logMargin - horizontalScrollBar()->value(), line.top + strip.lineNumber() * stripHeight(),
                std::max(int(strip.cursorToX(character.offset + 1)) - left, 1), stripHeight()};
    }
    return {};
}

void LogView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_cursor = spotAt(event->pos());
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_anchor = m_cursor;
    viewport()->update();
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    const int y = std::clamp(event->pos().y(), 0, stripsOnScreen() * stripHeight() - 1);
    m_top = moved(m_top, (event->pos().y() - y) / stripHeight());
    m_cursor = spotAt({event->pos().x(), y});
    setFollowing(m_follows && m_cursor == m_anchor);
}

void LogView::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && m_anchor != m_cursor && QGuiApplication::clipboard()->supportsSelection())
        QGuiApplication::clipboard()->setText(selectedText(), QClipboard::Selection);
}

void LogView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_anchor = m_cursor = spotAt(event->pos());
    const QString text = textOf(m_anchor.number);
    const auto isInWord = [&text](int at) {
        return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || QStringView(u"-_./").contains(text[at]));
    };
    while (isInWord(m_anchor.offset - 1))
        --m_anchor.offset;
    while (isInWord(m_cursor.offset))
        ++m_cursor.offset;
    viewport()->update();
}

} // namespace Podhatch
