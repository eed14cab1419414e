#include "core/doctor/doctor.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"
#include "core/cluster/objectref.h"
#include "core/cluster/serverversion.h"
#include "core/cluster/upgrade.h"
#include "core/doctor/remedies.h"
#include "core/exec/execstream.h"
#include "core/hops/dialer.h"
#include "core/hops/programs/bastion.h"
#include "core/resources/resourcequery.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Step = Finding::Step;
using Verdict = Finding::Verdict;
using Remedy = Finding::Remedy;

struct Probe
{
    QList<Finding> findings;
    QList<QSslCertificate> chain;
    std::optional<Error> failure;
};

// A hop that dials again, to answer a challenge, makes those before it repeat their steps.
QList<Finding> lastOfEachStep(const QList<Finding> &findings)
{
    QList<Finding> last;
    for (const Finding &finding : findings) {
        last.removeIf(
            [&finding](const Finding &other) { return other.step == finding.step && other.hop == finding.hop; });
        last.append(finding);
    }
    return last;
}

// The checks, in order, on a worker.
class Examination
{
public:
    Examination(ClusterPtr cluster, ContainerRef where, Report report, const Worker &worker,
                std::function<void(const Report &)> publish)
        : m_cluster(std::move(cluster))
        , m_where(std::move(where))
        , m_report(std::move(report))
        , m_worker(worker)
        , m_publish(std::move(publish))
    {
    }

    Report run()
    {
        m_clock.start();
        if (checkRoute() && checkNetwork() && checkCredentials() && checkIdentity()) {
            const bool canList = checkList();
            checkExec();
            if (canList || !m_where.pod.isEmpty())
                checkUpgrade();
        }
        for (Finding &finding : m_report.findings) {
            if (finding.verdict == Verdict::Pending)
                finding.verdict = Verdict::Skipped;
        }
        m_report.finished = true;
        return m_report;
    }

private:
    template<typename T>
    Result<T> onIoThread(std::function<Job<T> *(QObject *)> start)
    {
        return m_worker.await(runOnIoThread<T>(nullptr, std::move(start)));
    }

    void record(const Finding &finding)
    {
        for (Finding &known : m_report.findings) {
            if (known.step == finding.step && known.hop == finding.hop)
                known = finding;
        }
        m_clock.restart();
        m_publish(m_report);
    }

    bool record(Step step, Verdict verdict, const QString &detail, const QString &advice = {},
                const QList<Remedy> &remedies = {})
    {
        Finding finding{step, verdict, detail, advice, std::chrono::microseconds(m_clock.nsecsElapsed() / 1000)};
        finding.remedies = remedies;
        record(finding);
        return verdict != Verdict::Failed;
    }

    bool fail(Step step, const Error &error)
    {
        return record(step, Verdict::Failed, error.message, error.advice, remediesFor(error, {step}, m_options.route));
    }

    bool checkRoute()
    {
        const auto options =
            onIoThread<Transport::Options>([cluster = m_cluster](QObject *scope) { return cluster->options(scope); });
        if (!options)
            return fail(Step::Route, options.error());
        m_options = *options;
        const Route &route = options->route;
        m_report.route = route.summary();

        m_report.hopCount = route.hops.size();
        m_report.findings = {{Step::Route}};
        m_report.findings += Dialer::stepsOf(route);
        if (options->server.scheme() == "https"_L1)
            m_report.findings.append({Step::ServerTls});
        m_report.findings += {{Step::Credentials}, {Step::Identity}, {Step::List}, {Step::Exec}, {Step::Upgrade}};

        QStringList stops;
        for (const Hop &hop : route.hops)
            stops.append(hop.server.url());
        const QString way =
            route.isDirect() ? Tr::tr("Direct.") : Tr::tr("Through %1.").arg(stops.join(Tr::tr(", then ")));
        return record(Step::Route, route.hints.isEmpty() ? Verdict::Passed : Verdict::Warning,
                      way + u' ' + route.reason, route.hints.join(u' '),
                      route.hints.isEmpty() ? QList<Remedy>() : QList{Remedy::ProxySettings});
    }

    bool checkNetwork()
    {
        // Some gateways want the client certificate in the handshake. A plugin's comes later, with its login.
        const auto user = onIoThread<UserConfig>([cluster = m_cluster](QObject *scope) {
            return Job<UserConfig>::finished(cluster->context().user, scope);
        });
        if (const auto own = user ? loadClientCertificate(user->certificate, user->key) : user.error())
            m_options.tls.client = *own;

        // The user may be asked, which the probe would not wait for. The probe then reports how this has gone.
        (void)onIoThread<Done>([route = m_options.route](QObject *scope) { return Bastion::logInAlong(route, scope); });

        const auto probe = onIoThread<Probe>([options = m_options](QObject *scope) {
            auto *job = new Job<Probe>(scope);
            const auto found = std::make_shared<Probe>();
            const auto transport = Transport::create(options);
            transport->openSocket([found](const Finding &finding) { found->findings.append(finding); }, job)
                ->then([job, found, transport](const Result<QTcpSocket *> &socket) {
                    if (!socket)
                        found->failure = socket.error();
                    if (auto *secure = socket ? qobject_cast<QSslSocket *>(*socket) : nullptr)
                        found->chain = secure->peerCertificateChain();
                    else if (!socket
                             && (found->findings.isEmpty() || found->findings.last().verdict != Verdict::Failed))
                        found->findings.append(
                            {Step::Tcp, Verdict::Failed, socket.error().message, socket.error().advice});
                    job->finish(*found);
                });
            return job;
        });
        if (!probe)
            return false;
        for (Finding finding : lastOfEachStep(probe->findings)) {
            if (finding.step == Step::ProxyLogin && finding.verdict == Verdict::Passed)
                finding.detail += offeredLogins(finding.hop);
            if (finding.step == Step::ServerTls && finding.verdict == Verdict::Passed)
                qualifyServerTls(finding, probe->chain);
            if (finding.verdict == Verdict::Failed && probe->failure) {
                finding.remedies = remediesFor(*probe->failure, finding, m_options.route);
                finding.quotation = probe->failure->quotation;
            }
            record(finding);
        }
        // A failure that has found no row of its own must not let the later checks look as if they could work.
        if (probe->failure && !m_report.firstFailure())
            return fail(Step::Route, *probe->failure);
        return !m_report.firstFailure();
    }

    // A proxy lists its schemes only when it refuses, so this asks once without a login.
    QString offeredLogins(qsizetype position)
    {
        Route anonymous = m_options.route;
        const Endpoint next = position + 1 < anonymous.hops.size() ? anonymous.hops[position + 1].server.address
                                                                   : Endpoint::of(m_options.server);
        anonymous.hops.resize(position + 1);
        ProxyServer &proxy = anonymous.hops.last().server;
        if (!HopKind::named(proxy.scheme)->namesItsLogins
            || (!proxy.hasLogin() && proxy.auth == ProxyServer::Auth::Basic))
            return {};
        proxy.user.clear();
        proxy.auth = ProxyServer::Auth::Basic;
        const auto schemes = onIoThread<QStringList>([anonymous, next, position](QObject *scope) {
            auto *job = new Job<QStringList>(scope);
            const auto observer = [job, position](const Finding &finding) {
                if (finding.hop == position && !finding.offeredLogins.isEmpty())
                    job->finish(finding.offeredLogins);
            };
            (new Dialer(anonymous, next, observer, job))->then([job](const auto &) { job->finish(QStringList()); });
            return job;
        });
        return schemes && !schemes->isEmpty() ? u' ' + Tr::tr("It offers %1.").arg(schemes->join(", "_L1)) : QString();
    }

    void qualifyServerTls(Finding &finding, const QList<QSslCertificate> &chain) const
    {
        const QList<QSslCertificate> inspectors = m_options.route.inspectionAuthorities();
        const auto signedChain = [&chain](const QSslCertificate &authority) {
            return std::any_of(chain.cbegin(), chain.cend(), [&](const QSslCertificate &each) {
                return each.issuerDisplayName() == authority.subjectDisplayName();
            });
        };
        if (m_options.tls.insecure) {
            finding.verdict = Verdict::Warning;
            finding.advice =
                Tr::tr("The certificate was not checked, because the kubeconfig sets insecure-skip-tls-verify.");
            finding.remedies = {Remedy::KubeConfigs};
        } else if (std::any_of(inspectors.cbegin(), inspectors.cend(), signedChain)
                   && std::none_of(m_options.tls.authorities.cbegin(), m_options.tls.authorities.cend(), signedChain)) {
            finding.verdict = Verdict::Warning;
            finding.advice = Tr::tr(
                "The proxy inspects TLS, so it can read this traffic, and a client certificate cannot cross it.");
        }
    }

    bool checkCredentials()
    {
        const auto credentials = onIoThread<Credentials>([cluster = m_cluster](QObject *scope) {
            auto *job = new Job<Credentials>(scope);
            cluster->link(job)->thenOrFail(job, [job](const Link &link) { job->finish(link.credentials); });
            return job;
        });
        if (!credentials)
            return fail(Step::Credentials, credentials.error());
        // An expired certificate is still tried, as it may be this computer's clock that is wrong.
        const QString problem = credentials->certificateProblem();
        return record(Step::Credentials, problem.isEmpty() ? Verdict::Passed : Verdict::Warning,
                      Tr::tr("Sending %1.").arg(credentials->description), problem,
                      problem.isEmpty() ? QList<Remedy>() : QList{Remedy::KubeConfigs});
    }

    bool checkIdentity()
    {
        const HttpRequest request{
            "POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", {{"Content-Type", "application/json"}}, "{}"};
        const Result<QJsonObject> status = m_worker.await(requestObject(m_cluster, request, nullptr));
        if (!status && (status.error().kind == Error::Kind::NotFound || status.error().kind == Error::Kind::Forbidden))
            return explainUnknownIdentity(status.error());
        if (!status)
            return fail(Step::Identity, status.error());
        const QJsonValue user = (*status)[u"status"][u"userInfo"];
        return record(Step::Identity, Verdict::Passed,
                      printable(Tr::tr("The server knows you as \"%1\", in the groups %2.")
                                    .arg(user[u"username"].toString(),
                                         user[u"groups"].toVariant().toStringList().join(", "_L1))));
    }

    // A server that can say who you are is at least 1.28, so only one that cannot is asked for its version.
    bool explainUnknownIdentity(const Error &refusal)
    {
        const Result<ServerVersion> version = m_worker.await(ServerVersion::fetch(m_cluster, nullptr));
        if (version && version->isTooOld())
            return record(Step::Identity, Verdict::Warning,
                          version->complaint() + u' ' + Tr::tr("It cannot say who you are."),
                          Tr::tr("Lists, logs, shells and copies work. Debug containers may not, and the server does "
                                 "not check the names of fields."));
        if (refusal.kind == Error::Kind::Forbidden)
            return record(Step::Identity, Verdict::Warning, refusal.message, refusal.advice);
        return record(Step::Identity, Verdict::Skipped,
                      Tr::tr("The server cannot say who you are: it is older than 1.28, or its URL is wrong."));
    }

    bool checkList()
    {
        const HttpRequest request = ResourceQuery::pods(m_where.namespaceName).tableRequest({{"limit", "1"}});
        const Result<QByteArray> answer = m_worker.await(m_cluster->request(request, nullptr));
        const Result<Table> page = answer ? Table::fromPage(*answer) : answer.error();
        if (!page)
            return fail(Step::List, page.error());
        return record(Step::List, Verdict::Passed,
                      Tr::tr("Allowed in the namespace %1.").arg(printable(m_where.namespaceName)));
    }

    void checkExec()
    {
        QStringList missing;
        for (const QString &verb : {u"get"_s, u"create"_s}) {
            const Result<bool> status = m_worker.await(
                mayDo(verb, ObjectRef::pod(m_cluster, m_where.namespaceName, m_where.pod), u"exec"_s, nullptr));
            if (!status) {
                record(Step::Exec, Verdict::Warning,
                       Tr::tr("The server would not say. %1").arg(status.error().message));
                return;
            }
            if (!*status)
                missing.append(u'"' + verb + u'"');
        }
        if (missing.isEmpty()) {
            record(Step::Exec, Verdict::Passed, Tr::tr("Your role has \"get\" and \"create\" on pods/exec."));
            return;
        }
        if (missing == QStringList{u"\"get\""_s}) {
            record(Step::Exec, Verdict::Passed,
                   Tr::tr("Your role has \"create\" on pods/exec and not \"get\", so shells and copies use SPDY."));
            return;
        }
        // Servers before 1.35 are content with "get".
        record(Step::Exec, missing.size() > 1 ? Verdict::Failed : Verdict::Warning,
               Tr::tr("Your role lacks %1 on pods/exec in the namespace %2.")
                   .arg(missing.join(Tr::tr(" and ")), printable(m_where.namespaceName)),
               Tr::tr("Shells and file copies need \"create\". Ask the cluster's administrator."),
               {Remedy::PassOnReport});
    }

    void checkUpgrade()
    {
        // A pod that is missing or stopped says nothing about WebSockets.
        const Result<ContainerRef> container =
            m_where.pod.isEmpty() ? m_where : m_worker.await(resolveContainer(m_cluster, m_where, nullptr));
        const Result<Done> upgraded = container && !m_where.pod.isEmpty() ? runTrue(*container) : upgradeWatch();
        const QString protocol =
            u' '
            + Tr::tr("Streams in this context use %1.").arg(m_cluster->prefersSpdy() ? u"SPDY/3.1"_s : u"WebSockets"_s);
        if (!upgraded && m_where.pod.isEmpty() && m_cluster->prefersSpdy())
            record(Step::Upgrade, Verdict::Warning, upgraded.error().message + protocol,
                   Tr::tr("Name a pod to test that."));
        else if (!upgraded)
            fail(Step::Upgrade, upgraded.error());
        else if (!container)
            record(Step::Upgrade, Verdict::Failed,
                   Tr::tr("The upgrade works, but the pod cannot be entered: %1").arg(container.error().message),
                   container.error().advice);
        else
            record(Step::Upgrade, Verdict::Passed,
                   (m_where.pod.isEmpty() ? Tr::tr("The upgrade works.")
                                          : Tr::tr("The upgrade works, all the way to %1.").arg(m_where.text()))
                       + protocol);
    }

    // A watch takes the same upgrade as a shell does, without entering anyone's pod.
    Result<Done> upgradeWatch()
    {
        const QByteArray target = ResourceQuery::pods(m_where.namespaceName)
                                      .target({{"watch", "true"},
                                               {"resourceVersion", "0"},
                                               {"timeoutSeconds", "1"},
                                               {"fieldSelector", "metadata.name=podhatch-doctor"}});
        return onIoThread<Done>([cluster = m_cluster, target](QObject *scope) {
            auto *job = new Job<Done>(scope);
            auto *upgrade = new Upgrade(cluster, target, {}, job);
            QObject::connect(upgrade, &Upgrade::opened, job, [job] { job->finish(Done()); });
            QObject::connect(upgrade, &Upgrade::failed, job, [job](const Error &error) { job->finish(error); });
            return job;
        });
    }

    Result<Done> runTrue(const ContainerRef &container)
    {
        auto *job = new Job<Done>(nullptr);
        auto *stream =
            new ExecStream(m_cluster, {.container = container, .command = {"true"}, .isHarmless = true}, job);
        QObject::connect(stream, &ExecStream::exited, job, [job] { job->finish(Done()); });
        QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) {
            job->finish(error.kind == Error::Kind::MissingTool ? Result(Done()) : error);
        });
        return m_worker.await(job);
    }

    ClusterPtr m_cluster;
    ContainerRef m_where;
    Report m_report;
    const Worker &m_worker;
    std::function<void(const Report &)> m_publish;
    Transport::Options m_options;
    QElapsedTimer m_clock;
};

} // namespace

Doctor::Doctor(const ClusterPtr &cluster, const ContainerRef &where, QObject *parent)
    : QObject(parent)
{
    m_report.context = printable(cluster->id().name);
    m_report.server = cluster->id().server;
    m_report.findings = {{Step::Route}};
    const auto publish = [this, mailbox = m_mailbox](const Report &report) {
        mailbox->post([this, report] {
            m_report = report;
            emit changed();
        });
    };
    runOnWorker<Report>(this, [cluster, where, report = m_report, publish](Worker &worker) {
        return Examination(cluster, where, report, worker, publish).run();
    })->then([this](const Result<Report> &report) {
        m_report = *report;
        emit changed();
        emit finished();
    });
}

Doctor::~Doctor()
{
    m_mailbox->close();
}

} // namespace Podhatch
