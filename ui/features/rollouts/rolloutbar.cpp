#include "ui/features/rollouts/rolloutbar.h"

#include "core/rollout/rolloutstatus.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/kit/painting.h"

#include <QLabel>
#include <QPainter>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

// These are labels, so that a screen reader gets their text.
class RolloutPill : public QLabel
{
public:
    void say(const QString &word, Tone tone)
    {
        m_tone = tone;
        setText(word);
        update();
    }

    QSize sizeHint() const override { return pillSize(font(), text()) + QSize(2 * Metric::step, 0); }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QSize pill = pillSize(font(), text());
        paintPill(painter, {QPoint(Metric::step, (height() - pill.height()) / 2), pill}, text(), m_tone);
    }

private:
    Tone m_tone = Tone::Muted;
};

// Half a sentence says nothing, so without room for all of it this shows only the lead.
class RolloutWords : public QLabel
{
public:
    void say(const QString &lead, const QString &rest)
    {
        m_lead = lead;
        setText(lead.isEmpty() ? rest : u"%1 · %2"_s.arg(lead, rest));
        setToolTip(text());
    }

    QSize sizeHint() const override { return {0, Metric::control}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        const auto fits = [this](const QString &words) { return fontMetrics().horizontalAdvance(words) <= width(); };
        if (const QString words = fits(text()) ? text() : m_lead; fits(words))
            QPainter(this).drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine, words);
    }

private:
    QString m_lead;
};

class RolloutMeter : public QLabel
{
public:
    void measure(const QString &form, int done, int wanted, Tone whenShort)
    {
        m_fraction = wanted > 0 ? double(done) / wanted : 0;
        m_tone = done >= wanted ? Tone::Good : whenShort;
        setText(form.arg(done).arg(wanted));
        update();
    }

    QSize sizeHint() const override { return {numberWidth(font(), text()) + barWidth + 3 * gap, Metric::control}; }
    QSize minimumSizeHint() const override { return {0, Metric::control}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const int words = numberWidth(font(), text());
        painter.setPen(colourOf(Tone::Muted));
        paintNumber(painter, {0, 0, std::min(words, width()), height()}, text(), Qt::AlignLeft);
        if (const int room = std::min(width() - words - 2 * gap, barWidth); room > gap)
            paintMeter(painter, QRectF(words + gap, 0, room, height()), m_fraction, m_tone);
    }

private:
    static constexpr int gap = 2 * Metric::step;
    static constexpr int barWidth = 12 * Metric::step;

    double m_fraction = 0;
    Tone m_tone = Tone::Good;
};

namespace {

std::pair<QString, Tone> wordForRollout(const RolloutStatus &status)
{
    switch (status.phase) {
    case RolloutStatus::Phase::Complete:
        return {RolloutBar::tr("Complete"), status.wanted > 0 ? Tone::Good : Tone::Muted};
    case RolloutStatus::Phase::Paused:
        return {RolloutBar::tr("Paused"), Tone::Warning};
    case RolloutStatus::Phase::Stuck:
        return {RolloutBar::tr("Stuck"), Tone::Bad};
    case RolloutStatus::Phase::OnDelete:
        return {RolloutBar::tr("Updates on delete"), Tone::Muted};
    case RolloutStatus::Phase::Rolling:
        break;
    }
    // Pods also go missing without any rollout.
    const bool isReplacing = status.old > 0 || status.updated < status.wanted;
    if (!isReplacing && status.available < status.wanted)
        return {RolloutBar::tr("Not ready"), Tone::Warning};
    return {RolloutBar::tr("Rolling out"), Tone::Accent};
}

CommandList steeringCommands(const Desk &desk)
{
    CommandGroup commands;
    for (const char *id : {RolloutBar::pauseId, CommandId::resumeRollout, CommandId::setImage, CommandId::undoRollout})
        commands.append(desk.command(id));
    return {commands};
}

} // namespace

RolloutBar::RolloutBar(Desk &desk, QWidget *tab)
    : ToolRow(tab)
    , m_actions(new ActionSet(desk, steeringCommands(desk), tab))
    , m_pill(new RolloutPill)
    , m_detail(new RolloutWords)
    , m_updated(new RolloutMeter)
    , m_available(new RolloutMeter)
{
    m_pill->setObjectName("rolloutPhase");
    m_detail->setObjectName("rolloutDetail");
    m_updated->setObjectName("rolloutUpdated");
    m_available->setObjectName("rolloutAvailable");
    add(m_pill);
    add(m_detail, 1);
    add(m_updated);
    add(m_available);
    m_actions->action(pauseId)->setIconText(tr("Pause"));
    m_actions->action(CommandId::resumeRollout)->setIconText(tr("Resume"));
    addLabelled(m_actions->action(pauseId), "pauseRolloutButton");
    addLabelled(m_actions->action(CommandId::resumeRollout), "resumeRolloutButton");
    addLabelled(m_actions->action(CommandId::setImage), "setImageButton");
    addLabelled(m_actions->action(CommandId::undoRollout), "undoRolloutButton");
    showState({});
}

void RolloutBar::showState(const TimelineWatch::State &state)
{
    const bool isKnown = !state.history.workload.isEmpty();
    const RolloutStatus status = RolloutStatus::of(state.history.workload);
    const bool isLive = isKnown && !state.error;
    const auto [word, tone] = wordForRollout(status);
    if (isLive)
        m_pill->say(word, tone);
    else
        m_pill->say(state.error ? tr("Unknown") : tr("Loading…"), Tone::Muted);
    const Revision *current = state.history.current();
    m_detail->say(isLive && current ? tr("Revision %1").arg(current->number) : QString(),
                  isLive ? status.detail : QString());
    const Tone lacking = status.phase == RolloutStatus::Phase::Stuck ? Tone::Bad : Tone::Accent;
    m_updated->measure(tr("Updated %L1 of %L2"), status.updated, status.wanted, lacking);
    m_available->measure(tr("Available %L1 of %L2"), status.available, status.wanted, Tone::Warning);
    for (RolloutMeter *meter : {m_updated, m_available})
        meter->setVisible(isLive && status.wanted > 0);

    m_actions->action(pauseId)->setVisible(!status.isPaused);
    m_actions->action(CommandId::resumeRollout)->setVisible(status.isPaused);
    m_actions->action(pauseId)->setEnabled(isLive && status.phase != RolloutStatus::Phase::OnDelete);
    m_actions->action(CommandId::resumeRollout)->setEnabled(isLive);
    m_actions->action(CommandId::setImage)->setEnabled(isLive);
    const bool canUndo = isLive && !status.isPaused && state.history.previous();
    m_actions->action(CommandId::undoRollout)->setEnabled(canUndo);
    auto *undo = findChild<QToolButton *>(u"undoRolloutButton"_s);
    const bool isLikely = canUndo && status.phase == RolloutStatus::Phase::Stuck;
    undo->setAutoRaise(!isLikely);
    makePrimary(*undo, isLikely);
}

} // namespace Podhatch
