#include "ui/commands/desk.h"

#include "core/base/text.h"
#include "ui/commands/confirmchange.h"
#include "ui/kit/keyrules.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Desk::Desk(Workspace &workspace, CommandList commands, QWidget &window)
    : QObject(&window)
    , m_workspace(workspace)
    , m_commands(std::move(commands))
    , m_window(window)
    , m_files(workspace)
{
    installKeyRules();
}

QWidget *Desk::windowFor(const Subject &subject) const
{
    return subject.origin ? subject.origin->window() : &m_window;
}

CommandList Desk::commandsIn(Scope scope) const
{
    CommandList groups = m_commands;
    for (CommandGroup &group : groups)
        group.removeIf([scope](const Command &command) { return command.scope != scope; });
    groups.removeIf([](const CommandGroup &group) { return group.isEmpty(); });
    return groups;
}

const Command &Desk::command(QByteArrayView id) const
{
    for (const CommandGroup &group : m_commands) {
        for (const Command &command : group) {
            if (id == QByteArrayView(command.id))
                return command;
        }
    }
    qFatal("There is no command %s.", id.toByteArray().constData());
}

void Desk::run(QByteArrayView id, const Subject &subject)
{
    run(command(id), subject);
}

void Desk::run(const Command &command, const Subject &subject)
{
    if (command.scope == Scope::Objects && subject.objects.isEmpty())
        return;
    if (command.changes)
        confirmChange(*command.changes, *this, subject);
    else
        command.run(*this, subject.origin ? subject : subject.from(&m_window));
}

void Desk::openTab(QWidget *tool, const char *iconName, const QString &title, const QString &description)
{
    tool->setAttribute(Qt::WA_DeleteOnClose);
    tool->setWindowTitle(title);
    describeTab(*tool, description.isEmpty() ? title : description);
    emit tabOpened(tool, iconName);
}

void Desk::openTabFor(const Subject &subject, QWidget *tool, const char *iconName)
{
    titleTabFor(*tool, subject);
    openTab(tool, iconName, tool->windowTitle(), tabDescription(*tool));
}

void titleTabFor(QWidget &tool, const Subject &subject)
{
    const QString context = printable(subject.cluster->id().name);
    const QString spaces = printable(namespacesOf(subject.objects).join(", "_L1));
    tool.setWindowTitle(u"%1 · %2"_s.arg(subject.name(), context));
    describeTab(tool, spaces.isEmpty() ? tool.windowTitle() : u"%1 · %2 · %3"_s.arg(subject.name(), spaces, context));
    if (subject.objects.size() == 1)
        nameTab(tool, printable(subject.objects.first().name));
}

void describeTab(QWidget &tool, const QString &text)
{
    tool.setProperty("description", text);
}

QString tabDescription(const QWidget &tool)
{
    return tool.property("description").toString();
}

void nameTab(QWidget &tool, const QString &briefName)
{
    tool.setProperty("briefName", briefName);
}

QString tabName(const QWidget &tool)
{
    return tool.property("briefName").toString();
}

void reportConnection(QWidget &tool, TabConnection connection)
{
    if (connectionOf(tool) != connection)
        tool.setProperty("connection", int(connection));
}

TabConnection connectionOf(const QWidget &tool)
{
    return TabConnection(tool.property("connection").toInt());
}

} // namespace Podhatch
