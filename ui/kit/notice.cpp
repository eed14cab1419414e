#include "ui/kit/notice.h"

#include "ui/kit/painting.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace Podhatch {

namespace {

constexpr int noticeGap = 2 * Metric::step;
constexpr int widestPage = 520;
constexpr int lowestPageWithIcon = 260;

// A page's icon, on a disc of its tone.
class Emblem : public IconLabel
{
public:
    explicit Emblem(const Notice &notice)
        : IconLabel(12 * Metric::step)
        , m_notice(notice)
    {
        setContentsMargins(QMargins() + 3 * Metric::step);
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        QPainter painter(this);
        paintCard(painter, rect(), tintOf(m_notice.tone()), {}, width() / 2.0);
        painter.end();
        IconLabel::paintEvent(event);
    }

private:
    const Notice &m_notice;
};

} // namespace

Notice::Notice(Form form, QWidget *parent)
    : QWidget(parent)
    , m_form(form)
    , m_icon(form == Form::Page ? new Emblem(*this) : new IconLabel(4 * Metric::step))
    , m_title((new TextLabel)->bold(form == Form::Page ? 1.25 : 1)->paragraph())
    , m_text((new TextLabel)->paragraph())
    , m_advice((new TextLabel({}, Tone::Muted))->paragraph())
    , m_extraSlot(new QVBoxLayout)
    , m_buttons(new QHBoxLayout)
    , m_body(new QVBoxLayout)
{
    m_buttons->setSpacing(noticeGap);
    m_body->setSpacing(noticeGap);
    if (form == Form::Banner)
        buildBanner();
    else
        buildPage();
}

void Notice::buildBanner()
{
    auto *words = new QVBoxLayout;
    words->setSpacing(Metric::step);
    for (QWidget *label : {m_title, m_text, m_advice})
        words->addWidget(label);
    words->addLayout(m_extraSlot);
    m_title->atMost(3);
    m_text->atMost(10);
    m_advice->atMost(16); // It may quote a login plugin.

    auto *message = new QHBoxLayout;
    message->setSpacing(noticeGap);
    message->addWidget(m_icon, 0, Qt::AlignTop);
    message->addLayout(words, 1);
    auto *level = new QVBoxLayout; // A single line is level with the buttons.
    level->setSpacing(0);
    level->addStretch();
    level->addLayout(message);
    level->addStretch();

    m_body->setContentsMargins(3 * Metric::step, noticeGap, noticeGap, noticeGap);
    m_body->addLayout(level, 1);
    m_body->addLayout(m_buttons);
    m_body->setAlignment(m_buttons, Qt::AlignLeft | Qt::AlignVCenter);
    setLayout(m_body);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Notice::buildPage()
{
    auto *buttonRow = new QHBoxLayout;
    buttonRow->setContentsMargins(0, noticeGap, 0, 0);
    buttonRow->addStretch();
    buttonRow->addLayout(m_buttons);
    buttonRow->addStretch();

    m_body->addStretch(2);
    m_body->addWidget(m_icon, 0, Qt::AlignHCenter);
    m_body->addSpacing(Metric::step);
    for (TextLabel *label : {m_title, m_text, m_advice}) {
        label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
        m_body->addWidget(label);
    }
    m_body->addLayout(m_extraSlot);
    m_body->addLayout(buttonRow);
    m_body->addStretch(3);
    auto *page = new QWidget;
    page->setLayout(m_body);

    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(page);
    for (QWidget *layer : {page, scroll->viewport()}) // The page has the ground of whatever it stands in for.
        layer->setAutoFillBackground(false);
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
    arrange();
    if (m_form == Form::Banner) {
        m_title->setTone(tone == Tone::Muted ? Tone::Text : tone);
        show();
    }
    update();
}

QPushButton *Notice::addButton(const QString &text, const char *objectName, const std::function<void()> &action)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    connect(button, &QPushButton::clicked, this, action);
    const auto hasButton = [](QWidget *added) {
        return qobject_cast<QPushButton *>(added) || added->findChild<QPushButton *>();
    };
    if (std::ranges::none_of(m_added, hasButton))
        makePrimary(*button);
    m_buttons->addWidget(button);
    button->show(); // The layout would show it later, and until then it could not take the focus.
    m_added.append(button);
    arrange();
    return button;
}

QPushButton *Notice::addDismissButton(const QString &text)
{
    QPushButton *button = addButton(text, "dismissButton", [this] { hide(); });
    makePrimary(*button, false);
    return button;
}

void Notice::setExtra(QWidget *widget)
{
    // A form's own button is the likely action.
    if (auto *own = widget->findChild<QPushButton *>()) {
        makePrimary(*own);
        for (QWidget *added : std::as_const(m_added)) {
            if (auto *button = qobject_cast<QPushButton *>(added))
                makePrimary(*button, false);
        }
    }
    m_extraSlot->addWidget(widget);
    widget->show(); // At once, as a button.
    m_added.append(widget);
}

// Where buttons would squeeze the words, they go below them, or on a page below each other.
void Notice::resizeEvent(QResizeEvent *)
{
    arrange();
}

void Notice::arrange()
{
    int buttonsWidth = 0;
    for (QWidget *added : std::as_const(m_added))
        buttonsWidth += qobject_cast<QPushButton *>(added) ? added->sizeHint().width() + noticeGap : 0;
    if (m_form == Form::Page) {
        const int side = std::max((width() - std::max(widestPage, buttonsWidth + 2 * noticeGap)) / 2, 2 * noticeGap);
        m_body->setContentsMargins(side, noticeGap, side, noticeGap);
        m_buttons->setDirection(width() < buttonsWidth + 6 * noticeGap ? QBoxLayout::TopToBottom
                                                                       : QBoxLayout::LeftToRight);
        m_icon->setHidden(height() < lowestPageWithIcon);
        return;
    }
    // The card keeps its distance from the edges, unless its parent sees to that.
    const QLayout *around = parentWidget() ? parentWidget()->layout() : nullptr;
    const bool isInset = around && around->contentsMargins().left() >= noticeGap;
    setContentsMargins(isInset ? QMargins() : QMargins(noticeGap, Metric::step, noticeGap, Metric::step));
    const bool isNarrow = width() < buttonsWidth + 380;
    m_body->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    const bool isColumn = width() < buttonsWidth + 7 * noticeGap;
    m_buttons->setDirection(isColumn ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    const bool isIndented = isNarrow && !isColumn && buttonsWidth > 0;
    m_buttons->setContentsMargins(isIndented ? m_icon->width() + noticeGap : 0, 0, 0, 0);
}

void Notice::paintEvent(QPaintEvent *)
{
    if (m_form == Form::Page)
        return;
    QPainter painter(this);
    paintCard(painter, contentsRect(), tintOf(m_tone));
}

} // namespace Podhatch
