#pragma once

#include "core/auth/pluginhost.h"
#include "core/cluster/cluster.h"
#include "core/config/contextmarks.h"
#include "core/config/kubeconfigstore.h"
#include "core/config/settings.h"
#include "core/route/proxyprofiles.h"

namespace Podhatch {

// What both programs start from: the settings, the kubeconfigs, the proxy profiles, and a Cluster for
// each context in use, kept in step with them. It lives on the main thread.
class Workspace : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        QString settingsFolder = Settings::defaultFolder();
        QString kubeconfig;
        QString proxyProfile; // By name; it comes before any other rule.
        PluginHost::Console console = PluginHost::Console::Inherited;
        std::function<void(Context &)> adjustContext = {}; // For flags that override the kubeconfig.
        std::optional<bool> usesAgent = {};                // In every context, whatever the settings say.
    };

    explicit Workspace(const Options &options, QObject *parent = nullptr);

    // Reads the kubeconfigs; kubeConfigs() emits changed() when they are in.
    void start(const QProcessEnvironment &environment);

    Settings &settings() { return m_settings; }
    const QString &settingsFolder() const { return m_options.settingsFolder; }
    const Options &options() const { return m_options; }
    KubeConfigStore &kubeConfigs() { return m_kubeConfigs; }
    ProxyProfiles &profiles() { return m_profiles; }
    PluginHost &plugins() { return *m_plugins; }
    const QProcessEnvironment &environment() const { return m_environment; }

    ContextMarks marksOf(const ContextId &id) const { return ContextMarks::of(m_settings, id); }
    ClusterPtr cluster(const ContextId &id);
    // A Cluster of its own that uses a profile which need not be saved, and neither need those that it goes through.
    ClusterPtr trialCluster(const ContextId &id, const ProxyProfile &profile, const QList<ProxyProfile> &earlier = {});

    // The profile chosen for this context, by flag or assignment; empty if the other rules decide.
    QString chosenProfile(const ContextId &id) const;
    void chooseProfile(const ContextId &id, const QString &profileId, const QString &fallbackId = {});

    // Answers a proxy's demand for a login on this route, and tries again. With a profile, the login goes
    // into it. Without, it is kept in memory, unless `saveAs` names a new profile for this context.
    void supplyProxyLogin(const ContextId &id, const Route &route, const RoutePolicy::Login &login,
                          const QString &saveAs = {});

signals:
    void agentRemarked(const QString &text); // Why it cannot serve some container's files. Each text comes once.

private:
    struct Open
    {
        std::weak_ptr<Cluster> cluster;
        Context context;
        QPointer<QObject> lookup;
    };

    ClusterPtr newCluster(const ContextId &id);
    void configureAll();
    void configure(Open &open);
    void configure(const ClusterPtr &cluster, const Result<ClusterSetup> &setup, QPointer<QObject> &lookup);
    void addPasswords(const ClusterPtr &cluster, const Result<ClusterSetup> &setup, const QStringList &wanted,
                      bool mayUseVariable, QObject *lookup);
    Result<Done> chooseProfiles(const ContextId &id, RoutePolicy &policy) const;
    Result<ClusterSetup> setupFor(const Context &context, const std::optional<ProxyProfile> &trial = {},
                                  const QList<ProxyProfile> &trialEarlier = {}) const;

    Options m_options;
    QProcessEnvironment m_environment;
    Settings m_settings;
    KubeConfigStore m_kubeConfigs{m_settings};
    ProxyProfiles m_profiles{m_settings};
    std::shared_ptr<PluginHost> m_plugins;
    QHash<ContextId, Open> m_open;
    QSet<ContextId> m_flagOverridden;
    QHash<QString, RoutePolicy::Login> m_typedLogins;
};

} // namespace Podhatch
