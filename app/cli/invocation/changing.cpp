#include "app/cli/invocation/changing.h"

#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/discovery.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using KindAndName = std::pair<QString, QString>;

Result<QList<KindAndName>> kindsAndNamesIn(const QByteArrayList &words, const QString &usualKind)
{
    const Error misuse = usageError(usualKind.isEmpty() ? Tr::tr("Name the objects as KIND NAME… or as KIND/NAME….")
                                                        : Tr::tr("Name one or more %1.").arg(usualKind));
    const bool startsWithKind = usualKind.isEmpty() && !words.value(0).contains('/');
    const QString sharedKind = startsWithKind ? QString::fromUtf8(words.value(0)) : usualKind;
    QList<KindAndName> pairs;
    for (const QByteArray &word : words.mid(startsWithKind ? 1 : 0)) {
        QStringList parts = QString::fromUtf8(word).split(u'/');
        if (parts.size() == 1)
            parts.prepend(sharedKind);
        else if (startsWithKind)
            return misuse;
        if (parts.size() != 2 || parts.contains(QString()))
            return misuse;
        // As part of a path, these would name the whole list or the namespace.
        if (parts[1] == "."_L1 || parts[1] == ".."_L1)
            return usageError(Tr::tr("\"%1\" is not the name of an object.").arg(parts[1]));
        pairs.emplaceBack(parts[0], parts[1]);
    }
    if (pairs.isEmpty())
        return misuse;
    return pairs;
}

} // namespace

Flag yesFlag()
{
    return {"--yes", Tr::tr("Confirm the change. A context that is marked as production needs this.")};
}

Result<Permit> permitToChange(Invocation &run)
{
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    const bool isConfirmed = run.arguments().has("yes");
    Result<Permit> permit = Guard::permit(*cluster, Risk::Loss, isConfirmed ? Consent::standing() : Consent::none());
    if (permit || permit.error().kind == Error::Kind::ReadOnly)
        return permit;
    return Error(permit.error().kind, permit.error().message, Tr::tr("Nothing was changed. Add --yes to confirm it."));
}

Result<Permit> permitToChange(Invocation &run, const Change &change)
{
    const Result<Permit> general = permitToChange(run);
    const Result<Guard::Verdict> verdict =
        general ? run.ask(Guard::judge(change, Consent::of(general), nullptr)) : general.error();
    if (!verdict)
        return verdict.error();
    if (verdict->permit)
        return *verdict->permit;
    if (change.objects.size() == 1)
        return verdict->refusals.first().error;
    for (const Guard::Refusal &refusal : verdict->refusals)
        Console::note(refusal.error.text());
    return Error(
        verdict->refusals.first().error.kind,
        Tr::tr("Refused: %1 of %2. Nothing was changed.").arg(verdict->refusals.size()).arg(change.objects.size()));
}

Result<bool> isDryRun(const Invocation &run, const QString &mode)
{
    const QString given = run.arguments().value("dry-run");
    if (!run.arguments().has("dry-run") || given == "none"_L1 || given == "false"_L1)
        return false;
    if (given == mode || given == "true"_L1)
        return true;
    return usageError(Tr::tr("This command's --dry-run takes only %1 or none.").arg(mode));
}

Flag gracePeriodFlag()
{
    return {"--grace-period SECONDS", Tr::tr("Give each pod this long to stop, in place of its own grace period.")};
}

Result<std::optional<int>> gracePeriodOf(const Invocation &run)
{
    bool isNumber = true;
    const int seconds =
        run.arguments().has("grace-period") ? run.arguments().value("grace-period").toInt(&isNumber) : -1;
    if (!isNumber)
        return usageError(Tr::tr("--grace-period takes a whole number of seconds."));
    return seconds < 0 ? std::nullopt : std::optional(seconds);
}

Result<QList<ObjectRef>> objectsOfKind(Invocation &run, const ResourceKind &kind)
{
    Result<QList<ObjectRef>> objects = objectsNamed(run, run.operands(), kind.id());
    for (const ObjectRef &object : objects ? *objects : QList<ObjectRef>()) {
        if (!object.kind.is(kind.id()))
            return usageError(Tr::tr("%1 is not a %2.").arg(object.text(), kind.word()));
    }
    return objects;
}

Result<QList<ObjectRef>> objectsNamed(Invocation &run, const QByteArrayList &words, const QString &usualKind)
{
    const Result<QList<KindAndName>> pairs = kindsAndNamesIn(words, usualKind);
    const Result<ClusterPtr> cluster = pairs ? run.connect() : pairs.error();
    const Result<ResourceKinds> known = cluster ? run.ask(discoverKinds(*cluster, nullptr)) : cluster.error();
    if (!known)
        return known.error();
    QList<ObjectRef> objects;
    QSet<KindAndName> seen;
    for (const auto &[word, name] : *pairs) {
        const ResourceKind *kind = known->named(word);
        if (!kind)
            return Error(Error::Kind::NotFound,
                         Tr::tr("The server has no kind of resource called \"%1\".").arg(printable(word)));
        if (!seen.contains({kind->id(), name}))
            objects.append({*cluster, *kind, kind->isNamespaced ? run.namespaceName() : QString(), name});
        seen.insert({kind->id(), name});
    }
    return objects;
}

Result<int> printResults(const Result<ChangeResults> &results)
{
    if (!results)
        return results.error();
    for (const auto &[object, effect] : *results) {
        if (!effect) {
            Console::note(u"%1: %2"_s.arg(kubectlName(object), effect.error().text()));
            continue;
        }
        Console::print(u"%1 %2\n"_s.arg(kubectlName(effect->made.value_or(object)), effect->word).toUtf8());
        if (!effect->caveat.isEmpty())
            Console::note(Tr::tr("warning: %1").arg(effect->caveat));
    }
    return allDone(results) ? 0 : 1;
}

Result<int> changeAndPrint(Invocation &run, const Change &change,
                           const std::function<Job<ChangeResults> *(const Permit &, QObject *owner)> &work)
{
    const Result<Permit> permit = permitToChange(run, change);
    return permit ? printResults(run.ask(work(*permit, nullptr))) : permit.error();
}

} // namespace Podhatch
