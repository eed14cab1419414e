#include "app/cli/invocation/invocation.h"

#include "app/cli/invocation/askhops.h"
#include "app/cli/invocation/contextflags.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/discovery.h"
#include "core/exec/debugcontainer.h"
#include "core/hops/programs/bastion.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Invocation::Invocation(Arguments arguments)
    : m_arguments(std::move(arguments))
    , m_workspace({Settings::defaultFolder(), m_arguments.value("kubeconfig"), m_arguments.value("proxy-profile"),
                   PluginHost::Console::Inherited,
                   [this](Context &context) { applyContextFlags(m_arguments, context); },
                   m_arguments.has("agent") ? std::optional(m_arguments.value("agent") == "on"_L1) : std::nullopt})
{
    // Device codes and links must show while the plugin waits.
    QObject::connect(&m_workspace.plugins(), &PluginHost::printed, &m_workspace,
                     [](int, const QByteArray &output) { Console::printError(output); });
    QObject::connect(&m_workspace, &Workspace::agentRemarked, &m_workspace,
                     [](const QString &text) { Console::note(text); });
    // Settings that are lost are the error of any command that needs them.
    const Settings &settings = m_workspace.settings();
    const QByteArray command = m_arguments.words.value(0);
    if (settings.problem() && command != "settings"
        && (settings.state() != Settings::State::Lost || command == "contexts"))
        Console::note(Tr::tr("warning: %1").arg(settings.problem()->text()));
}

void Invocation::onInterrupt(QObject *context, std::function<void()> handler)
{
    if (m_interruptHandlers.isEmpty()) {
        Console::onInterrupt(&m_workspace, [this] {
            for (const auto &[owner, call] : QList(m_interruptHandlers)) {
                if (owner)
                    call();
            }
        });
    }
    m_interruptHandlers.removeIf([](const auto &entry) { return !entry.first; });
    m_interruptHandlers.emplaceBack(context, std::move(handler));
}

const KubeConfig &Invocation::kubeConfig()
{
    KubeConfigStore &store = m_workspace.kubeConfigs();
    if (!store.isLoaded()) {
        m_workspace.start(QProcessEnvironment::systemEnvironment());
        waitUntil([&store] { return store.isLoaded(); });
    }
    return store.config();
}

Result<Context> Invocation::context()
{
    Result<Context> context = kubeConfig().select(m_arguments.value("context"));
    // Otherwise the problem is the error itself.
    for (const Error &problem : context ? kubeConfig().problems : QList<Error>())
        Console::note(Tr::tr("warning: %1").arg(problem.text()));
    for (const QString &warning : context ? kubeConfig().warningsByContext.value(context->id) : QStringList())
        Console::note(Tr::tr("warning: %1").arg(warning));
    return context;
}

Result<ClusterPtr> Invocation::connect()
{
    if (m_cluster)
        return m_cluster;
    const Result<Context> chosen = context();
    if (!chosen)
        return chosen.error();
    const Result<Done> checked = checkContextFlags(m_arguments, *chosen);
    const Result<std::chrono::milliseconds> timeout =
        checked ? m_arguments.duration("request-timeout") : checked.error();
    if (!timeout)
        return timeout.error();
    m_requestTimeout = std::min(*timeout, std::chrono::milliseconds(std::numeric_limits<int>::max()));
    m_namespace = m_arguments.value("namespace").isEmpty() ? chosen->defaultNamespace : m_arguments.value("namespace");
    m_cluster = m_workspace.cluster(chosen->id);
    if (Console::inputIsTerminal() && Console::errorsGoToTerminal())
        askForProxyPasswords();
    QObject::connect(m_cluster.get(), &Cluster::warned, &m_workspace, [this](const QString &text) { warn(text); });
    // A stream or a copy may rightly last long, so for those the limit is on the server's first answer.
    if (m_requestTimeout.count() > 0) {
        const Result<QString> version = ask(fetchVersion(m_cluster, nullptr));
        if (!version && version.error().kind != Error::Kind::Forbidden && version.error().kind != Error::Kind::NotFound)
            return version.error();
    }
    return m_cluster;
}

void Invocation::warn(const QString &text)
{
    if (m_printsWarnings && !m_warnings.contains(text))
        Console::printError(Tr::tr("Warning: %1\n").arg(text).toUtf8());
    m_warnings.insert(text);
}

Error Invocation::timeoutError() const
{
    return {Error::Kind::Unreachable, Tr::tr("The server did not answer within the --request-timeout of %1.")
                                          .arg(printable(m_arguments.value("request-timeout")))};
}

void Invocation::askForProxyPasswords()
{
    const Result<Route> route = await(m_cluster->route(nullptr));
    for (const Hop &hop : route ? route->hops : QList<Hop>()) {
        const ProxyServer &proxy = hop.server;
        if (!proxy.isProxy() || !proxy.hasLogin() || proxy.password)
            continue;
        // It is kept for this run alone: nothing has shown yet that it is right.
        if (const auto password = Console::askPassword(
                Tr::tr("Password for %1 at the proxy %2: ").arg(printable(proxy.user), proxy.address.text())))
            m_workspace.profiles().keepPassword(hop.profileId, *password);
    }
}

void Invocation::allowQuestions()
{
    m_questions = std::make_unique<QObject>();
    askForHops(m_questions.get());
}

Result<ClusterPtr> Invocation::connectAndLogIn()
{
    Result<ClusterPtr> cluster = connect();
    const Result<Done> login = cluster ? logInToBastions() : cluster.error();
    return login ? cluster : login.error();
}

Result<Done> Invocation::logInToBastions()
{
    const Result<Route> route = await(m_cluster->route(nullptr));
    if (!route)
        return route.error();
    Result<Done> login =
        await(runOnIoThread<Done>(nullptr, [way = *route](QObject *scope) { return Bastion::logInAlong(way, scope); }));
    m_questions.reset();
    return login;
}

ContainerRef Invocation::containerNamed(const QByteArray &pod) const
{
    const QString text = QString::fromUtf8(pod);
    const QString prefix = text.contains(u'/') ? text.section(u'/', 0, 0) : QString();
    const bool isKind = prefix.isEmpty() || prefix == "pod"_L1 || prefix == "pods"_L1 || prefix == "po"_L1;
    return {isKind ? m_namespace : prefix, text.section(u'/', -1), m_arguments.value("container")};
}

Error withDebugAdvice(Error error)
{
    if (error.kind == Error::Kind::MissingTool && error.advice.isEmpty())
        error.advice = Tr::tr("With --debug-image %1, a debug container is added to the pod and does the work. It "
                              "cannot be removed again.")
                           .arg(defaultDebugImage);
    return error;
}

Result<QString> Invocation::outputFormat() const
{
    const QStringList known = m_arguments.choices("output");
    const QString format = m_arguments.value("output");
    if (!format.isEmpty() && !known.contains(format))
        return unknownFormat(format, known);
    return format;
}

} // namespace Podhatch
