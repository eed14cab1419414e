#include "app/cli/commands/completion.h"

#include "app/cli/commands/commands.h"
#include "app/cli/invocation/namesource.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

struct Candidates
{
    QStringList words;
    bool withFiles = false;
};

// Those of the window that podhatch-cli lacks. Each takes a pod.
const QByteArrayList toolFlags{"--shell", "--files", "--logs"};

QStringList flagsOf(bool isWindow, const Command *command)
{
    QStringList names;
    for (const Flag &flag : Flag::all()) {
        const QByteArray name = flag.name.toByteArray();
        const bool isOfCommand = flag.reach == Flag::Reach::EveryCommand || (command && command->flags.contains(name));
        if (flag.reach == Flag::Reach::BothPrograms || (isWindow ? name == "all-namespaces" : isOfCommand))
            names.append("--" + name);
    }
    for (const QByteArray &flag : isWindow ? toolFlags : QByteArrayList())
        names.append(flag);
    return names;
}

Candidates valuesOf(QByteArrayView flag, const Arguments &before, NameSource &names)
{
    const Command *command = Command::named(before.words.value(0));
    if (flag == "context")
        return {names.contexts()};
    if (flag == "namespace")
        return {names.objects("namespaces")};
    if (flag == "proxy-profile")
        return {names.profiles() << "direct"};
    if (flag == "container" && before.words.size() > 1)
        return {names.containers(before.words[1].split(':').first())};
    if (flag == "output" && command)
        return {command->formats};
    if (flag == "auth")
        return {{"basic", "auto"}};
    return {{}, flag == "kubeconfig" || flag == "certificate-authority" || flag.endsWith("ca-file")};
}

Candidates placesOf(const QByteArray &current, bool mayBeLocal, NameSource &names)
{
    if (Invocation::isRemote(current))
        return {names.entriesOf(current.first(std::max(current.lastIndexOf('/'), current.indexOf(':')) + 1))};
    QStringList pods = current.contains('/') ? QStringList() : names.objects("pods");
    for (QString &pod : pods)
        pod += u':';
    return {pods, mayBeLocal};
}

QStringList withPrefix(const QByteArray &prefix, QStringList words)
{
    for (QString &word : words)
        word.prepend(QString::fromUtf8(prefix));
    return words;
}

Candidates operandsOf(const QByteArrayList &words, const QByteArray &current, NameSource &names)
{
    QStringList commands;
    for (const Command &command : Command::all())
        commands.append(command.name);
    if (words.isEmpty())
        return {commands};

    const QByteArray &name = words.first();
    const qsizetype given = words.size() - 1;
    const bool takesWorkload = QByteArrayList{"exec", "logs", "port-forward"}.contains(name) && given == 0;
    if ((name == "get" || takesWorkload) && current.contains('/')) {
        const QByteArray kind = current.split('/').first();
        return {withPrefix(kind + '/', names.objects(kind))};
    }
    if (name == "get")
        return {given == 0 ? withPrefix(current.first(current.lastIndexOf(',') + 1), names.kinds())
                           : names.objects(words[1])};
    if (name == "proxy" && given == 0)
        return {{"add", "distrust", "list", "remove", "trust", "use"}};
    if (name == "settings" && given == 0)
        return {{"check", "reset", "restore"}};
    if (name == "proxy" && given == 1 && QByteArrayList{"remove", "use", "trust", "distrust"}.contains(words[1]))
        return {words[1] == "use" ? names.profiles() << "direct" : names.profiles()};
    if (((name == "cp" || name == "sync") && given < 2) || (name == "ls" && given == 0))
        return placesOf(current, name != "ls", names);
    if (takesWorkload || (name == "doctor" && given == 0))
        return {names.objects("pods")};
    return {};
}

} // namespace

int printCompletions(const QByteArrayList &words)
{
    if (words.size() < 2)
        return 0;
    const bool isWindow = FilePath::name(words.first()) == "podhatch";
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
    const Flag *flag = earlier.isEmpty() ? nullptr : Flag::spelled(earlier.last());
    const bool wantsValue = flag && flag->takesValue;
    const bool wantsPod = isWindow && !earlier.isEmpty() && toolFlags.contains(earlier.last());
    if (wantsValue)
        earlier.removeLast();
    earlier.removeIf(
        [isWindow](const QByteArray &word) { return isWindow && toolFlags.contains(word.split('=').first()); });
    const Result<Arguments> before = Arguments::parse(earlier);
    if (!before)
        return 0;

    NameSource names(*before);
    Candidates found;
    if (wantsValue)
        found = valuesOf(flag->name, *before, names);
    else if (wantsPod)
        found.words = names.objects("pods");
    else if (isWindow || current.startsWith('-'))
        found.words = flagsOf(isWindow, Command::named(before->words.value(0)));
    else
        found = operandsOf(before->words, current, names);

    QByteArray lines;
    for (const QString &word : std::as_const(found.words)) {
        // The shell shows candidates as they are, so one with a control character is left out.
        if (word.toUtf8().startsWith(current) && word == printable(word))
            lines += kept + word.toUtf8() + '\n';
    }
    Console::print(lines);
    return found.withFiles ? completeWithFiles : 0;
}

} // namespace Podhatch
