#include "ui/features/logs/logview.h"

#include "core/base/boundedtext.h"
#include "core/logs/logmeaning.h"
#include "ui/features/logs/logheader.h"
#include "ui/features/logs/logreading.h"

#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

LogView::LogView(const LogDocument &document, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_document(document)
    , m_reading(new LogReading(*this))
    , m_header(new LogHeader(this))
{
    setObjectName("logView");
    setAccessibleName(tr("Log"));
    setFrameShape(NoFrame);
    setFont(fixedFont());
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(24);
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.callOnTimeout(this, &LogView::refresh);
    connect(&document, &LogDocument::changed, this, [this] {
        if (isVisible() && !m_refreshTimer.isActive())
            m_refreshTimer.start(30);
    });
    connect(&document, &LogDocument::refiltered, this, [this] { m_laid.clear(); });
    connect(&document, &LogDocument::renumbered, this, &LogView::renumber);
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
    restyle();
}

void LogView::setRaw(bool isRaw)
{
    m_look.isRaw = isRaw;
    m_top = {shownLineOf(m_top.number)};
    m_anchor = m_cursor = {shownLineOf(m_cursor.number)};
    m_look.match = shownLineOf(m_match);
    horizontalScrollBar()->setRange(0, 0);
    restyle();
}

void LogView::setFollowing(bool follows)
{
    if (std::exchange(m_follows, follows) != follows)
        emit followingChanged(follows);
    refresh();
}

void LogView::setHighlight(const LogPattern &pattern)
{
    m_look.highlight = pattern;
    restyle();
}

void LogView::setClusterColours(const QList<QColor> &colours)
{
    if (std::exchange(m_look.clusterColours, colours) != colours)
        restyle();
}

void LogView::toggleColumn(const QByteArray &key)
{
    const std::optional<LogRow::Field> before = currentField();
    if (m_look.columns.removeIf([&key](const LogColumn &column) { return column.key == key; }) == 0)
        m_look.columns.append({key, fieldText(key, LogColumn::widest).size()});
    restyle();
    // The text before the caret has changed its length.
    const QList<LogRow::Field> fields = before ? layOut(m_cursor.number)->row.fields : QList<LogRow::Field>();
    const auto after = std::ranges::find(fields, before ? before->key : QByteArray(), &LogRow::Field::key);
    setCaret({m_cursor.number, after == fields.end() ? 0 : after->start});
}

void LogView::toggleFields()
{
    const qint64 number = likeliest();
    if (number < 0 || !layOut(number)->row.canOpen)
        return;
    const bool opens = !m_look.opened.remove(number);
    if (opens)
        m_look.opened.insert(number);
    m_laid.remove(number);
    m_anchor = m_cursor = {number, 0};
    // As many of its fields as fit come into sight, and so does the line itself.
    const Spot showingAll = moved({number, 0}, layOut(number)->layout.lineCount() - stripsOnScreen());
    m_top = std::min(std::max(m_top, showingAll), Spot{number, 0});
    setFollowing(!opens && m_top >= lastTop());
}

void LogView::showMatch(qint64 number)
{
    m_match = number;
    m_look.match = shownLineOf(number);
    m_laid.clear();
    if (number >= 0) {
        const LaidPtr laid = layOut(m_look.match);
        const int start = int(m_look.highlight.spansIn(laid->row.text).value(0).first);
        const QTextLine strip = laid->layout.lineForTextPosition(start);
        horizontalScrollBar()->setMaximum(
            std::max(horizontalScrollBar()->maximum(), int(strip.naturalTextWidth()) * int(!m_wraps)));
        const int x = int(strip.cursorToX(start));
        horizontalScrollBar()->setValue(x < viewport()->width() * 3 / 4 ? 0 : x - viewport()->width() / 2);
        m_top = moved({m_look.match, strip.lineNumber()}, -stripsOnScreen() / 2);
        m_anchor = m_cursor = {m_look.match, start};
        setFollowing(false);
    }
    viewport()->update();
}

void LogView::goTo(qint64 number)
{
    if (number < m_document.buffer().first())
        return;
    m_anchor = m_cursor = {shownLineOf(number), 0};
    m_top = moved(m_cursor, -stripsOnScreen() / 2);
    setFollowing(false);
}

void LogView::setMarked(qint64 number)
{
    m_marked = number;
    viewport()->update();
}

void LogView::renumber(const LogDocument::Renumbering &newNumberOf)
{
    for (qint64 *number : {&m_top.number, &m_anchor.number, &m_cursor.number, &m_match, &m_look.match, &m_marked})
        *number = newNumberOf(*number);
    for (const qint64 number : std::exchange(m_look.opened, {}))
        m_look.opened.insert(newNumberOf(number));
    if (m_cursor.number < 0)
        m_anchor = m_cursor;
    m_laid.clear();
}

qint64 LogView::bottomRow() const
{
    const std::vector<Placed> lines = visibleLines();
    return lines.empty() ? topRow() - 1 : m_document.rowOf(lines.back().number);
}

qint64 LogView::caret() const
{
    const LogBuffer &buffer = m_document.buffer();
    return m_cursor.number >= buffer.first() && m_cursor.number < buffer.end() ? m_cursor.number : -1;
}

qint64 LogView::current() const
{
    return std::ranges::count(visibleLines(), m_cursor.number, &Placed::number) > 0 ? m_cursor.number : -1;
}

qint64 LogView::likeliest() const
{
    const std::vector<Placed> lines = visibleLines();
    const qint64 number = current();
    return number >= 0 || lines.empty() ? number : lines.back().number;
}

std::optional<LogRow::Field> LogView::currentField() const
{
    const LaidPtr laid = current() < 0 ? nullptr : layOut(m_cursor.number);
    const LogRow::Field *field = laid ? laid->row.fieldAt(m_cursor.offset) : nullptr;
    return field ? std::optional(*field) : std::nullopt;
}

QByteArrayList LogView::columns() const
{
    QByteArrayList keys;
    for (const LogColumn &column : m_look.columns)
        keys.append(column.key);
    return keys;
}

QByteArrayList LogView::keysOnScreen() const
{
    constexpr qsizetype most = 60;
    QByteArrayList keys;
    LogFields fields;
    for (const Placed &line : visibleLines()) {
        if (line.laid->row.mark.shape != LogShape::Fields)
            continue;
        fields.read(m_document.buffer().wholeAt(line.number).text);
        const LogRoles roles = LogRoles::of(fields);
        for (qsizetype index = 0; index < fields.count() && keys.size() < most; ++index) {
            const QByteArray key = fields.key(index).toByteArray();
            if (index != roles.level && index != roles.time && index != roles.message && !keys.contains(key))
                keys.append(key);
        }
    }
    return keys;
}

QString LogView::visibleText() const
{
    QString text;
    for (const Placed &line : visibleLines())
        text += line.laid->layout.text() + u'\n';
    return text.replace(QChar::LineSeparator, u'\n');
}

bool LogView::isShownAsWritten(qint64 number) const
{
    return m_look.isRaw || m_document.buffer().at(number).mark.shape == LogShape::Plain;
}

bool LogView::isFolded(qint64 number) const
{
    return m_document.buffer().at(number).isRest && !isShownAsWritten(number);
}

qint64 LogView::shownLineOf(qint64 number) const
{
    while (isFolded(number))
        --number;
    return number;
}

LogView::LaidPtr LogView::layOut(qint64 number) const
{
    if (std::exchange(m_isLaidDark, isDark()) != isDark())
        m_laid.clear();
    if (const LaidPtr *known = m_laid.object(number))
        return *known;
    const auto laid = std::make_shared<Laid>();
    laid->row = LogRow::of(m_document, m_look, number);
    QTextLayout &layout = laid->layout;
    layout.setText(withExcessAccentsMasked(laid->row.text));
    layout.setFont(font());
    QTextOption option(Qt::AlignLeft);
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(m_wraps ? QTextOption::WrapAnywhere : QTextOption::NoWrap);
    // Tabs count from the end of the label, so that the frames of a stack trace keep their indent.
    const qreal space = QFontMetricsF(font()).horizontalAdvance(u' ');
    option.setTabStopDistance(space * 8);
    QList<qreal> stops;
    for (int stop = 1; stop <= 20 && laid->row.text.contains(u'\t'); ++stop)
        stops.append(space * (laid->row.prefixSize + stop * 8));
    option.setTabArray(stops);
    layout.setTextOption(option);
    layout.setFormats(laid->row.formats);
    layout.setCacheEnabled(true);
    layout.beginLayout();
    for (QTextLine strip; (strip = layout.createLine()).isValid();) {
        strip.setLineWidth(std::max(viewport()->width() - margin - 3 * Metric::step, 80));
        strip.setPosition({0, qreal(strip.lineNumber() * stripHeight())});
    }
    layout.endLayout();
    if (number < m_document.buffer().end())
        m_laid.insert(number, new LaidPtr(laid),
                      std::max<qsizetype>(laid->row.text.size(), LogBuffer::longestLine / 3));
    return laid;
}

std::vector<LogView::Placed> LogView::visibleLines() const
{
    std::vector<Placed> lines;
    int top = -m_top.offset * stripHeight();
    for (qint64 row = topRow(); row < m_document.rowCount() && top < viewport()->height(); ++row) {
        if (const qint64 number = m_document.numberAt(row); !isFolded(number)) {
            lines.push_back({number, top, layOut(number)});
            top += lines.back().laid->layout.lineCount() * stripHeight();
        }
    }
    return lines;
}

int LogView::textLeft() const
{
    return margin - horizontalScrollBar()->value();
}

LogView::Spot LogView::moved(Spot from, int strips) const
{
    const auto stripsOf = [this](qint64 row) {
        const qint64 number = m_document.numberAt(row);
        if (isFolded(number))
            return 0;
        return !m_wraps && isShownAsWritten(number) ? 1 : layOut(number)->layout.lineCount();
    };
    qint64 row = m_document.rowOf(from.number);
    int offset = from.offset + strips;
    while (offset < 0 && row > 0)
        offset += stripsOf(--row);
    while (row < m_document.rowCount() && offset >= stripsOf(row))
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

// A column only ever grows, so that scrolling does not shake the lines.
void LogView::fitColumns()
{
    const bool hasHeader = !m_look.columns.isEmpty() && !m_look.isRaw;
    const int height = hasHeader ? stripHeight() + 2 * Metric::step : 0;
    m_header->setVisible(hasHeader);
    if (viewportMargins().top() != height)
        setViewportMargins(0, height, 0, 0);
    if (!hasHeader)
        return;
    m_header->setGeometry(0, 0, viewport()->width(), height);
    LogFields fields;
    for (const Placed &line : visibleLines()) {
        if (!line.laid->row.canOpen)
            continue;
        fields.read(m_document.buffer().wholeAt(line.number).text);
        for (LogColumn &column : m_look.columns) {
            if (const qsizetype width = column.cellOf(fields).size(); width > column.width) {
                column.width = width;
                m_laid.clear();
            }
        }
    }
}

void LogView::restyle()
{
    m_laid.clear();
    refresh();
}

void LogView::refresh()
{
    if (std::exchange(m_laidPrefix, m_document.prefix()) != m_document.prefix())
        m_laid.clear();
    const Spot last = lastTop();
    // While a filter is at work its rows are incomplete, and no reason to lose the place.
    if (m_follows || (m_top > last && !m_document.isFiltering()))
        m_top = last;
    else if (m_top.number < m_document.buffer().first())
        m_top = {m_document.buffer().first()};
    {
        const QScopedValueRollback settingBar(m_isSettingBar, true);
        verticalScrollBar()->setRange(0, int(m_document.rowOf(last.number)) + (last.offset > 0 ? 1 : 0));
        verticalScrollBar()->setPageStep(stripsOnScreen());
        verticalScrollBar()->setValue(m_top >= last ? verticalScrollBar()->maximum() : int(topRow()));
    }
    fitColumns();
    viewport()->update();
    emit placeChanged();
}

void LogView::resizeEvent(QResizeEvent *event)
{
    m_laid.setMaxCost((stripsOnScreen() + 12) * LogBuffer::longestLine); // A screen of the longest lines must fit.
    if (m_wraps && event->size().width() != event->oldSize().width())
        m_laid.clear();
    refresh();
}

void LogView::showEvent(QShowEvent *)
{
    refresh();
}

void LogView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange)
        m_laid.clear();
    QAbstractScrollArea::changeEvent(event);
}

} // namespace Podhatch
