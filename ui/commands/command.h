#pragma once

#include "core/kinds/kinddescription.h"
#include "core/operations/changeeach.h"
#include "ui/commands/subject.h"

#include <QKeySequence>

#include <numeric>

namespace Podhatch {

class ConfirmDialog;
class Desk;

// Where a command is offered, and where its keys work.
enum class Scope {
    Window,  // The main menu. Its keys work throughout the main window.
    Objects, // The selected rows of the table.
    Table,   // The table as a whole.
    Terminal,
    Files,
    Logs,
    Editor,
    Manifest,
    Release,  // The tab of a Helm release.
    Forwards, // The page of port-forwards.
};

// What must be there for a command to be enabled.
enum class Need {
    Context = 0x01,
    Selection = 0x02, // One or more rows or files.
    Single = 0x04,    // Exactly one.
    File = 0x08,      // Exactly one, and it is no folder.
    Folder = 0x10,
    OtherFolder = 0x20,
    // Without either of these, the command is not shown at all.
    Container = 0x40, // Any place in a cluster.
    Pod = 0x80,       // A pod's container, and so no claim or node.
};
Q_DECLARE_FLAGS(Needs, Need)
Q_DECLARE_OPERATORS_FOR_FLAGS(Needs)

// How a command changes its objects. Such a command never runs without a question and the guard's permit.
struct Changing
{
    // It is called once for each cluster of the selection.
    using Work = std::function<Job<ChangeResults> *(const Permit &, QObject *owner)>;

    Change (*change)(const QList<ObjectRef> &); // It names the permission that is needed.
    QString question;                           // With %1 for the objects.
    QString button;
    // Adds consequences and fields to the dialog, and returns the work that follows a yes.
    std::function<Work(ConfirmDialog &, const QList<ObjectRef> &)> prepare;
};

// Something that the user can do, declared once. Menus, bars, the palette and the sheet of keys are views of these.
struct Command
{
    using Run = std::function<void(Desk &, const Subject &)>;

    QList<QKeySequence> keySequences() const
    {
        return *keys ? QKeySequence::listFromString(QLatin1String(keys)) : QList<QKeySequence>();
    }

    const char *id; // "pod.shell"
    Scope scope;
    QString text;
    const char *icon = nullptr;
    const char *keys = "";        // "Ctrl+Shift+H; F1"
    const char *button = nullptr; // The object name of its button on the table's or the tool's bar, if it has one.
    bool isButtonLabelled = true;
    QString submenu = {};
    bool isInMenu = true;
    std::optional<bool> isChecked = {}; // At first, for one that toggles.
    // While a tool has the focus, its keys act on what that tool is about.
    bool followsFocus = false;
    bool (*appliesTo)(const ResourceKind &) = nullptr; // For the scope Objects.
    Needs needs = {};

    // One of these two.
    Run run = {};
    std::optional<Changing> changes = {};
};

// A menu draws a line between groups.
using CommandGroup = QList<Command>;
using CommandList = QList<CommandGroup>;

inline CommandGroup flattened(const CommandList &list)
{
    return std::accumulate(list.begin(), list.end(), CommandGroup());
}

// The Tool around a command's origin, or else the first inside it.
template<typename Tool>
Tool *toolOf(const Subject &subject)
{
    for (QObject *object = subject.origin; object; object = object->parent()) {
        if (auto *tool = qobject_cast<Tool *>(object))
            return tool;
    }
    return subject.origin ? subject.origin->findChild<Tool *>() : nullptr;
}

// For a command that works on the tool where it was given.
template<typename Tool>
Command::Run on(void (*work)(Tool &))
{
    return [work](Desk &, const Subject &subject) {
        if (auto *tool = toolOf<Tool>(subject))
            work(*tool);
    };
}

template<typename Tool>
Command::Run on(void (*work)(Tool &, bool isChecked))
{
    return [work](Desk &, const Subject &subject) {
        if (auto *tool = toolOf<Tool>(subject))
            work(*tool, subject.isChecked);
    };
}

// For `appliesTo`.
namespace Applies {

inline bool toAll(const ResourceKind &)
{
    return true;
}

inline bool toPods(const ResourceKind &kind)
{
    return kind.isPods();
}

inline bool toPodsAndTheirOwners(const ResourceKind &kind)
{
    return kind.isPods() || (hasPods(kind) && kind.isNamespaced);
}

} // namespace Applies

} // namespace Podhatch
