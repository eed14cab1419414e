#include "ui/features/doctor/remedypanel.h"

#include "ui/commands/commandids.h"

#include <QDialog>
#include <QPushButton>

namespace Podhatch {
namespace {

using Remedy = Finding::Remedy;

struct RemedyButton
{
    const char *name;
    QString text;
};

RemedyButton buttonOf(Remedy remedy)
{
    switch (remedy) {
    case Remedy::ProxyPassword:
        return {"remedyPasswordButton", RemedyPanel::tr("Enter the proxy password…")};
    case Remedy::TrustProxy:
        return {"remedyTrustButton", RemedyPanel::tr("Trust this proxy…")};
    case Remedy::ProxySettings:
        return {"remedyProxyButton", RemedyPanel::tr("Proxy settings…")};
    case Remedy::ReviewContext:
        return {"remedyReviewButton", RemedyPanel::tr("Review the context…")};
    case Remedy::LogInAgain:
        return {"remedyLoginButton", RemedyPanel::tr("Log in again")};
    case Remedy::ContextSettings:
        return {"remedyContextButton", RemedyPanel::tr("Context settings…")};
    case Remedy::KubeConfigs:
        return {"remedyKubeConfigsButton", RemedyPanel::tr("Kubeconfig files…")};
    case Remedy::PassOnReport:
        break;
    }
    return {"remedyReportButton", RemedyPanel::tr("Copy the report for your administrator")};
}

// A profile on trial is not saved, so nothing may be stored for it from here.
bool suitsATrial(Remedy remedy)
{
    return remedy == Remedy::ProxySettings || remedy == Remedy::LogInAgain || remedy == Remedy::PassOnReport;
}

} // namespace

RemedyPanel::RemedyPanel(Desk &desk, ClusterPtr cluster, QWidget *parent)
    : ProblemNotice(desk, Form::Banner, parent)
    , m_desk(desk)
    , m_cluster(std::move(cluster))
    , m_isTrial(desk.workspace().cluster(m_cluster->id()) != m_cluster)
{
    setObjectName("remedyPanel");
}

QList<QPushButton *> RemedyPanel::buttonsFor(const Finding &finding)
{
    QList<QPushButton *> buttons;
    for (const Remedy remedy : finding.remedies) {
        if (m_isTrial && !suitsATrial(remedy))
            continue;
        const RemedyButton wanted = buttonOf(remedy);
        const bool goesBack = m_isTrial && remedy == Remedy::ProxySettings;
        auto *button = buttons.emplaceBack(new QPushButton(goesBack ? tr("Edit the profile") : wanted.text));
        button->setObjectName(wanted.name);
        // Queued, since a new run deletes the button.
        connect(
            button, &QPushButton::clicked, this, [this, remedy, hop = finding.hop] { take(remedy, hop); },
            Qt::QueuedConnection);
        if (remedy == Remedy::PassOnReport)
            connect(button, &QPushButton::clicked, button, [button] { button->setIcon(icon("passed")); });
    }
    return buttons;
}

void RemedyPanel::take(Remedy remedy, qsizetype hop)
{
    Error wantsLogin(Error::Kind::ProxyLogin, {});
    wantsLogin.failedStop = hop;
    switch (remedy) {
    case Remedy::ProxyPassword:
    case Remedy::TrustProxy:
        presentRemedy(wantsLogin, m_cluster);
        break;
    case Remedy::ReviewContext:
        presentRemedy({Error::Kind::Unapproved, {}}, m_cluster);
        break;
    case Remedy::ProxySettings:
        if (m_isTrial)
            emit profileWanted();
        else
            runDialog(CommandId::proxySettings);
        break;
    case Remedy::LogInAgain:
        m_cluster->retry();
        emit retryRequested();
        break;
    case Remedy::ContextSettings:
        runDialog(CommandId::contextSettings);
        break;
    case Remedy::KubeConfigs:
        runDialog(CommandId::kubeConfigs);
        break;
    case Remedy::PassOnReport:
        emit reportWanted();
        break;
    }
}

void RemedyPanel::runDialog(const char *commandId)
{
    m_desk.run(commandId, Subject{m_cluster}.from(this));
    for (const QDialog *dialog : window()->findChildren<QDialog *>(Qt::FindDirectChildrenOnly))
        connect(dialog, &QDialog::finished, this, &RemedyPanel::retryRequested, Qt::UniqueConnection);
}

} // namespace Podhatch
