#pragma once

#include "core/config/context.h"
#include "ui/kit/notice.h"

#include <QSet>

namespace Podhatch {

class Desk;
class Transfer;

// Offers the agent when a copy would have been faster with it, and says why an allowed agent cannot serve files.
class AgentNotice : public Notice
{
    Q_OBJECT

public:
    explicit AgentNotice(Desk &desk, QWidget *parent = nullptr);

private:
    void consider(const Transfer &transfer);
    void offer(const ContextId &context);

    Desk &m_desk;
    QSet<ContextId> m_offered;
    std::optional<ContextId> m_shown; // Whose offer is on show.
};

} // namespace Podhatch
