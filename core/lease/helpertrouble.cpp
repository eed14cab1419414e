#include "core/lease/helpertrouble.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/debugcontainer.h"
#include "core/kinds/podtrouble.h"
#include "core/lease/helperpod.h"
#include "core/problems/item.h"
#include "core/problems/plainwords.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString safeClause(const QString &words)
{
    return bounded(printable(words.left(2000).trimmed()), 400);
}

Error helperCannotStart(const QString &cause, const QString &advice = {})
{
    return {Error::Kind::Rejected, sentence(Tr::tr("The helper pod cannot start: %1").arg(cause)), advice};
}

Error whyContainerFailed(const Pod::Container &container)
{
    const QJsonValue ended = container.status[u"state"][u"terminated"];
    const QJsonValue state = ended.isObject() ? ended : container.status[u"state"][u"waiting"];
    const QString reason = state[u"reason"].toString();
    const QString message = state[u"message"].toString();
    const QString image = safeClause(container.spec[u"image"].toString());
    const QString name = safeClause(container.name);
    const bool isEntered = container.role == Pod::Container::Role::Ordinary;

    if (reason.contains("Image"_L1)) {
        const QString why = whyNoImage(reason, message);
        return {Error::Kind::Rejected,
                sentence(Tr::tr("The image %1 cannot be pulled: %2")
                             .arg(image, safeClause(why.isEmpty() ? lastClauses(reason + u' ' + message) : why))),
                isEntered ? Tr::tr("Choose an image that has sh and that the cluster can pull.") : QString()};
    }
    if (isEntered && message.contains("executable file"_L1) && message.contains("not found"_L1))
        return {Error::Kind::MissingTool, Tr::tr("The image %1 has no sh.").arg(image),
                Tr::tr("Choose an image that has one, such as %1.").arg(defaultDebugImage)};
    if (const std::optional<MissingSetting> missing = missingSettingIn(message); missing && !ended.isObject())
        return helperCannotStart(safeClause(missing->text()));
    if (!isEntered && ended.isObject())
        return helperCannotStart(
            Tr::tr("its init container %1 ended with exit status %2").arg(name).arg(ended[u"exitCode"].toInt()),
            Tr::tr("Choose that container for the shell."));
    if (message.isEmpty() && ended.isObject())
        return helperCannotStart(Tr::tr("its container %1 ended with %2").arg(name, describeTermination(ended)));
    return helperCannotStart(safeClause(message.isEmpty() ? reason : lastClauses(message)));
}

// A sidecar that ends is started again, and the others do not wait for that.
bool keepsHelperFromStarting(const Pod::Container &container, const QString &entered)
{
    const QJsonValue ended = container.status[u"state"][u"terminated"];
    if (container.role == Pod::Container::Role::Init)
        return container.hasFailed && ended[u"exitCode"] != 0;
    if (container.role == Pod::Container::Role::Sidecar)
        return container.hasFailed && container.instance().isEmpty();
    return container.hasFailed && container.name == entered;
}

QRegularExpressionMatch matchStrictQuota(const QString &said)
{
    static const QRegularExpression strictQuota(uR"(failed quota: ([^:]+): must specify )"_s);
    return strictQuota.match(said);
}

} // namespace

bool quotaWantsResources(const Error &refusal)
{
    return matchStrictQuota(refusal.message).hasMatch();
}

Error explainHelperRefusal(Error refusal, const HelperPod &helper)
{
    static const QRegularExpression security(uR"re(violates PodSecurity "([a-z]+):[^"]*": (.*))re"_s);
    static const QRegularExpression details(uR"( \([^()]*\)|\.$)"_s);
    static const QRegularExpression fullQuota(uR"(exceeded quota: ([^,]+),.* limited: (.+?)\.?$)"_s);
    const QString said = refusal.message;
    const QString space = printable(helper.namespaceName);
    if (const QRegularExpressionMatch policy = security.match(said); policy.hasMatch()) {
        refusal.message = Tr::tr("Pod Security refuses the helper pod, because the namespace %1 enforces the level "
                                 "\"%2\". It objects to: %3.")
                              .arg(space, policy.captured(1), bounded(policy.captured(2).remove(details), 400));
        refusal.advice = helper.policyAdvice;
    } else if (const QRegularExpressionMatch full = fullQuota.match(said); full.hasMatch()) {
        refusal.message = Tr::tr("The namespace %1 has no room for a helper pod: its quota %2 allows only %3.")
                              .arg(space, full.captured(1), full.captured(2));
        refusal.advice = Tr::tr("Make room there, or ask the cluster's administrator to raise the quota.");
    } else if (const QRegularExpressionMatch strict = matchStrictQuota(said); strict.hasMatch()) {
        refusal.message = Tr::tr("The quota %1 in the namespace %2 refuses the helper pod, because that sets no "
                                 "requests or limits.")
                              .arg(strict.captured(1), space);
        refusal.advice = Tr::tr("A LimitRange in the namespace can supply them.");
    }
    return refusal;
}

std::optional<Error> failureOfHelper(const QJsonObject &json, const QString &container)
{
    const Pod pod = Pod::fromJson(json);
    const QJsonValue status = json[u"status"];
    if (pod.phase == "Failed"_L1 && status[u"reason"].isString())
        return helperCannotStart(
            Tr::tr("its node has turned it away (%1). %2")
                .arg(safeClause(status[u"reason"].toString()), safeClause(status[u"message"].toString()))
                .trimmed());
    if (pod.isLeaving)
        return helperWasDeleted();
    for (const Pod::Container &each : pod.everyContainer) {
        if (keepsHelperFromStarting(each, container))
            return whyContainerFailed(each);
    }
    if (pod.hasEnded())
        return helperCannotStart(Tr::tr("it has ended already"));
    return {};
}

Error helperWasDeleted()
{
    return {Error::Kind::Changed, Tr::tr("The helper pod was deleted before it had started."),
            Tr::tr("Kubernetes does that if the pod's node does not exist.")};
}

std::optional<Error> lastingObstacleIn(const QString &warning)
{
    const std::optional<MissingSetting> missing = missingSettingIn(warning);
    return missing ? std::optional(helperCannotStart(safeClause(missing->text()))) : std::nullopt;
}

Error helperIsOverdue(const QJsonObject &json, const QString &warning)
{
    const QString node = json[u"spec"][u"nodeName"].toString();
    if (node.isEmpty()) {
        const QString message = conditionIn(json[u"status"], u"PodScheduled")[u"message"].toString();
        return helperCannotStart(safeClause(whyUnschedulable(message, 0, 0)));
    }
    if (!json[u"status"][u"containerStatuses"].isArray())
        return helperCannotStart(Tr::tr("the node %1 has not taken it up").arg(safeClause(node)),
                                 Tr::tr("The node may be down, or may not exist."));
    return {Error::Kind::Rejected, Tr::tr("The helper pod has not started in time."),
            warning.isEmpty() ? whyNotReady(json).value(0) : sentence(safeClause(lastClauses(warning)))};
}

} // namespace Podhatch
