#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/operations/proposal.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// In kubectl's order. A link to a folder is not followed, so there is no loop.
Result<QStringList> manifestsInFolder(const QString &folder, bool isRecursive)
{
    if (!QDir(folder).isReadable())
        return Error(Error::Kind::File, Tr::tr("Cannot read the folder %1.").arg(printable(folder)));
    QStringList files;
    const QDir::Filters all = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (const QFileInfo &entry : QDir(folder).entryInfoList(all, QDir::Name)) {
        if (!entry.isDir() && QStringList{u"yaml"_s, u"yml"_s, u"json"_s}.contains(entry.suffix())) {
            files.append(entry.filePath());
        } else if (entry.isDir() && isRecursive && !entry.isSymLink()) {
            const Result<QStringList> inner = manifestsInFolder(entry.filePath(), true);
            if (!inner)
                return inner;
            files += *inner;
        }
    }
    return files;
}

Result<QStringList> manifestsNamedBy(const Arguments &arguments)
{
    QStringList files;
    for (const QString &path : arguments.values("filename")) {
        if (path.isEmpty())
            return usageError(Tr::tr("The name after -f is empty."));
        if (path.startsWith("http://"_L1) || path.startsWith("https://"_L1))
            return usageError(Tr::tr("-f takes no URL. Download the file first."));
        const bool isFolder = path != "-"_L1 && QFileInfo(path).isDir();
        const Result<QStringList> found =
            isFolder ? manifestsInFolder(path, arguments.has("recursive")) : QStringList{path};
        if (!found)
            return found;
        if (found->isEmpty())
            return Error(Error::Kind::NotFound,
                         Tr::tr("The folder %1 has no .yaml, .yml or .json file.").arg(printable(path)));
        files += *found;
    }
    return files;
}

Result<TextFile> manifestOnInput()
{
    QByteArray bytes;
    for (QByteArray block; !(block = Console::readInput()).isEmpty();) {
        bytes += block;
        if (bytes.size() > TextFile::maximumSize)
            return Error(Error::Kind::Invalid,
                         Tr::tr("The input is larger than the limit of %1 MiB.").arg(TextFile::maximumSize >> 20));
    }
    const TextFile input = TextFile::decode(bytes);
    if (!input.isValid)
        return Error(Error::Kind::Invalid, Tr::tr("The input is not valid %1.").arg(QLatin1String(input.encoding)));
    return input;
}

Result<QList<QJsonObject>> objectsToApply(const Arguments &arguments)
{
    const Result<QStringList> paths = manifestsNamedBy(arguments);
    if (!paths)
        return paths.error();
    // A template may leave a file with nothing but comments.
    static const QRegularExpression content(uR"((?m)^(?!---\s*(#.*)?$)[ \t]*[^#\s])"_s);
    QList<QJsonObject> objects;
    for (const QString &path : *paths) {
        const Result<TextFile> file = path == "-"_L1 ? manifestOnInput() : TextFile::readExactly(path);
        if (!file)
            return file.error();
        const QString text = QString::fromUtf8(file->utf8());
        const Result<QList<QJsonObject>> found =
            text.contains(content) ? readManifestsAsWritten(text) : QList<QJsonObject>();
        if (!found) {
            const QString source = path == "-"_L1 ? Tr::tr("standard input") : printable(path);
            return Error(found.error().kind, u"%1: %2"_s.arg(source, sentence(found.error().text())),
                         Tr::tr("Nothing was changed."));
        }
        objects += *found;
        if (objects.size() > Proposal::maximumObjects)
            return Error(Error::Kind::Invalid,
                         Tr::tr("The files have more objects than the limit of %1.").arg(Proposal::maximumObjects));
    }
    if (objects.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("There is no object to apply."));
    return objects;
}

Result<Done> checkNamespacesOf(const QList<QJsonObject> &objects, const QString &given)
{
    for (const QJsonObject &object : objects) {
        const QString own = object[u"metadata"][u"namespace"].toString();
        if (!given.isEmpty() && !own.isEmpty() && own != given)
            return Error(Error::Kind::Invalid,
                         Tr::tr("\"%1\" names the namespace %2, which does not match -n %3.")
                             .arg(printable(object[u"metadata"][u"name"].toString()), printable(own), printable(given)),
                         Tr::tr("Nothing was changed."));
    }
    return Done();
}

ChangeResult resultOfApplying(const Proposal::Outcome &outcome, bool isDry)
{
    if (outcome.error)
        return {outcome.object, *outcome.error};
    Effect effect{outcome.diff.isEmpty() ? u"unchanged"_s : u"configured"_s};
    if (outcome.isNew)
        effect.word = u"created"_s;
    if (isDry)
        effect.word += " (server dry run)"_L1;
    if (outcome.isUnchecked)
        effect.caveat =
            Tr::tr("The server could not check %1, whose namespace or kind does not exist yet.").arg(outcome.title);
    return {outcome.object, effect};
}

Result<int> runApply(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (!arguments.has("filename") || !run.operands().isEmpty())
        return usageError(Tr::tr("apply takes each file or folder after a -f of its own."));
    const Result<bool> isDry = isDryRun(run, u"server"_s);
    const Result<QList<QJsonObject>> objects = isDry ? objectsToApply(arguments) : isDry.error();
    const Result<Done> checked = objects ? checkNamespacesOf(*objects, arguments.value("namespace")) : objects.error();
    const Result<ClusterPtr> cluster = checked ? run.connect() : checked.error();
    if (!cluster)
        return cluster.error();
    const Result<Permit> permit = *isDry ? Guard::permit(*cluster, Risk::None) : permitToChange(run);
    if (!permit)
        return permit.error();

    run.holdWarnings(); // The outcomes have them, without the values of Secrets.
    const Proposal proposal{.text = {}, .namespaceName = run.namespaceName(), .kubectlObjects = *objects};
    const Result<QList<Proposal::Outcome>> outcomes =
        run.await(*isDry ? proposal.dryRun(*cluster, nullptr) : proposal.apply(*permit, nullptr));
    if (!outcomes)
        return outcomes.error();
    ChangeResults results;
    for (const Proposal::Outcome &outcome : *outcomes) {
        for (const QString &warning : outcome.warnings)
            Console::printError(Tr::tr("Warning: %1\n").arg(warning).toUtf8());
        results.append(resultOfApplying(outcome, *isDry));
    }
    return printResults(results);
}

Subcommand applyCommand()
{
    const CommandSyntax syntax{
        .name = "apply",
        .usages = {{"-f FILE|FOLDER|-", Tr::tr("Create or change the objects of manifests.")}},
        .description = Tr::tr("As with kubectl apply, a field that has left the file is removed from the object. If a "
                              "file cannot be read, nothing is changed."),
        .flags = {{"-f, --filename FILE", Tr::tr("A file, a folder, or - for the input. It may be repeated."),
                   Names::Files},
                  {"-R, --recursive", Tr::tr("Also read the folders inside a folder.")},
                  {"--dry-run[=server]", Tr::tr("Have the server check the objects, and change nothing.")},
                  yesFlag()},
        .examples = {"apply -f web.yaml", "apply -R -f manifests --dry-run=server"},
    };
    return {runApply, syntax};
}

const Subcommand::Entry applyEntry(applyCommand);

} // namespace

} // namespace Podhatch
