#include "ui/kit/findbar.h"

#include "ui/kit/widgets.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace Podhatch {

FindBar::FindBar(Step onEnter, QWidget *parent)
    : QWidget(parent)
    , m_onEnter(onEnter)
    , m_field(new QLineEdit)
    , m_verdict(new TextLabel({}, Tone::Bad))
{
    m_field->setObjectName("findField");
    m_field->setPlaceholderText(tr("Find"));
    m_field->setAccessibleName(tr("Find"));
    m_field->setMaximumWidth(360);
    m_field->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    m_verdict->setObjectName("findVerdict");
    QToolButton *previous = toolButton("up", tr("Previous match"), "findPreviousButton");
    QToolButton *next = toolButton("down", tr("Next match"), "findNextButton");
    QToolButton *close = toolButton("close", tr("Close (Esc)"), "findCloseButton");

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(2 * Metric::step, Metric::step + 1, 2 * Metric::step, Metric::step);
    layout->setSpacing(Metric::step);
    layout->addWidget(m_field, 1);
    layout->addWidget(previous);
    layout->addWidget(next);
    layout->addSpacing(Metric::step);
    layout->addWidget(m_verdict);
    layout->addStretch();
    layout->addWidget(close);
    hide();

    connect(m_field, &QLineEdit::textEdited, this, [this] { find(Step::Here); });
    connect(previous, &QToolButton::clicked, this, [this] { find(Step::Previous); });
    connect(next, &QToolButton::clicked, this, [this] { find(Step::Next); });
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
}

void FindBar::open(const QString &text)
{
    if (!text.isEmpty())
        m_field->setText(text);
    m_verdict->clear();
    show();
    m_field->selectAll();
    m_field->setFocus();
}

void FindBar::find(Step step)
{
    m_verdict->clear();
    emit searched(step);
}

void FindBar::setFound(bool found)
{
    m_verdict->setTone(Tone::Bad);
    m_verdict->setText(found || text().isEmpty() ? QString() : tr("Not found"));
}

void FindBar::setCount(qsizetype position, qsizetype total)
{
    m_verdict->setTone(Tone::Muted);
    m_verdict->setText(position > 0 ? tr("%L1 of %L2").arg(position).arg(total) : tr("%L1 found").arg(total));
}

QString FindBar::text() const
{
    return m_field->text();
}

Qt::CaseSensitivity FindBar::caseSensitivity() const
{
    return text() == text().toLower() ? Qt::CaseInsensitive : Qt::CaseSensitive;
}

void FindBar::dismiss()
{
    emit closed();
    hide();
}

void FindBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Token::Panel));
    painter.fillRect(0, 0, width(), 1, colourOf(Token::Line));
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        find(event->modifiers().testFlag(Qt::ShiftModifier) == (m_onEnter == Step::Next) ? Step::Previous : Step::Next);
    else
        QWidget::keyPressEvent(event);
}

} // namespace Podhatch
