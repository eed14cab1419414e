#include "ui/window/statusline.h"

#include "core/base/text.h"
#include "core/cluster/discovery.h"
#include "ui/kit/widgets.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString wordFor(const WatchState &state)
{
    if (state.phase == WatchState::Phase::Live)
        return StatusLine::tr("live");
    if (state.phase == WatchState::Phase::Loading)
        return StatusLine::tr("connecting");
    if (state.phase == WatchState::Phase::Retrying)
        return StatusLine::tr("reconnecting");
    const bool isForbidden = state.error && state.error->kind == Error::Kind::Forbidden;
    return isForbidden ? StatusLine::tr("not allowed") : StatusLine::tr("not connected");
}

} // namespace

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
        if (!route) {
            m_route->clear();
            m_route->setToolTip({});
            return;
        }
        m_route->setText(
            u"%1 · %2"_s.arg(route->isDirect() ? tr("Direct connection") : route->summary(), route->reason));
        m_route->setToolTip(plainToolTip(QStringList(QStringList{route->reason} + route->hints).join(u'\n')));
    });
}

void StatusLine::setState(const WatchState &state, const QString &count)
{
    const bool isLive = state.phase == WatchState::Phase::Live;
    m_count->setText(count);
    const Tone otherwise = state.error ? Tone::Bad : Tone::Muted;
    m_state->setTone(isLive ? Tone::Good : otherwise);
    m_state->setText(m_cluster ? wordFor(state) : QString());
    if (!isLive || !m_cluster || std::exchange(m_askedVersion, true))
        return;
    fetchVersion(m_cluster, m_scope.get())->then([this](const Result<QString> &version) {
        m_version->setText(version ? *version : QString());
    });
}

} // namespace Podhatch
