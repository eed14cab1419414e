#include "ui/views/offers/agentnotice.h"

#include "core/base/text.h"
#include "core/workspace/agentpolicy.h"
#include "ui/commands/desk.h"
#include "ui/views/offers/agentoffer.h"

namespace Podhatch {

AgentNotice::AgentNotice(Desk &desk, QWidget *parent)
    : Notice(Form::Banner, parent)
    , m_desk(desk)
{
    setObjectName("agentNotice");
    connect(&desk.files().queue(), &TransferQueue::ended, this, [this](const Transfer *ended) { consider(*ended); });
    connect(&desk.workspace(), &Workspace::agentRemarked, this, [this](const QString &text) {
        m_shown.reset();
        present("info", Tone::Accent, {}, text);
        addDismissButton();
    });
    connect(&desk.workspace().settings(), &Settings::changed, this, [this] {
        if (m_shown && !AgentPolicy::of(m_desk.workspace(), *m_shown).isUndecided()) {
            m_shown.reset();
            hide();
        }
    });
}

void AgentNotice::consider(const Transfer &transfer)
{
    if (!AgentPolicy::wouldHelp(transfer.result()))
        return;
    for (const ClusterPtr &cluster : {transfer.request().from->cluster(), transfer.request().to->cluster()}) {
        if (cluster && !m_offered.contains(cluster->id())
            && AgentPolicy::of(m_desk.workspace(), cluster->id()).isUndecided()) {
            offer(cluster->id());
            return;
        }
    }
}

void AgentNotice::offer(const ContextId &context)
{
    m_offered.insert(context);
    m_shown = context;
    present("info", Tone::Accent, {},
            tr("Copies like this one are faster with the agent, which is off in \"%1\".").arg(printable(context.name)));
    addButton(tr("Speed up copies…"), "speedUpCopiesButton",
              [this, context] { (new AgentOffer(m_desk.workspace(), context, window()))->open(); });
    addDismissButton(tr("Not now"));
}

} // namespace Podhatch
