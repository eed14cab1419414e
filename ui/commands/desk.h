#pragma once

#include "core/workspace/workspace.h"
#include "ui/commands/command.h"
#include "ui/commands/filedesk.h"
#include "ui/kit/activityrow.h"

namespace Podhatch {

// What a window lends to its features: the registry of commands, the one way to run them, and room for what they open.
class Desk : public QObject
{
    Q_OBJECT

public:
    Desk(Workspace &workspace, CommandList commands, QWidget &window);

    Workspace &workspace() const { return m_workspace; }
    FileDesk &files() { return m_files; }
    QWidget *windowFor(const Subject &subject) const; // The parent for a command's dialog.

    const CommandList &commands() const { return m_commands; }
    CommandList commandsIn(Scope scope) const;
    const Command &command(QByteArrayView id) const; // An unknown id is our own mistake, and ends the program.
    void run(QByteArrayView id, const Subject &subject = {});
    void run(const Command &command, const Subject &subject);

    // Takes the widget, unless it is a tab already, and brings it to the front. From then on the tab follows its
    // windowTitle, its windowModified and describeTab(), and goes when the widget closes.
    void openTab(QWidget *tool, const char *iconName, const QString &title, const QString &description = {});
    void openTabFor(const Subject &subject, QWidget *tool, const char *iconName); // Named after the objects.
    void addRow(ActivityRow *row) { emit rowAdded(row); }                         // In the window's tray.
    void warn(const Error &error) { emit warned(error); }

signals:
    void tabOpened(QWidget *tool, const char *iconName);
    void rowAdded(Podhatch::ActivityRow *row);
    void warned(const Podhatch::Error &error);

private:
    Workspace &m_workspace;
    const CommandList m_commands;
    QWidget &m_window;
    FileDesk m_files;
};

// Gives a tool the title, the name and the tool tip that openTabFor() does.
void titleTabFor(QWidget &tool, const Subject &subject);

// The tool tip of a tool's tab.
void describeTab(QWidget &tool, const QString &text);
QString tabDescription(const QWidget &tool);

// What a tab is called while that tells it from the others. Without one, it is called by its title, up to the " · ".
void nameTab(QWidget &tool, const QString &briefName);
QString tabName(const QWidget &tool);

enum class TabConnection {
    Usual,   // It works, is being made, or is not needed.
    Waiting, // The tab is from the last run, and has not connected yet.
    Dead,
};
void reportConnection(QWidget &tool, TabConnection connection);
TabConnection connectionOf(const QWidget &tool);

} // namespace Podhatch
