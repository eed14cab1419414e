#include "ui/views/offers/agentoffer.h"

#include "core/base/text.h"
#include "core/workspace/agentpolicy.h"
#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace Podhatch {

AgentOffer::AgentOffer(Workspace &workspace, const ContextId &context, QWidget *parent)
    : QDialog(parent)
{
    constexpr int textWidth = 500;
    setObjectName("agentOffer");
    setWindowTitle(tr("The agent"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->setSpacing(3 * Metric::step);
    auto *explanation = new TextLabel(AgentPolicy::explanation());
    explanation->setObjectName("agentExplanation");
    for (TextLabel *label :
         {(new TextLabel(tr("Use the agent in the context \"%1\"?").arg(printable(context.name))))->bold(1.2),
          new TextLabel(AgentPolicy::benefits()), explanation,
          new TextLabel(tr("You can change this in Context settings."), Tone::Muted)}) {
        label->paragraph()->setFixedWidth(textWidth);
        layout->addWidget(label);
    }

    auto *buttons = new QDialogButtonBox;
    QPushButton *allow = buttons->addButton(tr("Allow the agent"), QDialogButtonBox::AcceptRole);
    QPushButton *never = buttons->addButton(tr("Do not ask again"), QDialogButtonBox::ResetRole);
    buttons->addButton(tr("Not now"), QDialogButtonBox::RejectRole);
    allow->setObjectName("allowAgentButton");
    never->setObjectName("declineAgentButton");
    layout->addWidget(buttons);
    for (QPushButton *button : {allow, never}) {
        connect(button, &QPushButton::clicked, this, [this, &workspace, context, allows = button == allow] {
            AgentPolicy::storeChoice(workspace, context, allows);
            done(allows ? Accepted : Rejected);
        });
    }
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace Podhatch
