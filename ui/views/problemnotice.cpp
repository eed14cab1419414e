#include "ui/views/problemnotice.h"

#include "core/base/text.h"
#include "core/cluster/recovery.h"
#include "ui/commands/commandids.h"
#include "ui/kit/painting.h"
#include "ui/views/proxyloginform.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace Podhatch {

namespace {

using Kind = Error::Kind;

QString headline(Kind kind)
{
    switch (kind) {
    case Kind::Invalid:
        return ProblemNotice::tr("The configuration has a problem");
    case Kind::Unapproved:
        return ProblemNotice::tr("Review this context before using it");
    case Kind::ReadOnly:
        return ProblemNotice::tr("This context is read-only");
    case Kind::Unreachable:
        return ProblemNotice::tr("The cluster cannot be reached");
    case Kind::ProxyUnreachable:
        return ProblemNotice::tr("The proxy cannot be reached");
    case Kind::ProxyLogin:
        return ProblemNotice::tr("The proxy needs a valid login");
    case Kind::ProxyRefused:
        return ProblemNotice::tr("The proxy refused the connection");
    case Kind::Certificate:
        return ProblemNotice::tr("The secure connection failed");
    case Kind::Login:
        return ProblemNotice::tr("The login failed");
    case Kind::Unauthorized:
        return ProblemNotice::tr("The cluster does not accept your credentials");
    case Kind::Forbidden:
        return ProblemNotice::tr("You are not allowed to do this");
    case Kind::Upgrade:
        return ProblemNotice::tr("WebSockets do not get through");
    case Kind::ConnectionLost:
        return ProblemNotice::tr("The connection was lost");
    case Kind::Server:
        return ProblemNotice::tr("The server has a problem");
    default:
        return {};
    }
}

} // namespace

ProblemNotice::ProblemNotice(Desk &desk, Form form, QWidget *parent)
    : Notice(form, parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
{
}

void ProblemNotice::present(const char *iconName, Tone tone, const QString &title, const QString &text,
                            const QString &advice)
{
    delete m_routeLookup;
    delete m_recovery;
    Notice::present(iconName, tone, title, text, advice);
}

void ProblemNotice::presentError(const Error &error, const ClusterPtr &cluster, const ContainerRef &where,
                                 const QString &retryText)
{
    const bool isAboutAccess = error.kind == Kind::Forbidden || error.kind == Kind::ReadOnly
                            || error.kind == Kind::ProxyLogin || error.kind == Kind::Unapproved;
    // A narrow pane leaves the advice on a route, and the way to its settings, to the doctor.
    const bool isBrief =
        isAboutRoute(error) && parentWidget() && parentWidget()->isVisible() && parentWidget()->width() < 480;
    const bool hasOwnAdvice = error.kind == Kind::ProxyLogin || error.kind == Kind::Unapproved;
    present(isAboutAccess ? "lock" : "failed", isAboutAccess ? Tone::Warning : Tone::Bad, headline(error.kind),
            error.message, (hasOwnAdvice || isBrief ? QString() : error.advice) + error.quotation);
    if (!cluster)
        return;
    followRecovery(error, cluster);
    if (error.kind == Kind::Unapproved) {
        offerApproval(cluster->id());
        return;
    }

    if (error.kind != Kind::ProxyLogin) {
        addButton(retryText.isEmpty() ? tr("Try again") : retryText, "retryButton", [this, cluster, kind = error.kind] {
            if (kind == Kind::Login || kind == Kind::Unauthorized)
                cluster->retry();
            emit retryRequested();
        });
    }
    if (error.kind == Kind::ReadOnly)
        addButton(tr("Context settings…"), "problemContextButton",
                  [this, cluster] { m_desk.run(CommandId::contextSettings, Subject{cluster}.from(this)); });
    if (headline(error.kind).isEmpty() || error.kind == Kind::ReadOnly)
        return;
    addButton(tr("Diagnose"), "diagnoseButton", [this, cluster, where] {
        m_desk.run(CommandId::doctor, Subject{cluster, {}, {where}}.from(this));
    })->setIcon(icon("doctor"));
    const bool isOnTheWay =
        error.failedStop >= 0 || (error.kind == Kind::Invalid && !m_workspace.chosenProfile(cluster->id()).isEmpty())
        || QList{Kind::Unreachable, Kind::ProxyUnreachable, Kind::ProxyLogin, Kind::ProxyRefused, Kind::Certificate}
               .contains(error.kind);
    if (!isBrief && isOnTheWay)
        addButton(tr("Proxy settings…"), "problemProxyButton",
                  [this, cluster] { m_desk.run(CommandId::proxySettings, Subject{cluster}.from(this)); });
    lookUpRemedies(error, cluster);
}

void ProblemNotice::presentRemedy(const Error &error, const ClusterPtr &cluster)
{
    present("lock", Tone::Warning, headline(error.kind));
    if (error.kind == Kind::Unapproved)
        offerApproval(cluster->id());
    else
        lookUpRemedies(error, cluster);
}

void ProblemNotice::followRecovery(const Error &error, const ClusterPtr &cluster)
{
    if (headline(error.kind).isEmpty() || error.kind == Kind::ReadOnly)
        return;
    m_recovery = new QObject(this);
    const auto announce = [this] {
        const auto *field = qobject_cast<QLineEdit *>(window()->focusWidget());
        const bool isBeingAnswered = field && isAncestorOf(field) && field->isModified();
        if (!isHidden() && !isBeingAnswered)
            emit worthRetrying();
    };
    awaitRecovery(cluster, error, m_recovery)->then([announce](const Result<Done> &) { announce(); });
    connect(cluster.get(), &Cluster::reconnectWanted, m_recovery, announce);
}

void ProblemNotice::lookUpRemedies(const Error &error, const ClusterPtr &cluster)
{
    m_routeLookup = cluster->route(this)->then([this, error, cluster](const Result<Route> &route) {
        if (route && !route->isDirect())
            offerRouteRemedies(error, cluster, route->upTo(error.failedStop));
    });
}

void ProblemNotice::offerApproval(const ContextId &id)
{
    const Context *found = m_workspace.kubeConfigs().config().find(id);
    if (!found)
        return;
    auto *effects = new QWidget;
    auto *form = new QFormLayout(effects);
    form->setContentsMargins(0, 4, 0, 4);
    for (const auto &[label, value] : found->effects())
        form->addRow(new TextLabel(label, Tone::Muted), (new TextLabel(value))->paragraph());
    form->addRow(
        (new TextLabel(
             tr("A kubeconfig can run commands and read files as you. Go on only if you trust where it came from."),
             Tone::Warning))
            ->paragraph());
    setExtra(effects);
    // What is approved is what was shown, even if the file has changed again since.
    addButton(tr("Trust and connect"), "approveButton", [this, shown = *found] {
        m_workspace.kubeConfigs().approve(shown);
        emit retryRequested();
    });
}

void ProblemNotice::offerConfirmation(const Route &route)
{
    const Endpoint proxy = route.lastHop().server.address;
    setExtra((new TextLabel(tr("Go on only if %1 is your organisation's proxy. It then gets the login of the profile "
                               "\"%2\", on any network that names it.")
                                .arg(proxy.text(), route.lastHop().profileName),
                            Tone::Warning))
                 ->paragraph());
    addButton(tr("Trust this proxy"), "trustProxyButton", [this, proxy, profile = route.profileId] {
        m_workspace.profiles().setConfirmed(profile, proxy, true);
        emit retryRequested();
    });
}

void ProblemNotice::offerRouteRemedies(const Error &error, const ClusterPtr &cluster, const Route &route)
{
    if (!route.lastHop().server.isProxy()) {
        if (error.kind == Kind::ProxyUnreachable || error.kind == Kind::ProxyRefused)
            setTitle(route.lastHop().server.isBastion() ? tr("The way through the bastion is closed")
                                                        : tr("The tunnel command failed"));
        return;
    }
    if (error.kind == Kind::ProxyLogin && route.lastHop().isUnconfirmed) {
        offerConfirmation(route);
        return;
    }
    if (error.kind == Kind::ProxyLogin) {
        auto *form = new ProxyLoginForm(route);
        connect(form, &ProxyLoginForm::submitted, this,
                [this, cluster, route](const RoutePolicy::Login &login, const QString &saveAs) {
                    m_workspace.supplyProxyLogin(cluster->id(), route, login, saveAs);
                    emit retryRequested();
                });
        for (QPushButton *button : findChildren<QPushButton *>()) // Logging in is the likely step.
            makePrimary(*button, false);
        setExtra(form);
        return;
    }

    const Context *context = m_workspace.kubeConfigs().config().find(cluster->id());
    const std::optional<ProxyProfile> profile = m_workspace.profiles().byId(route.profileId);
    if (error.kind != Kind::Login || !context || !context->user.exec || !profile || !profile->needsPassword()
        || profile->sharePasswordWithPlugins)
        return;
    setExtra((new TextLabel(tr("The plugin was given the proxy of \"%1\" without its password. If it has to reach the "
                               "network, it needs that too.")
                                .arg(profile->name),
                            Tone::Muted))
                 ->paragraph());
    addButton(tr("Give plugins the proxy password"), "sharePasswordButton", [this, sharing = *profile]() mutable {
        sharing.sharePasswordWithPlugins = true;
        if (m_workspace.profiles().save(sharing))
            emit retryRequested();
    });
}

} // namespace Podhatch
