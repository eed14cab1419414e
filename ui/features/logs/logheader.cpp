#include "ui/features/logs/logheader.h"

#include "core/base/boundedtext.h"
#include "ui/kit/theme.h"

#include <QPainter>

namespace Podhatch {

LogHeader::LogHeader(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("logHeader");
    hide();
}

void LogHeader::setTitles(const QString &text, int left)
{
    if (text == m_text && left == m_left)
        return;
    m_text = text;
    m_left = left;
    setAccessibleName(text.simplified());
    update();
}

void LogHeader::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Token::Panel));
    painter.fillRect(0, height() - 1, width(), 1, colourOf(Token::Line));
    painter.setFont(parentWidget()->font());
    painter.setPen(colourOf(Tone::Muted));
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.drawText(rect().adjusted(m_left, 0, 0, -1), Qt::AlignLeft | Qt::AlignVCenter,
                     withExcessAccentsMasked(m_text));
}

} // namespace Podhatch
