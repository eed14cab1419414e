#include "ui/features/clusters/proxychooser.h"

#include "ui/commands/commandids.h"
#include "ui/kit/theme.h"

#include <QAbstractItemView>

namespace Podhatch {

ProxyChooser::ProxyChooser(Desk &desk, ClusterPtr cluster, QWidget *parent)
    : CaptionedChooser(tr("Proxy"), parent)
    , m_desk(desk)
    , m_cluster(std::move(cluster))
{
    setObjectName("proxyChooser");
    setAccessibleName(m_cluster ? tr("Proxy profile") : tr("Default proxy profile"));
    setToolTip(accessibleName());
    connect(this, &QComboBox::activated, this, &ProxyChooser::choose);
    connect(&desk.workspace().profiles(), &ProxyProfiles::changed, this, &ProxyChooser::fill);
    fill();
}

void ProxyChooser::fill()
{
    Workspace &workspace = m_desk.workspace();
    clear();
    addItem(tr("Automatic"), QString());
    setItemData(0, tr("The cluster's proxy-url, else the default profile, else the environment."), Qt::ToolTipRole);
    addItem(tr("Direct"), ProxyProfile::directId.toString());
    for (const ProxyProfile &profile : workspace.profiles().all())
        addItem(profile.name, profile.id);
    addItem(icon("settings", Tone::Muted), m_desk.command(CommandId::proxySettings).text);
    const QString chosen = m_cluster ? workspace.chosenProfile(m_cluster->id()) : workspace.profiles().defaultId();
    setCurrentIndex(std::max(findData(chosen), 0));
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 32, 480));
    fit();
}

void ProxyChooser::choose(int index)
{
    const QString profile = itemData(index).toString();
    if (index == count() - 1)
        m_desk.run(CommandId::proxySettings, Subject{m_cluster}.from(this));
    else if (!m_cluster)
        m_desk.workspace().profiles().setDefault(profile);
    else if (profile != m_desk.workspace().chosenProfile(m_cluster->id())
             || m_desk.workspace().profiles().fallbackOf(m_cluster->id()).isEmpty()) // The same again keeps its second
                                                                                     // choice.
        m_desk.workspace().chooseProfile(m_cluster->id(), profile);
    fill();
}

} // namespace Podhatch
