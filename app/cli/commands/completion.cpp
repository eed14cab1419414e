#include "app/cli/commands/completion.h"

#include "app/cli/commands/commands.h"
#include "app/cli/invocation/namesource.h"
#include "app/cli/output/console.h"
#include "app/syntax/windowsyntax.h"
#include "core/base/text.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

struct Candidates
{
    QStringList words;
    bool withFiles = false;
};

QStringList spellingsOf(const QList<Flag> &flags)
{
    QStringList spellings;
    for (const Flag &flag : flags) {
        if (!flag.help.isEmpty())
            spellings.append("--" + flag.name);
    }
    return spellings;
}

Candidates placesOf(const QByteArray &current, bool mayBeLocal, NameSource &names)
{
    if (Invocation::isRemote(current))
        return {names.entriesOf(current.first(std::max(current.lastIndexOf('/'), current.indexOf(':')) + 1))};
    const QByteArray kind = current.left(current.indexOf('/') + 1);
    QStringList places;
    if (kind.isEmpty() || kind == "pvc/" || kind == "node/")
        places = names.objects(kind.isEmpty() ? QByteArray("pods") : kind.chopped(1));
    for (QString &place : places)
        place = QString::fromLatin1(kind) + place + u':';
    return {places, mayBeLocal};
}

QStringList withPrefix(const QByteArray &prefix, QStringList words)
{
    for (QString &word : words)
        word.prepend(QString::fromUtf8(prefix));
    return words;
}

// `first` is the command's first operand, if it has been typed.
Candidates candidatesOf(Names wanted, const QByteArray &first, const QByteArray &current, NameSource &names)
{
    if (current.contains('/') && QList{Names::Workloads, Names::Kinds, Names::Objects}.contains(wanted)) {
        const QByteArray kind = current.split('/').first();
        return {withPrefix(kind + '/', names.objects(kind))};
    }
    switch (wanted) {
    case Names::None:
        break;
    case Names::Files:
        return {{}, true};
    case Names::Contexts:
        return {names.contexts()};
    case Names::Namespaces:
        return {names.objects("namespaces")};
    case Names::SavedProfiles:
        return {names.profiles()};
    case Names::Profiles:
        return {names.profiles() << "direct"};
    case Names::Nodes:
        return {names.objects("nodes")};
    case Names::Pods:
    case Names::Workloads:
        return {names.objects("pods")};
    case Names::Containers:
        return {first.isEmpty() ? QStringList() : names.containers(first.split(':').first())};
    case Names::Kinds:
        return {withPrefix(current.first(current.lastIndexOf(',') + 1), names.kinds())};
    case Names::Objects:
        return {names.objects(first)};
    case Names::RemotePlaces:
    case Names::Places:
        return placesOf(current, wanted == Names::Places, names);
    }
    return {};
}

Candidates operandsOf(const CommandSyntax &command, const QByteArrayList &given, const QByteArray &current,
                      NameSource &names)
{
    QStringList actions;
    for (const Usage &usage : command.usages) {
        const QByteArray action = usage.action();
        if (action.isEmpty() || action == given.value(0)) {
            qsizetype position = given.size() - (action.isEmpty() ? 0 : 1);
            if (usage.synopsis.endsWith("...]"))
                position = std::min(position, usage.operands.size() - 1);
            return candidatesOf(usage.operands.value(position, Names::None), given.value(0), current, names);
        }
        actions.append(action);
    }
    actions.sort();
    return {given.isEmpty() ? actions : QStringList()};
}

// The command decides, since two commands may give the same letter to different flags.
bool endsBeforeValue(const ProgramSyntax &program, const QByteArrayList &words)
{
    if (words.isEmpty())
        return false;
    const Result<Arguments> before = Arguments::parse(program, words.first(words.size() - 1));
    const Flag *last = before ? program.anyFlag(words.last(), before->command()) : nullptr;
    return last && last->takes == Flag::Takes::Value;
}

// `flag` is the one whose value is being typed, if any.
Candidates candidatesAfter(const ProgramSyntax &program, const Arguments &before, const QByteArray &flag,
                           const QByteArray &current)
{
    NameSource names(before);
    const CommandSyntax *command = before.command();
    if (!flag.isEmpty()) {
        const Flag *valued = command ? program.flag(flag, command) : program.anyFlag(flag, nullptr);
        if (!valued)
            return {};
        if (!valued->choices.isEmpty())
            return {valued->choices};
        return candidatesOf(valued->names, before.words.value(1), current, names);
    }
    if (current.startsWith('-') || program.commands.isEmpty())
        return {spellingsOf(command ? program.flags + command->flags : program.flags)};
    if (command)
        return operandsOf(*command, before.words.mid(1), current, names);
    QStringList commands;
    for (const CommandSyntax &each : program.commands)
        commands.append(each.name);
    return {before.words.isEmpty() ? commands : QStringList()};
}

} // namespace

int printCompletions(const QByteArrayList &words)
{
    if (words.size() < 2)
        return 0;
    const ProgramSyntax &program = FilePath::name(words.first()) == windowSyntax().name ? windowSyntax() : cliSyntax();
    QByteArrayList earlier = words.sliced(1, words.size() - 2);
    QByteArray current = words.last();
    if (earlier.contains("--"))
        return 0;

    QByteArray kept; // "--context=" of "--context=pro".
    if (current.startsWith("--") && current.contains('=')) {
        kept = current.first(current.indexOf('=') + 1);
        earlier.append(kept.chopped(1));
        current.remove(0, kept.size());
    }
    const bool wantsValue = endsBeforeValue(program, earlier);
    const QByteArray flag = wantsValue ? earlier.takeLast() : QByteArray();
    const Result<Arguments> before = Arguments::parse(program, earlier);
    if (!before || (!kept.isEmpty() && !wantsValue))
        return 0;

    const Candidates found = candidatesAfter(program, *before, flag, current);
    QByteArray lines;
    for (const QString &word : found.words) {
        // The shell shows candidates as they are, so one with a control character is left out.
        if (word.toUtf8().startsWith(current) && word == printable(word))
            lines += kept + word.toUtf8() + '\n';
    }
    Console::print(lines);
    return found.withFiles ? completeWithFiles : 0;
}

} // namespace Podhatch
