#pragma once

#include <QByteArrayList>
#include <QStringList>

// How a program is called. Parsing, help, shell completion and the man pages are all made from these.
namespace Podhatch {

// What the shell offers for a flag's value or for an operand.
enum class Names {
    None,
    Files,
    Contexts,
    Namespaces,
    SavedProfiles,
    Profiles, // Those, and "direct".
    Nodes,
    Pods,
    Containers,   // Of the first operand.
    Workloads,    // POD or KIND/NAME.
    Kinds,        // KIND,KIND or KIND/NAME.
    Objects,      // Of the kind in the first operand, or KIND/NAME.
    RemotePlaces, // POD:PATH.
    Places,       // Those, and local files.
};

struct Flag
{
    enum class Takes { Nothing, Value, OptionalLevel, OptionalWord };

    // The synopsis is as help shows it: "--follow", "-n, --namespace NAMESPACE" or "-v, --v[=LEVEL]".
    // An optional value that is no level counts only after "=", and is "true" if absent.
    // A flag without help is accepted, and listed nowhere.
    Flag(const QByteArray &synopsis, QString help, Names names = Names::None);
    Flag(const QByteArray &synopsis, QString help, QStringList choices);

    bool isSpelled(const QByteArray &spelling) const; // "--namespace" or "-n".

    QByteArray synopsis;
    QByteArray name;
    char letter = 0;
    Takes takes = Takes::Nothing;
    QString help;
    Names names = Names::None;
    QStringList choices;
};

// One way to call a command.
struct Usage
{
    QByteArray action() const; // A first word in lower case, as in "add NAME URL", stands for itself.

    QByteArray synopsis;
    QString summary;
    QList<Names> operands = {}; // After the action. If the synopsis ends in "...]", the last may be repeated.
};

struct CommandSyntax
{
    QByteArray name;
    QList<Usage> usages;
    QString description = {};
    QList<Flag> flags = {};
    QByteArrayList examples = {}; // Without the program's name.
};

struct Term
{
    QString name;
    QString meaning;
};

struct ProgramSyntax
{
    // For the man page alone.
    struct Section
    {
        QString title;
        QString text;
        QList<Term> terms = {};
    };

    const CommandSyntax *command(const QByteArray &word) const;
    // The program's own flag, or else the command's.
    const Flag *flag(const QByteArray &spelling, const CommandSyntax *command) const;
    // The same, or else that of any command, since a flag may come before its command.
    const Flag *anyFlag(const QByteArray &spelling, const CommandSyntax *command) const;

    QByteArray name;
    QString purpose;
    QString description;
    QList<Flag> flags;
    QList<CommandSyntax> commands = {};
    QList<Section> sections = {};
};

// The flags that both programs have.
QList<Flag> commonFlags();

} // namespace Podhatch
