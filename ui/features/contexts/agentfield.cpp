#include "ui/features/contexts/agentfield.h"

#include "core/kinds/cellmeaning.h"
#include "core/workspace/agentpolicy.h"
#include "core/workspace/workspace.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace Podhatch {

AgentField::AgentField(Workspace &workspace, const ContextId &context, QWidget *parent)
    : QWidget(parent)
{
    constexpr int hour = 3600;
    constexpr int indent = 6 * Metric::step;
    const AgentPolicy policy = AgentPolicy::of(workspace, context);
    auto *allowed = new QCheckBox(tr("&Use the agent"));
    allowed->setObjectName("agentBox");
    allowed->setChecked(policy.choice.value_or(false));
    TextLabel *note = (new TextLabel({}, Tone::Muted))->paragraph();
    note->setObjectName("agentNote");
    note->setFixedWidth(420);
    note->setContentsMargins(indent, 0, 0, 0);

    auto *keep = new QComboBox;
    keep->setObjectName("keepChooser");
    for (const auto &[name, hours] :
         {std::pair(tr("1 hour"), 1), {tr("12 hours"), 12}, {tr("3 days"), 3 * 24}, {tr("7 days"), 7 * 24}})
        keep->addItem(name, hours * hour);
    if (keep->findData(int(policy.keep.count())) < 0)
        keep->addItem(formatAge(policy.keep.count()), int(policy.keep.count()));
    keep->setCurrentIndex(keep->findData(int(policy.keep.count())));
    auto *keepLabel = new QLabel(tr("&Keep a detached shell for"));
    keepLabel->setBuddy(keep);

    auto *keepRow = new QHBoxLayout;
    keepRow->setContentsMargins(indent, 2 * Metric::step, 0, 0);
    keepRow->setSpacing(2 * Metric::step);
    keepRow->addWidget(keepLabel);
    keepRow->addWidget(keep);
    keepRow->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(allowed);
    layout->addWidget(note);
    layout->addLayout(keepRow);

    const auto explain = [&workspace, context, allowed, note] {
        const AgentPolicy now = AgentPolicy::of(workspace, context);
        QString text = AgentPolicy::benefits() + u' ' + AgentPolicy::explanation();
        if (now.prohibition)
            text += u' ' + now.prohibition->message;
        else if (now.forRun)
            text += u' ' + tr("Podhatch was started with --agent on, which counts until you quit.");
        note->setText(text);
        allowed->setAccessibleDescription(text);
    };
    explain();
    connect(&workspace.settings(), &Settings::changed, this, explain);
    connect(allowed, &QCheckBox::toggled, this,
            [&workspace, context](bool isOn) { AgentPolicy::storeChoice(workspace, context, isOn); });
    connect(keep, &QComboBox::activated, this, [&workspace, context, keep] {
        AgentPolicy::storeKeep(workspace, context, std::chrono::seconds(keep->currentData().toInt()));
    });
}

} // namespace Podhatch
