#include "ui/window/statusline.h"

#include "ui/commands/commandids.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/clusters/clusterrail.h"
#include "ui/features/clusters/proxychooser.h"
#include "ui/features/clusters/routebutton.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/views/contextcolour.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

// It is drawn from the right, where its icon stays put whatever comes and goes beside it.
class StatusLine::ActivityButton : public QAbstractButton
{
public:
    ActivityButton()
    {
        setObjectName("activityButton");
        setAccessibleName(StatusLine::tr("Activity"));
        setToolTip(StatusLine::tr("Transfers, port-forwards and notices"));
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

    void setSummary(const ActivitySummary &summary)
    {
        if (std::exchange(m_summary, summary) == summary)
            return;
        QStringList words{summary.alert, summary.text, percentage(), summary.speed};
        words.removeAll(QString());
        setAccessibleDescription(words.join(u" · "_s));
        setText(withoutMnemonics(accessibleDescription()));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        const int progress = m_summary.fraction ? percentageWidth() + meterWidth + speedWidth() : 0;
        const int alert = m_summary.alert.isEmpty() ? 0 : widthOf(m_summary.alert, 46) + 2 * gap;
        return {iconWidth + progress + widthOf(m_summary.text, 30) + alert, fontMetrics().height() + gap};
    }
    QSize minimumSizeHint() const override { return sizeHint().boundedTo({200, QWIDGETSIZE_MAX}); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QRect left = rect();
        const auto take = [&left](int width) {
            const int taken = std::min(width, left.width());
            left.setWidth(left.width() - taken);
            return QRect(left.x() + left.width(), 0, taken, left.height());
        };
        const auto write = [&](const QString &text, int width) {
            const QRect area = take(width);
            painter.drawText(area, Qt::AlignCenter, fontMetrics().elidedText(text, Qt::ElideMiddle, area.width()));
        };
        const bool hasAlert = !m_summary.alert.isEmpty();
        const QRect corner = take(iconWidth);
        Podhatch::icon(hasAlert ? "warning" : "sync", hasAlert ? m_summary.alertTone : Tone::Muted)
            .paint(&painter, corner.adjusted(6, 0, -6, 0));
        if (hasAlert) {
            const QRect pill = take(widthOf(m_summary.alert, 46) + 2 * gap);
            paintPill(painter, pill.adjusted(Metric::step, 2, 0, -2), m_summary.alert, m_summary.alertTone);
        }
        painter.setPen(colourOf(Token::QuietText));
        if (m_summary.fraction && left.width() >= speedWidth() + meterWidth + percentageWidth()) {
            write(m_summary.speed, speedWidth());
            paintMeter(painter, take(meterWidth), *m_summary.fraction, Tone::Accent);
            write(percentage(), percentageWidth());
        }
        write(m_summary.text, widthOf(m_summary.text, 30));
        if (hasFocus())
            paintFocusRing(painter, rect());
    }

private:
    static constexpr int gap = 2 * Metric::step;
    static constexpr int iconWidth = 28;
    static constexpr int meterWidth = 80;

    QString percentage() const
    {
        return m_summary.fraction ? StatusLine::tr("%1%").arg(int(*m_summary.fraction * 100)) : QString();
    }
    int widthOf(const QString &text, int mostLetters) const
    {
        const int width = fontMetrics().horizontalAdvance(text.left(200));
        return text.isEmpty() ? 0 : std::min(width, fontMetrics().averageCharWidth() * mostLetters) + gap;
    }
    int percentageWidth() const { return widthOf(u"100%"_s, 10) + Metric::step; }
    int speedWidth() const { return widthOf(m_summary.widestSpeed, 24); }

    ActivitySummary m_summary;
};

StatusLine::StatusLine(Desk &desk, const ActionSet &actions, QWidget *parent)
    : QStatusBar(parent)
    , m_desk(desk)
    , m_layout(new QHBoxLayout(new QWidget))
    , m_route(new RouteButton)
    , m_state(new TextLabel)
    , m_activity(new ActivityButton)
    , m_marks(toolButton("bookmark", tr("Context settings"), "contextSettingsButton"))
{
    setSizeGripEnabled(false);
    m_state->setObjectName("stateLabel");
    m_layout->setContentsMargins(6, 0, 6, 0);
    m_layout->setSpacing(Metric::step);
    m_layout->addWidget(m_route);
    m_layout->addWidget(m_state);
    m_layout->addStretch();
    m_layout->addWidget(m_activity);
    const int height = std::max(6 * Metric::step, fontMetrics().height() + 6);
    for (QToolButton *button : {m_marks, toolButton(actions.action(Explorer::sidebarId), "sidebarButton"),
                                toolButton(actions.action(Explorer::detailsId), "detailsPaneButton")}) {
        button->setIconSize({16, 16});
        button->setFixedHeight(height);
        button->setFocusPolicy(Qt::TabFocus);
        m_layout->addWidget(button);
    }
    m_layout->parentWidget()->setFixedHeight(height);
    addPermanentWidget(m_layout->parentWidget(), 1);

    connect(m_route, &QAbstractButton::clicked, this, &StatusLine::routeClicked);
    connect(m_marks, &QToolButton::clicked, actions.action(CommandId::contextSettings), &QAction::trigger);
    connect(m_activity, &QAbstractButton::clicked, this, &StatusLine::activityClicked);
    connect(&desk.workspace().settings(), &Settings::changed, this, &StatusLine::showMarks);
    showMarks();
}

void StatusLine::setCluster(const ClusterPtr &cluster)
{
    m_cluster = cluster;
    m_route->setCluster(cluster);
    showMarks();
    if (m_proxy) {
        showProxyChooser(false);
        showProxyChooser(true);
    }
}

void StatusLine::setState(const WatchState &state)
{
    m_route->setState(state);
    m_state->setTone(state.error ? Tone::Bad : Tone::Muted);
    m_state->setText(m_cluster ? connectionWord(state) : QString());
}

void StatusLine::setActivity(const ActivitySummary &summary)
{
    m_activity->setSummary(summary);
}

void StatusLine::showProxyChooser(bool shows)
{
    if (!shows && m_proxy) {
        m_proxy->hide();
        std::exchange(m_proxy, nullptr)->deleteLater();
    } else if (shows && !m_proxy) {
        m_proxy = new ProxyChooser(m_desk, m_cluster);
        m_proxy->setFixedHeight(m_marks->height());
        m_layout->insertWidget(m_layout->indexOf(m_marks), m_proxy);
    }
}

void StatusLine::showMarks()
{
    const ContextMarks marks = m_cluster ? m_desk.workspace().marksOf(m_cluster->id()) : ContextMarks();
    QStringList words{marks.isProduction ? tr("Production") : QString(),
                      marks.isReadOnly ? tr("Read-only") : QString()};
    words.removeAll(QString());
    m_marks->setEnabled(m_cluster != nullptr);
    m_marks->setText(words.join(u" · "_s));
    m_marks->setAccessibleDescription(m_marks->text());
    m_marks->setToolButtonStyle(words.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    const char *unlocked = marks.isProduction ? "warning" : "bookmark";
    m_marks->setIcon(icon(marks.isReadOnly ? "lock" : unlocked, marks.isProduction ? Tone::Bad : Tone::Muted));
    m_colour = colourOf(marks);
    update();
}

void StatusLine::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QColor ground = colourOf(Token::Sidebar);
    painter.fillRect(rect(), m_colour.isValid() ? blend(ground, m_colour, 0.08) : ground);
    if (m_colour.isValid())
        painter.fillRect(0, 0, width(), 2, m_colour);
    else
        painter.fillRect(0, 0, width(), 1, colourOf(Token::Line));
}

} // namespace Podhatch
