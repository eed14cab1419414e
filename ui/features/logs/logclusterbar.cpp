#include "ui/features/logs/logclusterbar.h"

#include "core/base/tr.h"
#include "core/cluster/recovery.h"
#include "core/workspace/workspace.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"
#include "ui/views/contextcolour.h"
#include "ui/views/resourcebrowser.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString wordForLogCluster(const WatchState &state)
{
    if (!state.error)
        return wordForLog(state.phase);
    if (state.error->kind == Error::Kind::NotFound)
        return Tr::tr("not found");
    if (state.error->kind == Error::Kind::Forbidden)
        return Tr::tr("not allowed");
    if (state.error->kind == Error::Kind::Unapproved)
        return Tr::tr("needs a review");
    if (QList{Error::Kind::ProxyLogin, Error::Kind::Login, Error::Kind::Unauthorized}.contains(state.error->kind))
        return Tr::tr("needs a login");
    return isAboutRoute(*state.error) ? Tr::tr("down") : Tr::tr("failing");
}

} // namespace

class LogClusterChip : public TextLabel
{
public:
    LogClusterChip()
    {
        setObjectName("logCluster");
        setContentsMargins(6 * Metric::step, Metric::step / 2, 2 * Metric::step, Metric::step / 2);
        elided();
    }

    void describe(const QString &name, const WatchState &state, const QColor &colour)
    {
        m_colour = colour;
        m_hasFailed = state.error.has_value();
        setText(u"%1 · %2"_s.arg(name, wordForLogCluster(state)));
        setTone(m_hasFailed ? Tone::Bad : Tone::Text);
        setToolTip(plainToolTip(m_hasFailed ? state.error->message : name));
        setAccessibleDescription(m_hasFailed ? state.error->message : QString());
        update();
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        QPainter painter(this);
        paintCard(painter, rect(), m_hasFailed ? tintOf(Tone::Bad) : colourOf(Token::Panel), colourOf(Token::Line));
        paintDot(painter, QPointF(3 * Metric::step, height() / 2.0),
                 m_colour.isValid() ? m_colour : colourOf(Token::Outline));
        painter.end();
        TextLabel::paintEvent(event);
    }

private:
    QColor m_colour;
    bool m_hasFailed = false;
};

LogClusterBar::LogClusterBar(QWidget *parent)
    : QWidget(parent)
    , m_layout(new QHBoxLayout(this))
    , m_why(toolButton("info", tr("What is wrong?"), "logWhyButton"))
{
    setObjectName("logClusters");
    m_layout->setContentsMargins(2 * Metric::step, Metric::step / 2, 2 * Metric::step, Metric::step / 2 + 1);
    m_layout->setSpacing(Metric::step);
    m_why->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // The lines stay where they are when it appears.
    QSizePolicy policy = m_why->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_why->setSizePolicy(policy);
    connect(m_why, &QToolButton::clicked, this, &LogClusterBar::explanationWanted);
    m_layout->addWidget(m_why);
    m_layout->addStretch(1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void LogClusterBar::setParts(const QList<LogFeeds::Part> &parts, Workspace &workspace)
{
    const qsizetype count = parts.size() > 1 ? parts.size() : 0;
    while (m_chips.size() > count)
        delete m_chips.takeLast();
    for (qsizetype index = 0; index < count; ++index) {
        if (index == m_chips.size())
            m_layout->insertWidget(int(index), m_chips.emplaceBack(new LogClusterChip), 0, Qt::AlignVCenter);
        const ContextId &id = parts[index].cluster->id();
        m_chips[index]->describe(contextName(workspace, id), parts[index].state, colourOf(workspace.marksOf(id)));
    }
    m_why->setVisible(
        std::ranges::any_of(parts, [](const LogFeeds::Part &part) { return part.state.error.has_value(); }));
    setHidden(count == 0);
}

void LogClusterBar::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(0, height() - 1, width(), 1, colourOf(Token::Line));
}

QString wordForLog(WatchState::Phase phase)
{
    return QStringList{Tr::tr("connecting"), Tr::tr("live"), Tr::tr("reconnecting"), Tr::tr("ended")}.at(int(phase));
}

} // namespace Podhatch
