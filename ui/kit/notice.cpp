#include "ui/kit/notice.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace Podhatch {

Notice::Notice(Form form, QWidget *parent)
    : QWidget(parent)
    , m_form(form)
    , m_icon(new IconLabel(form == Form::Page ? 36 : 20))
    , m_title((new TextLabel)->bold(form == Form::Page ? 1.3 : 1)->paragraph())
    , m_text((new TextLabel)->paragraph())
    , m_advice((new TextLabel({}, Tone::Muted))->paragraph())
    , m_extraSlot(new QVBoxLayout)
    , m_buttons(new QHBoxLayout)
    , m_body(new QHBoxLayout)
{
    auto *words = new QVBoxLayout;
    words->setSpacing(form == Form::Page ? 8 : 3);
    for (QWidget *label : {m_title, m_text, m_advice})
        words->addWidget(label);
    words->addLayout(m_extraSlot);
    m_buttons->setSpacing(6);

    auto *row = new QHBoxLayout;
    row->setSpacing(form == Form::Page ? 16 : 10);
    row->addWidget(m_icon, 0, form == Form::Page ? Qt::AlignTop : Qt::AlignVCenter);
    m_body->addLayout(words, 1);
    row->addLayout(m_body, 1);
    if (form == Form::Banner) {
        m_body->setSpacing(8);
        m_body->addLayout(m_buttons);
        m_body->setAlignment(m_buttons, Qt::AlignLeft | Qt::AlignVCenter);
        row->setContentsMargins(12, 7, 10, 7);
        m_title->atMost(3);
        m_text->atMost(10);
        m_advice->atMost(16); // It may quote a login plugin.
        setLayout(row);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        hide();
        return;
    }

    auto *buttonRow = new QHBoxLayout;
    buttonRow->setContentsMargins(0, 6, 0, 0);
    buttonRow->addLayout(m_buttons);
    buttonRow->addStretch();
    words->addLayout(buttonRow);

    auto *column = new QVBoxLayout;
    column->addStretch(2);
    column->addLayout(row);
    column->addStretch(3);
    auto *page = new QWidget;
    auto *centred = new QHBoxLayout(page);
    centred->addStretch(1);
    centred->addLayout(column, 3);
    centred->addStretch(1);

    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    auto *whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(scroll);
}

void Notice::present(const char *iconName, Tone tone, const QString &title, const QString &text, const QString &advice)
{
    m_tone = tone;
    m_icon->setIcon(icon(iconName, tone));
    for (const auto &[label, content] :
         {std::pair(m_title, title), std::pair(m_text, text), std::pair(m_advice, advice)}) {
        label->setText(content);
        label->setVisible(!content.isEmpty());
    }
    setAccessibleName(title);
    setAccessibleDescription(text + u' ' + advice);
    // One of them may be the button whose click led here.
    for (QWidget *added : std::exchange(m_added, {})) {
        added->hide();
        added->deleteLater();
    }
    if (m_form == Form::Banner)
        show();
    update();
}

QPushButton *Notice::addButton(const QString &text, const char *objectName, const std::function<void()> &action)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    connect(button, &QPushButton::clicked, this, action);
    m_buttons->addWidget(button);
    m_added.append(button);
    arrange();
    return button;
}

QPushButton *Notice::addDismissButton(const QString &text)
{
    return addButton(text, "dismissButton", [this] { hide(); });
}

void Notice::setExtra(QWidget *widget)
{
    m_extraSlot->addWidget(widget);
    m_added.append(widget);
}

// Where buttons would squeeze the words, they go below them, or on a page below each other.
void Notice::resizeEvent(QResizeEvent *)
{
    arrange();
}

void Notice::arrange()
{
    const bool isPage = m_form == Form::Page;
    const bool isNarrow = width() < m_added.size() * 130 + (isPage ? 100 : 380);
    (isPage ? m_buttons : m_body)->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void Notice::paintEvent(QPaintEvent *)
{
    if (m_form == Form::Page)
        return;
    QPainter painter(this);
    const QColor base = palette().color(QPalette::Base);
    painter.fillRect(rect(), blend(base, colourOf(m_tone), 0.12));
    painter.fillRect(0, height() - 1, width(), 1, blend(base, colourOf(m_tone), 0.35));
}

} // namespace Podhatch
