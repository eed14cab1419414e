#pragma once

#include "core/rollout/timelinewatch.h"
#include "ui/commands/actionset.h"
#include "ui/kit/toolrow.h"

namespace Podhatch {

class RolloutPill;
class RolloutMeter;
class RolloutWords;

// How far a workload's rollout is, and the commands that steer it. They act on the subject of `tab`, and their keys
// work inside it.
class RolloutBar : public ToolRow
{
    Q_OBJECT

public:
    static constexpr auto pauseId = "workload.pause";

    RolloutBar(Desk &desk, QWidget *tab);

    void showState(const TimelineWatch::State &state);

private:
    ActionSet *m_actions;
    RolloutPill *m_pill;
    RolloutWords *m_detail;
    RolloutMeter *m_updated;
    RolloutMeter *m_available;
};

} // namespace Podhatch
