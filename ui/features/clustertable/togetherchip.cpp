#include "ui/features/clustertable/togetherchip.h"

#include "ui/features/clustertable/clusterstrip.h"

namespace Podhatch {

TogetherChip::TogetherChip(Desk &desk, ResourceBrowser &browser)
    : m_together(new Together(desk.workspace(), browser))
{
    browser.setHead(new ClusterStrip(desk, *m_together));
    const Command &command = desk.command(Together::chooseId);
    setObjectName("togetherChip");
    setAccessibleName(command.text);
    setToolTip(QStringLiteral("%1 (%2)").arg(command.text,
                                             command.keySequences().value(0).toString(QKeySequence::NativeText)));
    setIconSize({16, 16});
    setFixedSize(Metric::control, Metric::control);
    connect(this, &QToolButton::clicked, &browser,
            [&desk, &browser] { desk.run(Together::chooseId, Subject{browser.cluster()}.from(&browser)); });
    connect(m_together, &Together::changed, this, &TogetherChip::follow);
    follow();
}

void TogetherChip::follow()
{
    const bool isOn = m_together->isOn();
    setAccessibleDescription(isOn ? tr("%1 clusters").arg(m_together->chosen().size() + 1) : QString());
    setIcon(Podhatch::icon("together", isOn ? Tone::Accent : Tone::Text));
}

} // namespace Podhatch
