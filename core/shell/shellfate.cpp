#include "core/shell/shellfate.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Error shellLoss(const QString &cause)
{
    return {Error::Kind::Changed, cause + u' ' + Tr::tr("The shell has ended with it.")};
}

QString lastEndOf(const Pod::Container &container)
{
    QJsonValue end = container.status[u"state"][u"terminated"];
    if (!end.isObject())
        end = container.status[u"lastState"][u"terminated"];
    if (!end.isObject())
        return {};
    return Tr::tr(" (%1, exit status %2)")
        .arg(printable(end[u"reason"].toString().left(60)))
        .arg(end[u"exitCode"].toInt());
}

// A pod's status lags behind its containers, so one that runs under another id is no proof by itself.
std::optional<Error> lossIn(const Result<Pod> &pod, const ShellRecord &shell, bool isShellMissing)
{
    const QString podName = printable(shell.container.pod);
    if (!pod && pod.error().status.reason == "NotFound"_L1)
        return shellLoss(Tr::tr("The pod %1 has been deleted.").arg(podName));
    if (!pod)
        return {};
    if (!shell.podUid.isEmpty() && pod->uid != shell.podUid)
        return shellLoss(Tr::tr("The pod %1 has been replaced by a new one of the same name.").arg(podName));
    if (pod->hasEnded())
        return shellLoss(Tr::tr("The pod %1 has ended.").arg(podName));
    const QString host = shell.host.isEmpty() ? pod->defaultContainer : shell.host;
    const auto container = std::ranges::find(pod->everyContainer, host, &Pod::Container::name);
    if (container == pod->everyContainer.end())
        return {};
    const QString name = shell.hostRef().text();
    if (container->hasFailed) {
        Error loss = shellLoss(Tr::tr("The container %1 has stopped%2.").arg(name, lastEndOf(*container)));
        if (!pod->willNotRunAgain(*container))
            loss.advice = Tr::tr("Once it has restarted, you can open a new shell.");
        return loss;
    }
    if (isShellMissing && !shell.instance.isEmpty() && container->instance() != shell.instance)
        return shellLoss(Tr::tr("The container %1 has restarted%2.").arg(name, lastEndOf(*container)));
    return {};
}

void lookForCause(const ClusterPtr &cluster, const ShellRecord &shell, int looksLeft, Job<Done> *job)
{
    Pod::fetch(cluster, shell.container.namespaceName, shell.container.pod, job)->then([=](const Result<Pod> &pod) {
        const bool canTell = pod && !shell.instance.isEmpty();
        const QString gone = Tr::tr("The shell in %1 is no longer there.").arg(shell.container.text());
        if (const std::optional<Error> loss = lossIn(pod, shell, true))
            job->finish(*loss);
        else if (canTell && looksLeft > 0)
            QTimer::singleShot(1000, job, [=] { lookForCause(cluster, shell, looksLeft - 1, job); });
        else
            job->finish(Error(Error::Kind::Changed, gone,
                              canTell ? Tr::tr("It was ended, or its time ran out while it was detached.")
                                      : Tr::tr("It was ended, its time ran out, or the container has restarted.")));
    });
}

} // namespace

Job<Done> *checkShellCanLive(const ClusterPtr &cluster, const ShellRecord &shell, QObject *owner)
{
    auto *job = new Job<Done>(owner);
    Pod::fetch(cluster, shell.container.namespaceName, shell.container.pod, job)
        ->then([job, shell](const Result<Pod> &pod) {
            const std::optional<Error> loss = lossIn(pod, shell, false);
            job->finish(loss ? Result<Done>(*loss) : Done());
        });
    return job;
}

Job<Done> *explainMissingShell(const ClusterPtr &cluster, const ShellRecord &shell, QObject *owner)
{
    auto *job = new Job<Done>(owner);
    lookForCause(cluster, shell, 2, job);
    return job;
}

} // namespace Podhatch
