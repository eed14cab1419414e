#include "ui/kit/activityrow.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace Podhatch {

namespace {

// Sets controls side by side, and starts a new line where the width ends.
class WrappingLayout : public QLayout
{
public:
    ~WrappingLayout() override { qDeleteAll(m_items); }

    void addItem(QLayoutItem *item) override { m_items.append(item); }
    int count() const override { return int(m_items.size()); }
    QLayoutItem *itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem *takeAt(int index) override
    {
        QLayoutItem *item = itemAt(index);
        m_items.removeOne(item);
        invalidate();
        return item;
    }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override
    {
        QRect whole;
        for (const QRect &place : placesIn(width))
            whole |= place;
        return whole.height();
    }
    QSize sizeHint() const override { return {0, heightForWidth(QWIDGETSIZE_MAX)}; }
    QSize minimumSize() const override { return sizeHint(); }

    void setGeometry(const QRect &area) override
    {
        QLayout::setGeometry(area);
        const QList<QRect> places = placesIn(area.width());
        for (qsizetype index = 0; index < places.size(); ++index)
            m_items.at(index)->setGeometry(places.at(index).translated(area.topLeft()));
    }

private:
    QList<QRect> placesIn(int width) const
    {
        constexpr int gap = 6;
        int lineHeight = 0;
        for (const QLayoutItem *item : m_items)
            lineHeight = std::max(lineHeight, item->sizeHint().height());
        QList<QRect> places;
        QPoint next;
        for (const QLayoutItem *item : m_items) {
            const QSize size = item->sizeHint().boundedTo({width, lineHeight});
            if (next.x() > 0 && next.x() + size.width() > width)
                next = {0, next.y() + lineHeight + gap};
            places.emplaceBack(next + QPoint(0, (lineHeight - size.height()) / 2), size);
            next.rx() += size.width() + gap;
        }
        return places;
    }

    QList<QLayoutItem *> m_items;
};

} // namespace

ActivityRow::ActivityRow(const QString &title, QWidget *parent)
    : QWidget(parent)
    , m_icon(new IconLabel(16))
    , m_bar(new QProgressBar)
    , m_status((new TextLabel)->paragraph())
    , m_corner(new QHBoxLayout)
    , m_controls(new WrappingLayout)
{
    auto *label = (new TextLabel(title))->elided();
    label->setToolTip(plainToolTip(title));
    label->setMinimumHeight(5 * Metric::step);
    m_bar->setObjectName("transferProgress");
    m_bar->setAccessibleName(title);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(6);
    m_status->setObjectName("transferStatus");
    setAccessibleName(title);

    auto *head = new QHBoxLayout;
    head->setSpacing(2 * Metric::step);
    head->addWidget(m_icon);
    head->addWidget(label, 1);
    head->addLayout(m_corner);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * Metric::step, 2 * Metric::step, 3 * Metric::step, 10);
    layout->setSpacing(6);
    layout->addLayout(head);
    layout->addWidget(m_bar);
    layout->addWidget(m_status);
    layout->addLayout(m_controls);
}

void ActivityRow::say(const char *iconName, Tone tone, const QString &status)
{
    m_tone = tone;
    m_icon->setIcon(icon(iconName, tone));
    m_status->setTone(tone == Tone::Warning || tone == Tone::Bad ? Tone::Text
                                                                 : Tone::Muted); // The icon has the colour.
    setStatus(status);
    m_bar->hide();
    // One of them may be the button whose click led here. Hiding it must not send the focus to another row.
    for (QLayout *controls : std::initializer_list<QLayout *>{m_corner, m_controls}) {
        while (const std::unique_ptr<QLayoutItem> item{controls->takeAt(0)}) {
            if (item->widget()->hasFocus())
                setFocus();
            item->widget()->hide();
            item->widget()->deleteLater();
        }
    }
}

void ActivityRow::setStatus(const QString &status, const QString &toolTip)
{
    m_status->setText(status);
    m_status->setToolTip(toolTip.isEmpty() ? QString() : plainToolTip(toolTip));
    emit changed();
}

void ActivityRow::showBar(std::optional<double> fraction)
{
    constexpr int steps = 1000;
    m_bar->setRange(0, fraction ? steps : 0);
    m_bar->setValue(int(fraction.value_or(0) * steps));
    m_bar->show();
}

QPushButton *ActivityRow::addButton(const QString &text, const char *objectName, const std::function<void()> &action)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    connect(button, &QPushButton::clicked, this, action);
    addControl(button);
    return button;
}

void ActivityRow::addDismissButton(const QString &text, const std::function<void()> &action)
{
    QToolButton *button = toolButton("close", text, "transferDismiss");
    button->setIconSize({14, 14});
    button->setFixedSize(5 * Metric::step, 5 * Metric::step);
    connect(button, &QToolButton::clicked, this, action);
    m_corner->addWidget(button);
}

void ActivityRow::addControl(QWidget *control)
{
    m_controls->addWidget(control);
}

void ActivityRow::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(0, 0, width(), 1, colourOf(Token::Line));
}

} // namespace Podhatch
