#pragma once

#include "core/auth/credentialsource.h"
#include "core/config/context.h"
#include "core/config/contextmarks.h"
#include "core/transport/transport.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QMutex>

#include <atomic>

namespace Podhatch {

class PluginHost;

struct ClusterSetup
{
    Context context;
    RoutePolicy policy;

    bool operator==(const ClusterSetup &) const = default;
};

// What one request needs. Every kind of traffic gets it from Cluster::link(), so all take the same route.
struct Link
{
    HttpRequest authorized(HttpRequest request) const;

    std::shared_ptr<Transport> transport;
    std::shared_ptr<CredentialSource> source;
    Credentials credentials;
};

// One open context. It lives on the I/O thread, and outlasts changes of route and of kubeconfig, so
// whatever holds it carries on with the new ones.
class Cluster : public QObject, public std::enable_shared_from_this<Cluster>
{
    Q_OBJECT

public:
    // Requests wait for the first configure().
    static std::shared_ptr<Cluster> create(const ContextId &id, std::shared_ptr<PluginHost> plugins);

    // From any thread.
    const ContextId &id() const { return m_id; }
    Job<QByteArray> *request(const HttpRequest &request, QObject *owner);
    Job<Route> *route(QObject *owner);
    void hold(); // New requests wait for the next configure().
    void configure(const Result<ClusterSetup> &setup);
    void setMarks(const ContextMarks &marks);
    bool isProduction() const { return m_isProduction; }
    Result<Done> allowChange() const; // Whatever would change something in the cluster asks this first.
    bool allowsAgent() const { return m_allowsAgent && !m_isReadOnly; } // To serve files, by the user's leave.
    void setAllowsAgent(bool allows) { m_allowsAgent = allows; }
    // A place where the agent cannot run is left alone for a while. The first time, agentRemarked() says why.
    bool isAgentWorthTrying(const QString &place) const;
    void noteAgentUnfit(const QString &place, const QString &why);
    bool prefersSpdy() const { return m_prefersSpdy; } // For streams, because that worked last.
    void setPrefersSpdy(bool prefers);
    bool hasRefusedSpdy() const { return m_hasRefusedSpdy; } // Streams of files try it first otherwise.
    void noteSpdyRefused() { m_hasRefusedSpdy = true; }
    void retry();           // The user asks for another login attempt.
    void retryProxyLogin(); // The same, also for a proxy password that was rejected.

    // On the I/O thread.
    Job<Transport::Options> *options(QObject *owner); // Without a client certificate.
    Job<Link> *link(QObject *owner);
    const Context &context() const { return m_setup.context; }
    // A server that has just started refuses everyone until it has read its roles. So for a short time after
    // it was down, noteFailure() turns a refusal into an error that passes.
    void noteAnswer();
    Error noteFailure(Error error);

signals:
    // Long-running requests should start over.
    void reconnectWanted();
    void marksChanged(); // On the thread that set them, before anything else runs there.
    void preferenceChanged(bool prefersSpdy);
    void warned(const QString &text); // A Warning header of any answer, printable.
    void agentRemarked(const QString &text);

private:
    Cluster(ContextId id, std::shared_ptr<PluginHost> plugins);
    void post(std::function<void()> work);
    void apply(const Result<ClusterSetup> &setup);
    void loadOptions();

    const ContextId m_id;
    std::shared_ptr<PluginHost> m_plugins;
    std::atomic<bool> m_isReadOnly = false;
    std::atomic<bool> m_isProduction = false;
    std::atomic<bool> m_prefersSpdy = false;
    std::atomic<bool> m_allowsAgent = false;
    std::atomic<bool> m_hasRefusedSpdy = false;
    mutable QMutex m_agentMutex;
    QHash<QString, QDeadlineTimer> m_unfitForAgent;
    ClusterSetup m_setup;
    std::optional<Error> m_unusable;
    bool m_held = true;
    bool m_hasAnswered = false;
    bool m_wasDown = false;
    QDeadlineTimer m_starting;
    int m_generation = 0;

    std::optional<Transport::Options> m_options;
    QDeadlineTimer m_optionsExpiry;
    bool m_mustLoadOptions = false;
    bool m_mayRetryBastions = false; // Those of the next route, since the user has changed it.
    QPointer<QObject> m_loading;
    Waiters<Transport::Options> m_waiters;
    std::shared_ptr<CredentialSource> m_source;
    std::shared_ptr<Transport> m_transport;
};

using ClusterPtr = std::shared_ptr<Cluster>;

} // namespace Podhatch
