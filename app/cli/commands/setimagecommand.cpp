#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "core/base/tr.h"
#include "core/rollout/steering.h"

namespace Podhatch {

namespace {

Result<int> runSetImage(Invocation &run)
{
    const Error misuse = usageError(Tr::tr("set takes: image KIND/NAME CONTAINER=IMAGE…"));
    if (run.operands().value(0) != "image")
        return misuse;
    QByteArrayList names;
    QList<ContainerImage> images;
    for (const QByteArray &word : run.operands().mid(1)) {
        const qsizetype equals = word.indexOf('=');
        if (equals > 0)
            images.append({QString::fromUtf8(word.first(equals)), QString::fromUtf8(word.sliced(equals + 1))});
        else if (equals < 0 && images.isEmpty())
            names.append(word);
        else
            return misuse;
    }
    const Result<QList<ObjectRef>> objects = images.isEmpty() ? misuse : objectsNamed(run, names);
    if (!objects)
        return objects.error();
    for (const ObjectRef &object : *objects) {
        if (!hasImagesToSet(object.kind))
            return Error(Error::Kind::Invalid, Tr::tr("%1 has no image that can be set.").arg(object.text()));
    }
    const Result<Permit> permit = permitToChange(run, steeringOf(*objects));
    if (!permit)
        return permit.error();
    Result<ChangeResults> results = run.ask(setImagesOfEach(*permit, images, MissingContainer::Refuse, nullptr));
    // kubectl prints nothing for an object that has the image already, and scripts tell a change by that.
    if (results)
        results->removeIf([](const ChangeResult &result) { return result.effect && !result.effect->isChanged; });
    return printResults(results);
}

Subcommand setSubcommand()
{
    const CommandSyntax syntax{
        .name = "set",
        .usages = {{"image KIND/NAME CONTAINER=IMAGE [CONTAINER=IMAGE...]",
                    Tr::tr("Give containers of a workload another image."),
                    {Names::Kinds, Names::None}}},
        .description = Tr::tr("KIND is deployment, statefulset, daemonset, cronjob, replicaset, replicationcontroller "
                              "or pod. A CONTAINER may be an init container, and * stands for all of them."),
        .flags = {yesFlag()},
        .examples = {"set image deployment/web web=shop/web:4.2"},
    };
    return {runSetImage, syntax};
}

const Subcommand::Entry setEntry(setSubcommand);

} // namespace

} // namespace Podhatch
