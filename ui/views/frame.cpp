#include "ui/views/frame.h"

#include "ui/kit/tokens.h"

#include <QEvent>
#include <QPainter>
#include <QVBoxLayout>

namespace Podhatch {

namespace {

constexpr int roomForBothSides = 1180;
constexpr int narrowestSidebar = 180;
constexpr int narrowestTable = 500;
constexpr int narrowestDetails = 280;
constexpr int stripeHeight = 2;

// One pixel wide. Qt gives so thin a handle a wider area to grab.
class DividingLine : public QSplitterHandle
{
public:
    using QSplitterHandle::QSplitterHandle;

protected:
    void paintEvent(QPaintEvent *) override { QPainter(this).fillRect(rect(), colourOf(Token::Line)); }
};

class LinedSplitter : public QSplitter
{
protected:
    QSplitterHandle *createHandle() override { return new DividingLine(orientation(), this); }
};

// A stored state holds these too.
void shapeSplitter(QSplitter &splitter, Qt::Orientation orientation)
{
    splitter.setOrientation(orientation);
    splitter.setChildrenCollapsible(false);
    splitter.setHandleWidth(1);
}

} // namespace

class Frame::Column : public QWidget
{
public:
    explicit Column(Token ground)
        : m_ground(ground)
    {
        m_parts->setContentsMargins({});
        m_parts->setSpacing(0);
    }

    QBoxLayout &parts() const { return *m_parts; }

    void setStripe(const QColor &colour)
    {
        if (std::exchange(m_stripe, colour) != colour)
            update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), colourOf(m_ground));
        if (m_stripe.isValid())
            painter.fillRect(0, 0, width(), stripeHeight, m_stripe);
    }

private:
    Token m_ground;
    QColor m_stripe;
    QBoxLayout *m_parts = new QVBoxLayout(this);
};

Frame::Frame(QWidget *parent)
    : QSplitter(parent)
    , m_sidebarColumn(new Column(Token::Sidebar))
    , m_tableColumn(new Column(Token::Page))
    , m_detailsColumn(new Column(Token::Panel))
    , m_rows(new LinedSplitter)
{
    shapeSplitter(*this, Qt::Horizontal);
    shapeSplitter(*m_rows, Qt::Vertical);
    // With a least size of its own, a column takes none from what is in it.
    m_sidebarColumn->setMinimumSize(narrowestSidebar, 1);
    m_rows->setMinimumWidth(narrowestTable);
    m_detailsColumn->setMinimumSize(narrowestDetails, 1);
    m_tableColumn->parts().setContentsMargins(0, stripeHeight, 0, 0);
}

void Frame::fill(QWidget *sidebar, QWidget *tables, QWidget *details)
{
    m_sidebarColumn->parts().addWidget(sidebar, 1);
    m_tableColumn->parts().addWidget(tables, 1);
    m_detailsColumn->parts().addWidget(details, 1);
    m_rows->addWidget(m_tableColumn);
    for (QWidget *part : std::initializer_list<QWidget *>{m_sidebarColumn, m_rows, m_detailsColumn})
        addWidget(part);
    setStretchFactor(1, 1);
    setSizes({216, 690, 332});
}

void Frame::setSidebarHead(QWidget *head)
{
    m_sidebarColumn->parts().insertWidget(0, head);
}

void Frame::setTools(QWidget *tools)
{
    m_tools = tools;
    m_rows->addWidget(tools);
    m_rows->setSizes({5200, 4800});
    tools->installEventFilter(this);
}

void Frame::setStripe(const QColor &colour)
{
    m_tableColumn->setStripe(colour);
}

QList<const QWidget *> Frame::parts() const
{
    return {m_sidebarColumn, m_tableColumn, m_rows, m_detailsColumn};
}

QBoxLayout *Frame::foot() const
{
    if (m_isMaximised)
        return nullptr;
    if (shows(Side::Details))
        return &m_detailsColumn->parts();
    return shows(Side::Sidebar) ? &m_sidebarColumn->parts() : nullptr;
}

void Frame::want(Side side, bool isWanted)
{
    (side == Side::Sidebar ? m_wantsSidebar : m_wantsDetails) = isWanted;
    if (isWanted)
        m_prefersDetails = side == Side::Details;
    m_isMaximised = false;
    arrange();
}

bool Frame::shows(Side side) const
{
    const bool hasDetails = m_wantsDetails && m_hasDetails;
    if (m_isNarrow && m_wantsSidebar && hasDetails)
        return m_prefersDetails == (side == Side::Details);
    return side == Side::Sidebar ? m_wantsSidebar : hasDetails;
}

void Frame::setHasDetails(bool has)
{
    if (std::exchange(m_hasDetails, has) != has)
        arrange();
}

void Frame::setMaximised(bool isMaximised)
{
    const bool next = isMaximised && hasTools();
    if (std::exchange(m_isMaximised, next) != next)
        arrange();
}

void Frame::restore(const QByteArray &columns, const QByteArray &rows)
{
    restoreState(columns);
    // Earlier releases stored their default, 3700 to 6300, even if the user never chose it. It leaves too few rows.
    if (!rows.contains(QByteArray::fromHex("00000e740000189c")))
        m_rows->restoreState(rows);
    shapeSplitter(*this, Qt::Horizontal);
    shapeSplitter(*m_rows, Qt::Vertical);
}

// The window can shrink until one side column is left.
QSize Frame::minimumSizeHint() const
{
    return {narrowestTable + 1 + narrowestDetails, m_rows->minimumSizeHint().height()};
}

QSplitterHandle *Frame::createHandle()
{
    return new DividingLine(orientation(), this);
}

void Frame::resizeEvent(QResizeEvent *event)
{
    if (const bool isNarrow = width() < roomForBothSides; std::exchange(m_isNarrow, isNarrow) != isNarrow)
        arrange();
    QSplitter::resizeEvent(event);
}

bool Frame::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        m_isMaximised = m_isMaximised && hasTools();
        arrange();
    }
    return QSplitter::eventFilter(watched, event);
}

void Frame::arrange()
{
    m_sidebarColumn->setVisible(!m_isMaximised && shows(Side::Sidebar));
    m_detailsColumn->setVisible(!m_isMaximised && shows(Side::Details));
    m_tableColumn->setVisible(!m_isMaximised);
    emit arranged();
}

} // namespace Podhatch
