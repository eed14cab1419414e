#include "app/syntax/syntax.h"

#include "core/base/tr.h"

#include <algorithm>

namespace Podhatch {

namespace {

const Flag *flagAmong(const QList<Flag> &flags, const QByteArray &spelling)
{
    const auto found = std::ranges::find_if(flags, [&spelling](const Flag &each) { return each.isSpelled(spelling); });
    return found == flags.end() ? nullptr : &*found;
}

} // namespace

Flag::Flag(const QByteArray &synopsis, QString help, Names names)
    : synopsis(synopsis)
    , name(synopsis.mid(synopsis.indexOf("--") + 2))
    , letter(synopsis.startsWith("--") ? '\0' : synopsis[1])
    , help(std::move(help))
    , names(names)
{
    if (name.contains("[=")) {
        takes = name.endsWith("[=LEVEL]") ? Takes::OptionalLevel : Takes::OptionalWord;
        name.truncate(name.indexOf("[="));
    } else if (name.contains(' ')) {
        takes = Takes::Value;
        name.truncate(name.indexOf(' '));
    }
}

Flag::Flag(const QByteArray &synopsis, QString help, QStringList choices)
    : Flag(synopsis, std::move(help))
{
    this->choices = std::move(choices);
}

bool Flag::isSpelled(const QByteArray &spelling) const
{
    if (spelling.startsWith("--"))
        return name == spelling.mid(2).replace('_', '-');
    return letter && spelling == QByteArray("-") + letter;
}

QByteArray Usage::action() const
{
    const bool hasAction = !synopsis.isEmpty() && QChar::isLower(uchar(synopsis.front()));
    return hasAction ? synopsis.split(' ').first() : QByteArray();
}

const CommandSyntax *ProgramSyntax::command(const QByteArray &word) const
{
    const auto found = std::ranges::find(commands, word, &CommandSyntax::name);
    return found == commands.end() ? nullptr : &*found;
}

const Flag *ProgramSyntax::flag(const QByteArray &spelling, const CommandSyntax *command) const
{
    if (const Flag *own = flagAmong(flags, spelling))
        return own;
    return command ? flagAmong(command->flags, spelling) : nullptr;
}

const Flag *ProgramSyntax::anyFlag(const QByteArray &spelling, const CommandSyntax *command) const
{
    if (const Flag *nearest = flag(spelling, command))
        return nearest;
    for (const CommandSyntax &other : commands) {
        if (const Flag *found = flagAmong(other.flags, spelling))
            return found;
    }
    return nullptr;
}

QList<Flag> commonFlags()
{
    return {
        {"--kubeconfig FILE", Tr::tr("Use this kubeconfig alone."), Names::Files},
        {"--context NAME", Tr::tr("Use this context."), Names::Contexts},
        {"-n, --namespace NAMESPACE", Tr::tr("Use this namespace."), Names::Namespaces},
        {"--proxy-profile NAME",
         Tr::tr("Use this proxy profile, whatever is assigned. The profile direct is built in."), Names::Profiles},
        {"-v, --v[=LEVEL]",
         Tr::tr("Print the log on stderr. Levels 1 to 5 show each step of connecting. From 6 on, or without a level, "
                "each request shows too.")},
        {"-h, --help", Tr::tr("Print the help.")},
        {"--version", Tr::tr("Print the version.")},
    };
}

} // namespace Podhatch
