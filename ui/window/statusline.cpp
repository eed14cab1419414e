#include "ui/window/statusline.h"

#include "core/base/text.h"
#include "core/cluster/discovery.h"
#include "ui/kit/widgets.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

StatusLine::StatusLine(QWidget *parent)
    : QStatusBar(parent)
    , m_route((new TextLabel)->elided())
    , m_version(new TextLabel({}, Tone::Muted))
    , m_state(new TextLabel)
    , m_count(new TextLabel({}, Tone::Muted))
{
    setSizeGripEnabled(false);
    m_route->setObjectName("routeLabel");
    m_state->setObjectName("stateLabel");
    for (TextLabel *label : {m_route, m_version, m_state, m_count})
        label->setContentsMargins(6, 1, 6, 1);
    addWidget(m_route, 1);
    for (TextLabel *label : {m_count, m_version, m_state})
        addPermanentWidget(label);
}

void StatusLine::setCluster(const ClusterPtr &cluster)
{
    m_cluster = cluster;
    m_scope = std::make_unique<QObject>();
    m_askedVersion = false;
    m_route->clear();
    m_version->clear();
    if (!cluster)
        return;
    connect(cluster.get(), &Cluster::reconnectWanted, m_scope.get(), [this] { showRoute(); });
    showRoute();
}

void StatusLine::showRoute()
{
    m_cluster->route(m_scope.get())->then([this](const Result<Route> &route) {
        m_route->setText(
            route ? u"%1 · %2"_s.arg(route->isDirect() ? tr("Direct connection") : route->summary(), route->reason)
                  : QString());
        m_route->setToolTip(route ? plainToolTip(QStringList(QStringList{route->reason} + route->hints).join(u'\n'))
                                  : QString());
    });
}

void StatusLine::setState(const WatchState &state, const QString &count)
{
    const bool isLive = state.phase == WatchState::Phase::Live;
    m_count->setText(count);
    m_state->setTone(isLive ? Tone::Good : state.error ? Tone::Bad : Tone::Muted);
    m_state->setText(!m_cluster                                                   ? QString()
                     : isLive                                                     ? tr("live")
                     : state.phase == WatchState::Phase::Loading                  ? tr("connecting")
                     : state.phase == WatchState::Phase::Retrying                 ? tr("reconnecting")
                     : state.error && state.error->kind == Error::Kind::Forbidden ? tr("not allowed")
                                                                                  : tr("not connected"));
    if (!isLive || !m_cluster || std::exchange(m_askedVersion, true))
        return;
    fetchVersion(m_cluster, m_scope.get())->then([this](const Result<QString> &version) {
        m_version->setText(version ? *version : QString());
    });
}

} // namespace Podhatch
