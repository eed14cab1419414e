#include "ui/kit/codeedit.h"

#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

namespace Podhatch {

CodeEdit::CodeEdit(QWidget *parent)
    : QPlainTextEdit(parent)
    , m_gutter(new QWidget(this))
{
    setObjectName("editor");
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setFont(fixedFont());
    setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(u' ') * 4);
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEdit::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    placeGutter();
}

void CodeEdit::highlightAs(const QString &fileName)
{
    m_highlighter.reset();
    // Colouring runs over the whole text at once.
    if (!fileName.isEmpty() && document()->characterCount() <= 512 << 10)
        m_highlighter = Highlighter::create(document(), fileName);
}

void CodeEdit::replaceText(const QString &text, const QString &fileName)
{
    const int position = textCursor().position();
    const int scrolled = verticalScrollBar()->value();
    highlightAs({});
    setPlainText(text);
    highlightAs(fileName);
    QTextCursor cursor(document());
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
    document()->setModified(false);
}

void CodeEdit::attach(FindBar *bar)
{
    connect(bar, &FindBar::searched, this,
            [this, bar](FindBar::Step step) { bar->setFound(findText(bar->text(), bar->caseSensitivity(), step)); });
    connect(bar, &FindBar::closed, this, qOverload<>(&QWidget::setFocus));
}

bool CodeEdit::findText(const QString &text, Qt::CaseSensitivity sensitivity, FindBar::Step step)
{
    QTextDocument::FindFlags flags;
    flags.setFlag(QTextDocument::FindCaseSensitively, sensitivity == Qt::CaseSensitive);
    flags.setFlag(QTextDocument::FindBackward, step == FindBar::Step::Previous);
    QTextCursor from = textCursor();
    if (step == FindBar::Step::Here)
        from.setPosition(from.selectionStart());
    QTextCursor found = document()->find(text, from, flags);
    if (found.isNull())
        found = document()->find(text, step == FindBar::Step::Previous ? document()->characterCount() - 1 : 0, flags);
    setTextCursor(found.isNull() ? from : found);
    return !found.isNull();
}

void CodeEdit::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_highlighter)
        m_highlighter->followPalette();
}

void CodeEdit::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

// Also with Shift, which would otherwise put a Unicode line separator into the file.
void CodeEdit::keyPressEvent(QKeyEvent *event)
{
    if (m_indentsWithSpaces && !isReadOnly() && event->key() == Qt::Key_Tab && !event->modifiers()) {
        insertPlainText(QString(2, u' '));
        return;
    }
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)) {
        QPlainTextEdit::keyPressEvent(event);
        return;
    }
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const auto *const firstWord =
        std::ranges::find_if(before, [](QChar each) { return each != u' ' && each != u'\t'; });
    insertPlainText(u'\n' + before.first(firstWord - before.cbegin()));
    ensureCursorVisible();
}

bool CodeEdit::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEdit::placeGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 6 * Metric::step;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeEdit::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), colourOf(Token::Page));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > m_gutter->height())
            break;
        const bool isCurrent = block == textCursor().block();
        if (isCurrent)
            paintCard(
                painter,
                QRectF(Metric::step, top, m_gutter->width() - 3 * Metric::step, blockBoundingRect(block).height()),
                colourOf(hasFocus() ? Token::Selection : Token::Hover), {}, Metric::step);
        painter.setPen(colourOf(isCurrent ? Tone::Text : Tone::Muted));
        painter.drawText(QRectF(0, top, m_gutter->width() - 3 * Metric::step, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace Podhatch
