#include "ui/features/overview/overviewsection.h"

#include "ui/kit/painting.h"
#include "ui/kit/style/keyboardcues.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QPainterPath>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// It lies over the list, to round the corners of the rows.
class CardEdge : public QWidget
{
public:
    CardEdge(const CardList &list, QWidget *card)
        : QWidget(card)
        , m_list(list)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QPainterPath corners;
        corners.addRect(rect());
        corners.addRoundedRect(rect(), Metric::corner, Metric::corner);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillPath(corners, colourOf(Token::Page));
        const bool hasKeys = m_list.hasFocus() && KeyboardCues::showFocus() && m_list.rows().rowCount() == 0;
        paintCard(painter, rect(), {}, colourOf(hasKeys ? Token::Accent : Token::Line));
    }

private:
    const CardList &m_list;
};

} // namespace

OverviewSection::OverviewSection(const QString &name, const QString &title, QList<CardColumn> columns, bool hasHeadings)
    : m_list(new CardList(std::move(columns), hasHeadings))
    , m_aside((new TextLabel({}, Tone::Muted))->elidedAtEnd())
    , m_card(new QWidget)
    , m_empty(new QWidget(m_card))
    , m_icon(new IconLabel(4 * Metric::step))
    , m_note((new TextLabel)->paragraph())
    , m_edge(new CardEdge(*m_list, m_card))
{
    m_list->setObjectName(name + "List"_L1);
    m_note->setObjectName(name + "Note"_L1);
    m_aside->setObjectName(name + "Aside"_L1);
    m_list->setAccessibleName(title);
    m_list->setParent(m_card);
    m_list->lower();
    m_list->installEventFilter(this);
    m_card->installEventFilter(this);

    m_empty->setBackgroundRole(QPalette::Base);
    m_empty->setAutoFillBackground(true);
    auto *empty = new QHBoxLayout(m_empty);
    empty->setContentsMargins(4 * Metric::step, 3 * Metric::step, 4 * Metric::step, 3 * Metric::step);
    empty->setSpacing(2 * Metric::step);
    empty->addWidget(m_icon);
    empty->addWidget(m_note, 1);

    auto *heading = new QHBoxLayout;
    heading->setSpacing(2 * Metric::step);
    heading->addWidget((new TextLabel(title))->bold(1.08));
    heading->addWidget(m_aside, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2 * Metric::step);
    layout->addLayout(heading);
    layout->addWidget(m_card);
    layout->addStretch();
}

void OverviewSection::setContent(const QList<CardRow> &rows, const Note &whenEmpty)
{
    m_icon->setIcon(icon(whenEmpty.icon, whenEmpty.tone));
    m_note->setText(whenEmpty.text);
    m_note->setTone(whenEmpty.tone == Tone::Good ? Tone::Text : Tone::Muted);
    m_list->setAccessibleDescription(rows.isEmpty() ? m_note->text() : QString());
    m_list->setRows(rows);
}

void OverviewSection::setAside(const QString &text)
{
    m_aside->setText(text);
}

void OverviewSection::fit(int most, bool mayResize)
{
    const bool isEmpty = m_list->rows().rowCount() == 0;
    m_empty->setVisible(isEmpty);
    const int forNote = std::max(m_empty->heightForWidth(std::max(m_card->width(), 200)), Metric::row);
    // The line under the last row is the card's lower edge.
    if (mayResize)
        m_card->setFixedHeight(isEmpty ? forNote : m_list->wantedHeight(most) + 1);
    // Left to itself, the bar would flash up for each new row, and push the links aside.
    const bool scrolls = !isEmpty && m_list->wholeHeight() >= m_card->height();
    m_list->setVerticalScrollBarPolicy(scrolls ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
}

bool OverviewSection::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_card && event->type() == QEvent::Resize) {
        m_empty->setGeometry(m_card->rect());
        m_edge->setGeometry(m_card->rect());
        m_list->setGeometry(m_card->rect().adjusted(1, 1, -1, 0));
    } else if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        m_edge->update();
    }
    return false;
}

} // namespace Podhatch
