#include "ui/features/helm/helmchanges.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/confirmdialog.h"
#include "ui/views/local/localterminal.h"

#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The names are a cluster's, so they come after "--".
void runHelmIfConfirmed(Desk &desk, ConfirmDialog *dialog, const ClusterPtr &cluster, const HelmRevision &release,
                        const QString &verb, const QStringList &operands)
{
    const QStringList path = desk.workspace().environment().value(u"PATH"_s).split(u':');
    if (QStandardPaths::findExecutable(u"helm"_s, path).isEmpty())
        dialog->refuse({Error::Kind::NotFound, Tr::tr("This needs the program helm, which is not on the PATH."),
                        Tr::tr("Install Helm, and try again.")});
    const auto launch = std::make_shared<LocalTerminal::Launch>(LocalTerminal::Launch{
        .cluster = cluster,
        .namespaceName = release.namespaceName,
        .command = QStringList{u"helm"_s, verb, "--namespace="_L1 + release.namespaceName, u"--"_s} + operands,
        .variables = {
            {u"HELM_DRIVER"_s, release.storage == HelmRevision::Storage::Secret ? u"secret"_s : u"configmap"_s}}});
    dialog->onConfirmed([launch](const Consent &consent, QObject *owner) {
        const Result<Permit> permit = Guard::permit(launch->cluster, Risk::Loss, launch->consent = consent);
        return Job<Done>::finished(permit ? Result(Done()) : permit.error(), owner);
    });
    QObject::connect(
        dialog, &QDialog::accepted, &desk,
        [&desk, launch, name = u"helm %1 %2"_s.arg(verb, release.release)] {
            LocalTerminal::open(desk, *launch, name);
        },
        Qt::QueuedConnection);
    dialog->open();
}

} // namespace

void rollBackRelease(Desk &desk, const ClusterPtr &cluster, const HelmRevision &latest, const HelmRevision &wanted,
                     QWidget *parent)
{
    auto *dialog = new ConfirmDialog(
        {cluster}, Tr::tr("Roll back %1 to revision %2?").arg(latest.release, QString::number(wanted.number)),
        Tr::tr("Roll back"), parent);
    dialog->setConsequence(Tr::tr("Your helm replaces revision %1 in the namespace %2 with a new one that has the "
                                  "manifest of revision %3 (%4). "
                                  "It runs the chart's hooks.")
                               .arg(QString::number(latest.number), printable(latest.namespaceName),
                                    QString::number(wanted.number), wanted.status));
    runHelmIfConfirmed(desk, dialog, cluster, latest, u"rollback"_s, {latest.release, QString::number(wanted.number)});
}

void uninstallRelease(Desk &desk, const ClusterPtr &cluster, const HelmRevision &latest, QWidget *parent)
{
    auto *dialog =
        new ConfirmDialog({cluster}, Tr::tr("Uninstall %1?").arg(latest.release), Tr::tr("Uninstall"), parent);
    dialog->markDestructive();
    dialog->setConsequence(Tr::tr("Your helm deletes the release's objects and its whole history in the namespace %1. "
                                  "It cannot be rolled back afterwards.")
                               .arg(printable(latest.namespaceName)));
    runHelmIfConfirmed(desk, dialog, cluster, latest, u"uninstall"_s, {latest.release});
}

} // namespace Podhatch
