#include "ui/features/clustertable/together.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView togetherKey = u"clustersTogether";

} // namespace

Together::Together(Workspace &workspace, ResourceBrowser &browser)
    : QObject(&browser)
    , m_workspace(workspace)
    , m_browser(browser)
{
    const ContextId &own = browser.cluster()->id();
    const QJsonValue stored = workspace.settings().value(togetherKey)[own.key()];
    const QJsonArray keys = stored[u"contexts"].toArray();
    for (const Context &context : workspace.kubeConfigs().config().contexts) {
        if (context.id != own && m_chosen.size() + 1 < mostContexts && keys.contains(context.id.key()))
            m_chosen.append(context.id);
    }
    if (stored[u"shown"].toBool() && !m_chosen.isEmpty())
        m_mode = Mode::Waiting;
    connect(&workspace.kubeConfigs(), &KubeConfigStore::changed, this, &Together::dropVanished);
}

void Together::show(const QList<ContextId> &contexts)
{
    m_chosen = contexts;
    apply(Mode::Shown);
}

void Together::showAlone()
{
    apply(Mode::Alone);
}

// A kubeconfig that cannot be read may be in the middle of being written.
void Together::dropVanished()
{
    const KubeConfig &config = m_workspace.kubeConfigs().config();
    if (config.problems.isEmpty() && m_chosen.removeIf([&config](const ContextId &id) { return !config.find(id); }) > 0)
        apply(m_mode);
}

void Together::apply(Mode mode)
{
    m_mode = m_chosen.isEmpty() ? Mode::Alone : mode;
    QList<ClusterPtr> clusters;
    QJsonArray keys;
    for (const ContextId &id : std::as_const(m_chosen)) {
        keys.append(id.key());
        if (m_mode == Mode::Shown)
            clusters.append(m_workspace.cluster(id));
    }
    if (Settings &settings = m_workspace.settings(); settings.isSound())
        settings.setEntry(togetherKey.toString(), m_browser.cluster()->id().key(),
                          keys.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                                         : QJsonValue(QJsonObject{{u"contexts"_s, keys}, {u"shown"_s, isOn()}}));
    m_browser.setCompanions(clusters);
    emit changed();
}

} // namespace Podhatch
