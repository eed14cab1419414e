#include "ui/kit/activityrow.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace Podhatch {

ActivityRow::ActivityRow(const QString &title, QWidget *parent)
    : QWidget(parent)
    , m_icon(new IconLabel(16))
    , m_bar(new QProgressBar)
    , m_status((new TextLabel)->paragraph())
    , m_controls(new QHBoxLayout)
{
    auto *label = (new TextLabel(title))->elided();
    label->setToolTip(plainToolTip(title));
    label->setFixedWidth(fontMetrics().averageCharWidth() * 48);
    m_bar->setObjectName("transferProgress");
    m_bar->setAccessibleName(title);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(160, 8);
    m_status->setObjectName("transferStatus");
    m_controls->setSpacing(2 * Metric::step);
    setAccessibleName(title);
    setMinimumHeight(std::max(Metric::control, fontMetrics().height() + 8) + 2 * Metric::step + 1);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(4 * Metric::step, Metric::step + 1, 2 * Metric::step, Metric::step);
    layout->setSpacing(3 * Metric::step);
    layout->addWidget(m_icon);
    layout->addWidget(label);
    layout->addWidget(m_bar);
    layout->addWidget(m_status, 1);
    layout->addLayout(m_controls);
}

void ActivityRow::say(const char *iconName, Tone tone, const QString &status)
{
    m_icon->setIcon(icon(iconName, tone));
    m_status->setTone(tone == Tone::Accent ? Tone::Muted : tone);
    setStatus(status);
    m_bar->hide();
    // One of them may be the button whose click led here. Hiding it must not send the focus to another row.
    while (const std::unique_ptr<QLayoutItem> item{m_controls->takeAt(0)}) {
        if (item->widget()->hasFocus())
            setFocus();
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

void ActivityRow::setStatus(const QString &status, const QString &toolTip)
{
    m_status->setText(status);
    m_status->setToolTip(toolTip.isEmpty() ? QString() : plainToolTip(toolTip));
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
    connect(button, &QToolButton::clicked, this, action);
    addControl(button);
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
