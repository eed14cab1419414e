#pragma once

#include "ui/commands/command.h"

#include <QAction>

class QMenu;
class QPlainTextEdit;

namespace Podhatch {

class ToolRow;

// The actions of some commands in one place: a tool, the table or the window. Their keys work while the focus is inside
// the owner. Each action's object name is its command's id.
class ActionSet : public QObject
{
    Q_OBJECT

public:
    struct Button
    {
        QAction *action;
        const char *name;
        bool isLabelled;
    };
    // Asked when a command is given. An error is shown in the command's place. Without a source, the subject is that of
    // the tool around the owner.
    using Source = std::function<Result<Subject>(const Command &)>;

    ActionSet(Desk &desk, const CommandList &commands, QWidget *owner, Source source = {});
    ActionSet(Desk &desk, Scope scope, QWidget *owner, Source source = {});

    // Of the tool that `widget` belongs to, from there outwards, up to but not including `limit`.
    static QList<QAction *> around(const QWidget *widget, const QWidget *limit);

    QAction *action(QByteArrayView id) const;
    QList<QAction *> actions(const std::function<bool(const Command &)> &isWanted = {}) const;
    QList<Button> buttons() const;
    void addTo(QMenu &menu) const;
    void addToMenuOf(QPlainTextEdit &edit) const; // Below Qt's own entries.
    void addButtonsTo(ToolRow &bar) const;

    // Shows and enables the actions whose commands name needs or kinds. The others are the owner's to set.
    void update(Needs met, const ResourceKind &kind = {});

private:
    struct Entry
    {
        Command command;
        QAction *action;
        qsizetype group;
    };

    QAction *actionFor(const Command &command, QWidget *owner);

    Desk &m_desk;
    Source m_source;
    QList<Entry> m_entries;
};

// What a selection of that many rows or files meets.
Needs needsMetBy(qsizetype selected);

} // namespace Podhatch
