#include "core/cluster/cluster.h"

#include "core/auth/identity.h"
#include "core/base/text.h"
#include "core/cluster/apicall.h"
#include "core/hops/logingate.h"
#include "core/hops/programs/bastion.h"
#include "core/platform/descriptors.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

constexpr std::chrono::minutes rereadFilesAfter(5);

Result<Transport::Options> optionsFor(const ClusterSetup &setup)
{
    const ClusterConfig &cluster = setup.context.cluster;
    const Result<Headers> headers = impersonationHeaders(setup.context.user.impersonation);
    if (!headers)
        return headers.error();
    Result<Transport::Options> options = Transport::Options::load(cluster.server, setup.policy, cluster.authority);
    if (options) {
        options->tls.insecure = cluster.insecure;
        options->tls.serverName = cluster.tlsServerName;
        options->headers = *headers;
        // kubectl checks an https proxy as it checks the cluster. A profile has its own trust instead.
        if (options->route.profileId.isEmpty()) {
            for (Hop &hop : options->route.hops) {
                hop.authorities = options->tls.authorities;
                hop.isUnverified = cluster.insecure;
            }
        }
        if (cluster.disableCompression)
            options->headers.emplaceBack("Accept-Encoding", "identity");
    }
    return options;
}

} // namespace

HttpRequest Link::authorized(HttpRequest request) const
{
    if (!credentials.authorization.isEmpty())
        request.headers.append({"Authorization", credentials.authorization});
    return request;
}

Cluster::Cluster(ContextId id, std::shared_ptr<PluginHost> plugins)
    : m_id(std::move(id))
    , m_plugins(std::move(plugins))
{
}

ClusterPtr Cluster::create(const ContextId &id, std::shared_ptr<PluginHost> plugins)
{
    ClusterPtr cluster(new Cluster(id, std::move(plugins)), DeleteLater());
    cluster->moveToThread(ioThread());
    return cluster;
}

Job<QByteArray> *Cluster::request(const HttpRequest &request, QObject *owner)
{
    return runOnIoThread<QByteArray>(
        owner, [self = shared_from_this(), request](QObject *scope) { return new ApiCall(self, request, scope); });
}

Job<Route> *Cluster::route(QObject *owner)
{
    return runOnIoThread<Route>(owner, [self = shared_from_this()](QObject *scope) {
        auto *job = new Job<Route>(scope);
        self->options(job)->thenOrFail(job, [job](const Transport::Options &options) { job->finish(options.route); });
        return job;
    });
}

void Cluster::setMarks(const ContextMarks &marks)
{
    const bool wasReadOnly = m_isReadOnly.exchange(marks.isReadOnly);
    const bool wasProduction = m_isProduction.exchange(marks.isProduction);
    if (wasReadOnly != marks.isReadOnly || wasProduction != marks.isProduction)
        emit marksChanged();
}

Result<Done> Cluster::allowChange() const
{
    if (!m_isReadOnly)
        return Done();
    return Error(Error::Kind::ReadOnly,
                 tr("The context \"%1\" is marked read-only, so Podhatch changes nothing and opens no shell there.")
                     .arg(printable(m_id.name)),
                 tr("The mark is in the window, under Context settings."));
}

void Cluster::setPrefersSpdy(bool prefers)
{
    if (m_prefersSpdy.exchange(prefers) != prefers)
        emit preferenceChanged(prefers);
}

bool Cluster::isAgentWorthTrying(const QString &place) const
{
    const QMutexLocker lock(&m_agentMutex);
    return m_unfitForAgent.value(place).hasExpired();
}

void Cluster::noteAgentUnfit(const QString &place, const QString &why)
{
    QMutexLocker lock(&m_agentMutex);
    const bool isNews = !m_unfitForAgent.contains(place);
    m_unfitForAgent.insert(place, QDeadlineTimer(std::chrono::minutes(10)));
    lock.unlock();
    if (isNews)
        emit agentRemarked(why);
}

void Cluster::noteAnswer()
{
    m_hasAnswered = true;
    if (std::exchange(m_wasDown, false))
        m_starting.setRemainingTime(std::chrono::seconds(15));
}

Error Cluster::noteFailure(Error error)
{
    const bool isOutOfReach = error.kind == Error::Kind::Unreachable || error.kind == Error::Kind::ProxyUnreachable;
    m_mustLoadOptions |= isOutOfReach && m_options && !m_options->route.choice.isEmpty();
    if (error.kind == Error::Kind::Unreachable)
        m_wasDown = m_hasAnswered;
    if (error.kind != Error::Kind::Forbidden && error.kind != Error::Kind::Unauthorized)
        return error;
    noteAnswer();
    if (!m_starting.hasExpired()) {
        error.kind = Error::Kind::Server;
        error.advice = tr("The server has just come back, and may still be starting.");
    }
    return error;
}

void Cluster::post(std::function<void()> work)
{
    QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
}

void Cluster::hold()
{
    post([this] { m_held = true; });
}

void Cluster::configure(const Result<ClusterSetup> &setup)
{
    post([this, setup] { apply(setup); });
}

void Cluster::retry()
{
    post([this] {
        if (m_source)
            m_source->allowRetry();
        if (m_options)
            Bastion::forgiveAlong(m_options->route);
        m_mustLoadOptions = true;
        emit reconnectWanted();
    });
}

void Cluster::retryProxyLogin()
{
    post([this] {
        options(this)->then([this](const Result<Transport::Options> &options) {
            for (const Hop &hop : options ? options->route.hops : QList<Hop>())
                LoginGate::forgive(hop.server);
            retry();
        });
    });
}

void Cluster::apply(const Result<ClusterSetup> &setup)
{
    m_held = false;
    const bool wasConfigured = m_source || m_unusable;
    const bool changed = setup ? !m_source || m_unusable || *setup != m_setup : m_unusable != setup.error();
    if (changed) {
        ++m_generation;
        delete m_loading;
        m_options.reset();
        m_transport.reset();
        m_unusable = setup ? std::nullopt : std::optional(setup.error());
    }
    if (changed && setup) {
        if (!m_source || setup->context.user != context().user || setup->context.cluster != context().cluster)
            m_source = credentialSourceFor(setup->context, *m_plugins);
        if (wasConfigured)
            m_source->allowRetry();
        m_mayRetryBastions = wasConfigured;
        m_setup = *setup;
    }
    loadOptions();
    if (changed && wasConfigured)
        emit reconnectWanted();
}

Job<Transport::Options> *Cluster::options(QObject *owner)
{
    Job<Transport::Options> *job = m_waiters.add(owner);
    loadOptions();
    return job;
}

// Finding out which proxy answers may take seconds. So a choice that is only old still serves meanwhile.
void Cluster::loadOptions()
{
    if (m_held)
        return;
    const bool isSound = m_options && !m_mustLoadOptions;
    const bool isFresh = isSound && !m_optionsExpiry.hasExpired();
    if (m_unusable || isFresh || (isSound && !m_options->route.choice.isEmpty()))
        m_waiters.finishAll(m_unusable ? Result<Transport::Options>(*m_unusable) : *m_options);
    if (m_unusable || isFresh || m_loading)
        return;
    m_loading = runOnWorker<Transport::Options>(this, [setup = m_setup](Worker &) {
                    return optionsFor(setup);
                })->then([this](const Result<Transport::Options> &options) {
        m_loading.clear();
        const bool hasMoved =
            options && m_options && !options->route.choice.isEmpty() && options->route.hops != m_options->route.hops;
        m_mustLoadOptions = !options;
        if (options) {
            if (std::exchange(m_mayRetryBastions, false))
                Bastion::forgiveAlong(options->route);
            m_options = *options;
            m_optionsExpiry.setRemainingTime(rereadFilesAfter);
        }
        if (!m_held)
            m_waiters.finishAll(options);
        if (hasMoved)
            emit reconnectWanted();
    });
}

Job<Link> *Cluster::link(QObject *owner)
{
    auto *job = new Job<Link>(owner);
    const auto logIn = [this, self = shared_from_this(), job](const Transport::Options &options) {
        const auto finish = [this, self, job, options, generation = m_generation](const Credentials &credentials) {
            if (generation != m_generation || m_options != options) { // Changed while we waited.
                link(job)->then([job](const Result<Link> &fresh) { job->finish(fresh); });
                return;
            }
            Transport::Options wanted = options;
            wanted.tls.client = credentials.certificate;
            if (!m_transport || m_transport->options() != wanted)
                m_transport = Transport::create(wanted);
            job->finish(Link{m_transport, m_source, credentials});
        };
        RoutePolicy policy = m_setup.policy;
        if (!options.route.choice.isEmpty())
            policy.chosen = options.route;
        const auto next = [this, job, policy, finish](const Result<Done> &login) {
            if (login)
                m_source->get(policy, job)->thenOrFail(job, finish);
            else
                job->finish(noteFailure(login.error()));
        };
        if (std::ranges::any_of(options.route.hops, &ProxyServer::isBastion, &Hop::server))
            Bastion::logInAlong(options.route, job)->then(next);
        else
            next(Done());
    };
    Descriptors::awaitRoom(job)->thenOrFail(job, [this, job, logIn](Done) { options(job)->thenOrFail(job, logIn); });
    return job;
}

} // namespace Podhatch
