#include "core/workspace/workspace.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/hops/logingate.h"
#include "core/hops/tls.h"
#include "core/workspace/agentpolicy.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Workspace::Workspace(const Options &options, QObject *parent)
    : QObject(parent)
    , m_options(options)
    , m_settings(options.settingsFolder)
    , m_plugins(PluginHost::create(options.console))
{
    connect(&m_kubeConfigs, &KubeConfigStore::changed, this, &Workspace::configureAll);
    connect(&m_settings, &Settings::changed, this, [this](const QString &key) {
        for (const Open &open : std::as_const(m_open)) {
            const ClusterPtr cluster = open.cluster.lock();
            if (cluster)
                cluster->setAllowsAgent(AgentPolicy::of(*this, cluster->id()).isAllowed());
            if (cluster && key == ContextMarks::settingsKey)
                cluster->setMarks(marksOf(cluster->id()));
        }
    });
    connect(&m_settings, &Settings::problemChanged, this, &Workspace::configureAll);
    connect(&m_profiles, &ProxyProfiles::changed, this, &Workspace::configureAll);
}

void Workspace::start(const QProcessEnvironment &environment)
{
    prepareTlsEarly();
    m_environment = environment;
    m_kubeConfigs.load(m_options.kubeconfig, environment);
}

ClusterPtr Workspace::newCluster(const ContextId &id)
{
    ClusterPtr cluster = Cluster::create(id, m_plugins);
    connect(cluster.get(), &Cluster::agentRemarked, this, &Workspace::agentRemarked);
    return cluster;
}

ClusterPtr Workspace::cluster(const ContextId &id)
{
    Open &open = m_open[id];
    ClusterPtr cluster = open.cluster.lock();
    if (!cluster) {
        qCInfo(Log::config) << "Opening the context" << id.name << "of" << id.file << "at" << id.server;
        cluster = newCluster(id);
        open.cluster = cluster;
        cluster->setPrefersSpdy(m_settings.value(u"streamProtocols")[id.key()] == "spdy"_L1);
        connect(cluster.get(), &Cluster::preferenceChanged, this, [this, id](bool prefersSpdy) {
            if (m_settings.isSound())
                m_settings.setEntry(u"streamProtocols"_s, id.key(),
                                    prefersSpdy ? QJsonValue(u"spdy"_s) : QJsonValue::Undefined);
        });
        open.context.id = id;
        open.context.problem.emplace(Error::Kind::Invalid,
                                     tr("The context \"%1\" is no longer in %2.").arg(printable(id.name), id.file));
        configure(open);
    }
    return cluster;
}

ClusterPtr Workspace::trialCluster(const ContextId &id, const ProxyProfile &profile, const QList<ProxyProfile> &earlier)
{
    ClusterPtr trial = newCluster(id);
    const Context *context = m_kubeConfigs.config().find(id);
    QPointer<QObject> lookup;
    configure(trial,
              context ? setupFor(*context, profile, earlier)
                      : Error(Error::Kind::Invalid, tr("There is no context to test with.")),
              lookup);
    return trial;
}

QString Workspace::chosenProfile(const ContextId &id) const
{
    if (m_options.proxyProfile.isEmpty() || m_flagOverridden.contains(id))
        return m_profiles.assignedTo(id);
    const Result<ProxyProfile> flagged = m_profiles.byName(m_options.proxyProfile);
    return flagged ? flagged->id : QString();
}

void Workspace::chooseProfile(const ContextId &id, const QString &profileId, const QString &fallbackId)
{
    m_flagOverridden.insert(id);
    m_profiles.assign(id, profileId);
    m_profiles.setFallback(id, fallbackId);
    configureAll();
}

void Workspace::supplyProxyLogin(const ContextId &id, const Route &route, const RoutePolicy::Login &login,
                                 const QString &saveAs)
{
    ProxyServer proxy = route.lastHop().server;
    proxy.user = login.user;
    proxy.password = login.password;
    const bool isUnchanged = proxy == route.lastHop().server;
    LoginGate::forgive(proxy);

    std::optional<ProxyProfile> profile = m_profiles.byId(route.profileId);
    if (!profile && !saveAs.isEmpty()) {
        profile.emplace();
        profile->name = ProxyProfiles::unusedName(saveAs, m_profiles.all());
        profile->server = proxy;
        // What the route had without a profile stays true with one.
        if (route.rule == Route::Rule::Environment)
            profile->bypass = m_environment.value(firstSetVariable(m_environment, {u"NO_PROXY"_s, u"no_proxy"_s}));
        if (const Context *context = m_kubeConfigs.config().find(id); context && proxy.scheme == "https"_L1)
            profile->proxyCaFile = context->cluster.authority.file;
    }
    if (profile)
        profile->server.user = login.user;
    if (const Result<QString> saved = profile ? m_profiles.save(*profile) : QString(); profile && saved) {
        m_profiles.setPassword(*saved, login.password);
        if (route.profileId.isEmpty())
            chooseProfile(id, *saved);
    } else {
        m_typedLogins.insert(proxy.address.text(), login);
        configureAll();
    }
    if (isUnchanged)
        cluster(id)->retry();
}

void Workspace::configureAll()
{
    for (Open &open : m_open)
        configure(open);
}

void Workspace::configure(Open &open)
{
    const ClusterPtr cluster = open.cluster.lock();
    if (!cluster)
        return;
    // A context that vanishes, perhaps only while its file is being edited, keeps serving its open tabs.
    if (const Context *current = m_kubeConfigs.config().find(cluster->id()))
        open.context = *current;
    configure(cluster, setupFor(open.context), open.lookup);
}

// Always goes through the event loop, so that a change made in several steps is never tried half-made.
void Workspace::configure(const ClusterPtr &cluster, const Result<ClusterSetup> &setup, QPointer<QObject> &lookup)
{
    delete lookup;
    cluster->hold();
    cluster->setAllowsAgent(AgentPolicy::of(*this, cluster->id()).isAllowed());
    cluster->setMarks(marksOf(cluster->id()));
    const bool isOverruled = setup && setup->policy.profileRule == Route::Rule::Default
                          && !setup->policy.proxyUrl.isEmpty() && !setup->context.user.oidc
                          && !setup->context.user.exec;
    RoutePolicy policy = setup && !isOverruled ? setup->policy : RoutePolicy();
    QStringList wanted;
    for (const ProxyProfile *profile : policy.profiles()) {
        if (profile->needsPassword() && !profile->server.password && !wanted.contains(profile->id))
            wanted.append(profile->id);
    }
    lookup = new QObject(this);
    QMetaObject::invokeMethod(
        lookup, [=, this, scope = lookup.data()] { addPasswords(cluster, setup, wanted, true, scope); },
        Qt::QueuedConnection);
}

// The variable goes only to the first profile that has no stored password, so that no proxy is sent another's.
void Workspace::addPasswords(const ClusterPtr &cluster, const Result<ClusterSetup> &setup, const QStringList &wanted,
                             bool mayUseVariable, QObject *lookup)
{
    if (wanted.isEmpty()) {
        cluster->configure(setup);
        lookup->deleteLater();
        return;
    }
    m_profiles.password(wanted.first(), lookup)->then([=, this](const Result<QString> &stored) {
        const QString variable = u"PODHATCH_PROXY_PASSWORD"_s;
        const bool usesVariable = !stored && mayUseVariable && m_environment.contains(variable);
        ClusterSetup complete = *setup;
        for (ProxyProfile *profile : complete.policy.profiles()) {
            if (profile->id == wanted.first() && (stored || usesVariable))
                profile->server.password = stored ? *stored : m_environment.value(variable);
        }
        addPasswords(cluster, complete, wanted.mid(1), mayUseVariable && !usesVariable, lookup);
    });
}

Result<Done> Workspace::chooseProfiles(const ContextId &id, RoutePolicy &policy) const
{
    if (!m_options.proxyProfile.isEmpty() && !m_flagOverridden.contains(id)) {
        const Result<ProxyProfile> flagged = m_profiles.byName(m_options.proxyProfile);
        if (!flagged)
            return flagged.error();
        policy.profile = *flagged;
        policy.profileRule = Route::Rule::Flag;
    } else {
        const QString assigned = m_profiles.assignedTo(id);
        const QString first = assigned.isEmpty() ? m_profiles.defaultId() : assigned;
        const QString second = m_profiles.fallbackOf(id);
        policy.profile = m_profiles.byId(first);
        policy.fallback = m_profiles.byId(second);
        policy.profileRule = assigned.isEmpty() ? Route::Rule::Default : Route::Rule::Assigned;
        if ((!first.isEmpty() && !policy.profile) || (!second.isEmpty() && !policy.fallback))
            return Error(Error::Kind::Invalid,
                         tr("The proxy profile for this context is missing from the settings, or cannot be read."),
                         tr("Choose another."));
    }
    for (const std::optional<ProxyProfile> &last : {policy.profile, policy.fallback}) {
        const Result<QList<ProxyProfile>> before =
            last && !last->via.isEmpty() ? last->profilesBefore(m_profiles.all()) : QList<ProxyProfile>();
        if (!before)
            return before.error();
        policy.earlierProfiles += *before;
    }
    return Done();
}

Result<ClusterSetup> Workspace::setupFor(const Context &context, const std::optional<ProxyProfile> &trial,
                                         const QList<ProxyProfile> &trialEarlier) const
{
    if (m_settings.state() == Settings::State::Lost)
        return *m_settings.problem();
    if (context.problem)
        return *context.problem;
    if (!m_kubeConfigs.isApproved(context)) {
        return Error(Error::Kind::Unapproved,
                     tr("The context \"%1\" comes from an added file, %2, and is new or has changed.")
                         .arg(printable(context.id.name), context.id.file),
                     tr("Such a file can run commands and read files, so review it in the window first."));
    }

    RoutePolicy policy;
    policy.proxyUrl = context.cluster.proxyUrl;
    policy.proxyUrlOrigin = context.cluster.proxyUrlOrigin;
    policy.environment = m_environment;
    policy.typedLogins = m_typedLogins;
    if (trial) {
        policy.profile = trial;
        policy.profileRule = Route::Rule::Trial;
        policy.earlierProfiles = trialEarlier;
    } else if (const Result<Done> chosen = chooseProfiles(context.id, policy); !chosen) {
        return chosen.error();
    }
    for (ProxyProfile *profile : policy.profiles())
        profile->confirmedProxies = m_profiles.confirmedProxies(profile->id);
    ClusterSetup setup{context, policy};
    if (m_options.adjustContext)
        m_options.adjustContext(setup.context);
    return setup;
}

} // namespace Podhatch
