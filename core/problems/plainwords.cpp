#include "core/problems/plainwords.h"

#include "core/base/tr.h"
#include "core/kinds/quantity.h"

#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestRead = 2000;

// Why some nodes will not do, once for when that is all of them and once for when it is not.
struct Obstacle
{
    QString forAll;
    QString forSome;
    int nodes = 0;
};

Obstacle obstacleIn(const QString &words, double cores, double memory)
{
    if (words.startsWith("Insufficient "_L1)) {
        const QString resource = words.section(u' ', 1);
        QString amount = Tr::tr("enough %1").arg(resource);
        if (resource == "cpu"_L1)
            amount = cores <= 0 ? Tr::tr("enough CPU") : Tr::tr("%1 CPU").arg(formatCores(cores));
        if (resource == "memory"_L1 && memory > 0)
            amount = Tr::tr("%1 of memory").arg(formatBytes(memory));
        return {Tr::tr("no node has %1 free").arg(amount), Tr::tr("without %1 free").arg(amount)};
    }
    if (words.contains("taint"_L1)) {
        const QString taint = words.section(u'{', 1).section(u'}', 0, 0).replace(": "_L1, "="_L1);
        const QString name = taint.endsWith(u'=') ? taint.chopped(1) : taint;
        if (name.isEmpty())
            return {Tr::tr("every node has a taint that is not tolerated"), Tr::tr("tainted")};
        return {Tr::tr("every node has the taint %1").arg(name), Tr::tr("tainted %1").arg(name)};
    }
    const QList<std::pair<QLatin1String, Obstacle>> known{
        {"volume node affinity"_L1, {Tr::tr("no node can reach the volume"), Tr::tr("out of the volume's reach")}},
        {"PersistentVolume's node affinity"_L1,
         {Tr::tr("no node can reach the volume"), Tr::tr("out of the volume's reach")}},
        {"node affinity"_L1,
         {Tr::tr("no node matches the node selector or affinity"), Tr::tr("not matching the node selector")}},
        {"anti-affinity"_L1, {Tr::tr("anti-affinity rules out every node"), Tr::tr("ruled out by anti-affinity")}},
        {"pod affinity"_L1,
         {Tr::tr("no node runs the pods that the affinity asks for"), Tr::tr("ruled out by pod affinity")}},
        {"topology spread"_L1,
         {Tr::tr("the spread constraints rule out every node"), Tr::tr("ruled out by the spread constraints")}},
        {"unschedulable"_L1, {Tr::tr("every node is cordoned"), Tr::tr("cordoned")}},
        {"Too many pods"_L1, {Tr::tr("every node has as many pods as it may"), Tr::tr("full of pods")}},
        {"free ports"_L1, {Tr::tr("the host port is taken on every node"), Tr::tr("with the host port taken")}},
        {"persistent volumes to bind"_L1,
         {Tr::tr("no node has a volume for the claim"), Tr::tr("without a volume for the claim")}},
        {"max volume count"_L1, {Tr::tr("no node can attach another volume"), Tr::tr("full of volumes")}},
    };
    for (const auto &[sign, obstacle] : known) {
        if (words.contains(sign))
            return obstacle;
    }
    const QString own = QString(words).remove("node(s) "_L1);
    return {own, u"(%1)"_s.arg(own)};
}

} // namespace

// "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) were unschedulable. preemption: 0/3 nodes are…"
QString whyUnschedulable(const QString &message, double cores, double memory)
{
    static const QRegularExpression claim(uR"re(persistentvolumeclaim "([^"]+)" (not found|is being deleted))re"_s);
    static const QRegularExpression summary(uR"(^0/(\d+) nodes are available: (.+?)(?:\. |\.?$))"_s);
    static const QRegularExpression part(uR"((?:^|, )(\d+) (.+?)(?=, \d+ |$))"_s);
    const QString words = message.left(longestRead).simplified();
    if (const QRegularExpressionMatch match = claim.match(words); match.hasMatch())
        return (match.captured(2) == "not found"_L1 ? Tr::tr("the claim %1 does not exist")
                                                    : Tr::tr("the claim %1 is being deleted"))
            .arg(match.captured(1));
    if (words.contains("unbound immediate PersistentVolumeClaims"_L1))
        return Tr::tr("a claim has no volume yet");
    if (words.startsWith("no nodes available"_L1))
        return Tr::tr("the cluster has no nodes");
    const QRegularExpressionMatch whole = summary.match(words);
    QList<Obstacle> obstacles;
    for (auto parts = part.globalMatch(whole.captured(2)); parts.hasNext();) {
        const QRegularExpressionMatch each = parts.next();
        obstacles.append(obstacleIn(each.captured(2), cores, memory));
        obstacles.last().nodes = each.captured(1).toInt();
    }
    if (obstacles.isEmpty())
        return words.isEmpty() ? Tr::tr("the scheduler gives no reason") : words;

    std::ranges::stable_sort(obstacles, std::greater(), &Obstacle::nodes);
    const int nodes = whole.captured(1).toInt();
    QStringList forAll;
    QStringList forSome;
    for (const Obstacle &obstacle : std::as_const(obstacles)) {
        if (obstacle.nodes >= nodes)
            forAll.append(obstacle.forAll);
        forSome.append(u"%1 %2"_s.arg(QString::number(obstacle.nodes), obstacle.forSome));
    }
    if (!forAll.isEmpty())
        return forAll.join(Tr::tr(", and "));
    return Tr::tr("none of %1 nodes fits (%2)").arg(QString::number(nodes), forSome.join(", "_L1));
}

QString whyNoImage(const QString &reason, const QString &message)
{
    if (reason == "ErrImageNeverPull"_L1)
        return Tr::tr("it is not on the node, and the pull policy is Never");
    if (reason == "InvalidImageName"_L1)
        return Tr::tr("that is not a valid name");
    // Without the image's name and the registry's address, which may hold any of these words.
    static const QRegularExpression quoted(uR"("[^"]*")"_s);
    const QString whole = message.left(longestRead).toLower();
    QString words = QString(whole).remove(quoted);
    for (auto names = quoted.globalMatch(whole); names.hasNext();) {
        if (const QString name = names.next().captured().remove(u'"'); name.contains(u'/'))
            words.remove(name); // The runtime repeats it without quotes.
    }
    const auto says = [&words](std::initializer_list<const char *> signs) {
        return std::ranges::any_of(signs, [&words](const char *sign) { return words.contains(QLatin1String(sign)); });
    };
    if (says({"toomanyrequests", "too many requests", "rate limit"}))
        return Tr::tr("the registry limits how often it may be pulled");
    if (says({"x509", "tls:"}))
        return Tr::tr("the node does not trust the registry's certificate");
    if (says({"no such host", "dial tcp", "i/o timeout", "handshake timeout", "connection refused", "unreachable"}))
        return Tr::tr("the node cannot reach the registry");
    if (says({"unauthorized", "denied", "forbidden", "authoriz", "no basic auth"}))
        return Tr::tr("the registry refuses; check the name and the pull secret");
    if (says({"no match for platform", "no matching manifest"}))
        return Tr::tr("it is not built for the node's architecture");
    if (says({"not found", "manifest unknown"}))
        return Tr::tr("the registry has no such name or tag");
    if (says({"no space left"}))
        return Tr::tr("the node's disk is full");
    return {};
}

QString whyNotCreated(const QString &message)
{
    static const QRegularExpression quota(uR"(exceeded quota: ([^,]+),.* limited: (.+))"_s);
    const QString words = message.left(longestRead);
    if (const QRegularExpressionMatch match = quota.match(words); match.hasMatch())
        return Tr::tr("the quota %1 allows only %2").arg(match.captured(1), match.captured(2));
    for (const QLatin1String lead : {"is forbidden: "_L1, "Error creating: "_L1}) {
        if (const qsizetype at = words.indexOf(lead); at >= 0)
            return words.mid(at + lead.size());
    }
    return words;
}

QString lastClauses(const QString &message)
{
    QString words = message.right(longestRead).trimmed();
    if (words.endsWith(": unknown"_L1))
        words.chop(9);
    for (const QLatin1String lead : {"desc = "_L1, "container process: "_L1, "container init: "_L1}) {
        if (const qsizetype at = words.lastIndexOf(lead); at >= 0)
            words.remove(0, at + lead.size());
    }
    return words;
}

bool saysNodeIsJoining(const QString &message)
{
    return message.contains("not initialized"_L1) || message.contains("not yet initialized"_L1)
        || message.contains("uninitialized"_L1) || message.contains("not have completed yet"_L1);
}

QString MissingSetting::reason() const
{
    return isSecret ? u"MissingSecret"_s : u"MissingConfigMap"_s;
}

QString MissingSetting::text() const
{
    const QString kind = isSecret ? u"Secret"_s : u"ConfigMap"_s;
    if (name.isEmpty())
        return Tr::tr("a %1 of its volumes has no key %2").arg(kind, key);
    return key.isEmpty() ? Tr::tr("the %1 %2 does not exist").arg(kind, name)
                         : Tr::tr("the %1 %2 has no key %3").arg(kind, name, key);
}

std::optional<MissingSetting> missingSettingIn(const QString &message)
{
    static const QRegularExpression object(uR"re(\b(configmap|secret)s? "([^"]+)" not found)re"_s);
    static const QRegularExpression variable(uR"(couldn't find key (\S+) in (ConfigMap|Secret) [^/\s]+/(\S+))"_s);
    static const QRegularExpression file(uR"(references non-existent (config|secret) key: (\S+))"_s);
    const QString words = message.left(longestRead);
    if (const QRegularExpressionMatch match = object.match(words); match.hasMatch())
        return MissingSetting{match.captured(1) == "secret"_L1, match.captured(2)};
    if (const QRegularExpressionMatch match = variable.match(words); match.hasMatch())
        return MissingSetting{match.captured(2) == "Secret"_L1, match.captured(3), match.captured(1)};
    if (const QRegularExpressionMatch match = file.match(words); match.hasMatch())
        return MissingSetting{match.captured(1) == "secret"_L1, {}, match.captured(2)};
    return {};
}

std::optional<ProbeFailure> probeFailureIn(const QString &message)
{
    using Probe = ProbeFailure::Probe;
    QString answer = message.section(": "_L1, 1).left(longestRead).simplified();
    if (answer.contains("statuscode: "_L1))
        answer = Tr::tr("status %1").arg(answer.section("statuscode: "_L1, 1));
    else if (answer.contains("connection refused"_L1))
        answer = Tr::tr("nothing listens there");
    else if (answer.contains("deadline exceeded"_L1) || answer.contains("timeout"_L1)
             || answer.contains("timed out"_L1))
        answer = Tr::tr("no answer in time");
    for (const auto &[lead, probe] :
         {std::pair("Readiness probe"_L1, Probe::Readiness), std::pair("Liveness probe"_L1, Probe::Liveness),
          std::pair("Startup probe"_L1, Probe::Startup)}) {
        if (message.startsWith(lead))
            return ProbeFailure{probe, answer};
    }
    return {};
}

} // namespace Podhatch
