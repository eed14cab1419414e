#include "ui/window/tray.h"

#include "ui/kit/activityrow.h"
#include "ui/kit/navigationlook.h"
#include "ui/kit/notice.h"
#include "ui/views/frame.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace Podhatch {

namespace {

constexpr int drawerWidth = 360;

QList<Notice *> noticesShownIn(const QWidget *content)
{
    QList<Notice *> notices = content->findChildren<Notice *>();
    notices.removeIf([content](const Notice *notice) {
        return !notice->isVisibleTo(content) || notice->window() != content->window();
    });
    return notices;
}

int heightIn(const QWidget &content, int width)
{
    return content.hasHeightForWidth() ? content.heightForWidth(width) : content.sizeHint().height();
}

QString gistOf(const Notice &notice)
{
    return notice.title().isEmpty() ? notice.text() : notice.title();
}

} // namespace

Tray::Tray(Frame &frame, TransferList *transfers, QWidget *window)
    : QWidget(window)
    , m_frame(frame)
    , m_transfers(transfers)
    , m_header(new QWidget)
    , m_scroll(new QScrollArea)
    , m_notices(new QVBoxLayout)
    , m_nothing((new TextLabel(tr("Copies and port-forwards appear here."), Tone::Muted))->paragraph())
{
    setObjectName("tray");
    setAccessibleName(tr("Activity"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();

    auto *title = new TextLabel(accessibleName(), Tone::Muted);
    title->setFont(smallerFont(font(), QFont::DemiBold));
    QToolButton *foldButton = toolButton("section-open", tr("Hide the activity"), "foldTrayButton");
    foldButton->setIconSize({14, 14});
    foldButton->setFixedSize(6 * Metric::step, 6 * Metric::step);
    setFocusProxy(foldButton);
    auto *header = new QHBoxLayout(m_header);
    header->setContentsMargins(3 * Metric::step, 2, 2 * Metric::step, 2);
    header->addWidget(title, 1);
    header->addWidget(m_transfers->tools());
    header->addWidget(foldButton);

    m_nothing->setContentsMargins(3 * Metric::step, Metric::step, 3 * Metric::step, 3 * Metric::step);
    auto *content = new QWidget;
    auto *parts = new QVBoxLayout(content);
    parts->setContentsMargins({});
    parts->setSpacing(0);
    parts->addLayout(m_notices);
    parts->addWidget(m_transfers);
    parts->addWidget(m_nothing);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidgetResizable(true);
    m_scroll->setWidget(content);
    m_scroll->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    content->setMinimumWidth(1); // It is never wider than the tray, whatever is in it.
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 0, 0);
    layout->setSpacing(0);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(m_header);
    layout->addWidget(m_scroll, 1);

    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Tray::refresh);
    content->installEventFilter(this);
    frame.installEventFilter(this);
    connect(foldButton, &QToolButton::clicked, this, &Tray::fold);
    connect(m_transfers, &TransferList::changed, &m_timer, [this] { schedule(); });
    connect(&frame, &Frame::arranged, this, &Tray::place);
    // A question that answers the user's own act takes the focus, and must then be in sight.
    connect(qApp, &QApplication::focusChanged, &m_timer, [this](QWidget *, const QWidget *now) {
        if (isHidden() && now != focusProxy() && isAncestorOf(now)) {
            m_state = State::Opened;
            refresh();
        }
    });
    place();
}

void Tray::addNotices(QWidget *notices)
{
    m_notices->addWidget(notices);
    follow(notices);
}

void Tray::follow(QObject *notices)
{
    notices->installEventFilter(this);
    schedule();
}

void Tray::schedule()
{
    if (!m_timer.isActive())
        m_timer.start(0);
}

void Tray::open()
{
    m_state = State::Opened;
    refresh();
    setFocus(Qt::TabFocusReason);
    if (!m_news.isEmpty())
        scrollTo(m_news.first().first);
}

// Later, when it has its place.
void Tray::scrollTo(QWidget *part)
{
    // It may still be growing, as its words are wrapped.
    disconnect(m_following);
    m_following = connect(m_scroll->verticalScrollBar(), &QScrollBar::rangeChanged, part, [this, part] {
        if (!underMouse() && !hasFocusInside())
            m_scroll->ensureWidgetVisible(part, 0, 0);
    });
    QTimer::singleShot(0, part, [scroll = m_scroll, part] { scroll->ensureWidgetVisible(part, 0, 0); });
}

void Tray::fold()
{
    if (hasFocusInside())
        emit focusReleased();
    m_state = m_foot ? State::Folded : State::Usual;
    refresh();
}

ActivitySummary Tray::summary() const
{
    ActivitySummary summary = m_transfers->summary();
    if (const QList<Notice *> notices = noticesShownIn(m_scroll->widget());
        isHidden() && !notices.isEmpty() && summary.alert.isEmpty()) {
        summary.alert = gistOf(*notices.last());
        summary.alertTone = notices.last()->tone();
    }
    return summary;
}

// Each thing that it holds, most urgent first, with a text that changes when the user should look at it again.
QList<Tray::News> Tray::news() const
{
    QList<News> all;
    for (ActivityRow *row : m_transfers->rows()) {
        if (row->needsAttention())
            all.emplaceBack(row, row->status());
    }
    for (Notice *notice : noticesShownIn(m_scroll->widget()))
        all.emplaceBack(notice, gistOf(*notice));
    for (ActivityRow *row : m_transfers->rows())
        all.emplaceBack(row, QString());
    return all;
}

void Tray::place()
{
    if (QBoxLayout *foot = m_frame.foot(); std::exchange(m_foot, foot) != foot) {
        if (hasFocusInside())
            emit focusReleased();
        if (m_state == State::Opened)
            m_state = State::Usual;
        hide();
        if (foot)
            foot->addWidget(this);
        else
            setParent(window());
        layout()->setContentsMargins(foot ? 0 : 1, 1, 0, 0);
    }
    schedule();
}

void Tray::refresh()
{
    const QList<News> now = news();
    const QList<News> before = std::exchange(m_news, now);
    const auto fresh = std::ranges::find_if(now, [&before](const News &each) { return !before.contains(each); });
    const bool hasNews = fresh != now.end();
    if ((hasNews && m_state == State::Folded) || (now.isEmpty() && !before.isEmpty()))
        m_state = State::Usual;
    const bool shows = m_state == State::Opened || (m_state == State::Usual && m_foot && !now.isEmpty());
    if (!shows && hasFocusInside())
        emit focusReleased();
    // The tray scrolls, so a notice need not cut its words to keep its buttons in sight.
    for (const Notice *notice : noticesShownIn(m_scroll->widget())) {
        for (QLabel *words : notice->findChildren<QLabel *>())
            words->setMaximumHeight(QWIDGETSIZE_MAX);
    }
    m_nothing->setVisible(now.isEmpty());
    setVisible(shows);
    fit();
    if (hasNews && !underMouse())
        scrollTo(fresh->first);
    if (hasNews && !fresh->second.isEmpty())
        QApplication::alert(window());
    emit changed();
}

void Tray::fit()
{
    if (isHidden())
        return;
    updateGeometry();
    fitScrollBar();
    if (m_foot)
        return;
    const QSize size(drawerWidth, sizeHint().height());
    const QPoint corner = m_frame.mapTo(window(), QPoint(m_frame.width(), m_frame.height()));
    setGeometry({corner - QPoint(size.width(), size.height()), size});
    raise();
}

// Left to itself, a scroll bar stays once it is there: it narrows the rows, whose buttons then take another line.
void Tray::fitScrollBar()
{
    const bool overflows = heightIn(*m_scroll->widget(), m_scroll->width()) > m_scroll->height();
    m_scroll->setVerticalScrollBarPolicy(overflows ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
}

QSize Tray::sizeHint() const
{
    const int room = m_foot ? width() : drawerWidth - 1;
    const int wanted = heightIn(*m_scroll->widget(), room);
    return {drawerWidth, std::min(1 + m_header->sizeHint().height() + wanted, m_frame.height() / 2)};
}

bool Tray::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (watched == &m_frame) {
        if (type == QEvent::Resize)
            fit();
    } else if (watched == m_scroll->widget()) {
        if (type == QEvent::LayoutRequest)
            fit();
    } else if (type == QEvent::ChildAdded) { // A login's notice, or a new button on a notice.
        follow(static_cast<QChildEvent *>(event)->child());
    } else if (type == QEvent::ChildRemoved || type == QEvent::ShowToParent || type == QEvent::HideToParent) {
        schedule();
    }
    return QWidget::eventFilter(watched, event);
}

void Tray::resizeEvent(QResizeEvent *event)
{
    fitScrollBar();
    if (event->oldSize().width() != width())
        schedule();
}

void Tray::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Escape)
        QWidget::keyPressEvent(event);
    else if (m_foot && !m_news.isEmpty())
        emit focusReleased();
    else
        fold();
}

void Tray::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Token::Line));
    painter.fillRect(rect().marginsRemoved(layout()->contentsMargins()), colourOf(Token::Panel));
}

} // namespace Podhatch
