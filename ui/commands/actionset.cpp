#include "ui/commands/actionset.h"

#include "ui/commands/desk.h"
#include "ui/kit/theme.h"
#include "ui/kit/toolrow.h"
#include "ui/kit/widgets.h"

#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ActionSet::ActionSet(Desk &desk, const CommandList &commands, QWidget *owner, Source source)
    : QObject(owner)
    , m_desk(desk)
    , m_source(std::move(source))
{
    for (qsizetype group = 0; group < commands.size(); ++group) {
        for (const Command &command : commands[group])
            m_entries.append({command, actionFor(command, owner), group});
    }
}

ActionSet::ActionSet(Desk &desk, Scope scope, QWidget *owner, Source source)
    : ActionSet(desk, desk.commandsIn(scope), owner, std::move(source))
{
}

QAction *ActionSet::actionFor(const Command &command, QWidget *owner)
{
    auto *action = new QAction(command.icon ? icon(command.icon) : QIcon(), command.text, this);
    action->setObjectName(command.id);
    action->setShortcuts(command.keySequences());
    action->setShortcutContext(command.scope == Scope::Window ? Qt::WindowShortcut : Qt::WidgetWithChildrenShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setCheckable(command.isChecked.has_value());
    action->setChecked(command.isChecked.value_or(false));
    if (!action->shortcut().isEmpty())
        action->setToolTip(u"%1 (%2)"_s.arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    owner->addAction(action);

    connect(action, &QAction::triggered, this, [this, owner, index = m_entries.size()](bool isChecked) {
        const Command chosen = m_entries.at(index).command; // Running it may delete this set.
        Result<Subject> subject = m_source ? m_source(chosen) : Subject::around(owner);
        if (!subject) {
            m_desk.warn(subject.error());
            return;
        }
        subject->isChecked = isChecked;
        m_desk.run(chosen, subject->origin ? *subject : subject->from(owner));
    });
    return action;
}

QList<QAction *> ActionSet::around(const QWidget *widget, const QWidget *limit)
{
    QList<QAction *> found;
    for (; widget && widget != limit; widget = widget->parentWidget()) {
        for (const ActionSet *set : widget->findChildren<ActionSet *>(Qt::FindDirectChildrenOnly))
            found += set->actions();
    }
    return found;
}

QAction *ActionSet::action(QByteArrayView id) const
{
    for (const Entry &entry : m_entries) {
        if (id == QByteArrayView(entry.command.id))
            return entry.action;
    }
    qFatal("There is no command %s here.", id.toByteArray().constData());
}

QList<QAction *> ActionSet::actions(const std::function<bool(const Command &)> &isWanted) const
{
    QList<QAction *> found;
    for (const Entry &entry : m_entries) {
        if (!isWanted || isWanted(entry.command))
            found.append(entry.action);
    }
    return found;
}

void ActionSet::addTo(QMenu &menu) const
{
    QHash<QString, QMenu *> submenus;
    qsizetype group = -1;
    for (const Entry &entry : m_entries) {
        if (!entry.command.isInMenu)
            continue;
        if (std::exchange(group, entry.group) != entry.group && !menu.isEmpty())
            menu.addSeparator();
        const QString &title = entry.command.submenu;
        if (!title.isEmpty() && !submenus.contains(title))
            submenus.insert(title, menu.addMenu(title)).value()->setObjectName("submenu");
        submenus.value(title, &menu)->addAction(entry.action);
    }
}

void ActionSet::addToMenuOf(QPlainTextEdit &edit) const
{
    edit.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&edit, &QWidget::customContextMenuRequested, this, [this, &edit](QPoint at) {
        QMenu *menu = edit.createStandardContextMenu();
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addTo(*menu);
        menu->popup(edit.viewport()->mapToGlobal(at));
    });
}

QList<ActionSet::Button> ActionSet::buttons() const
{
    QList<Button> found;
    for (const Entry &entry : m_entries) {
        if (entry.command.button)
            found.append({entry.action, entry.command.button, entry.command.isButtonLabelled});
    }
    return found;
}

void ActionSet::addButtonsTo(ToolRow &bar) const
{
    for (const Button &button : buttons()) {
        if (button.isLabelled)
            bar.addLabelled(button.action, button.name);
        else
            bar.add(toolButton(button.action, button.name));
    }
}

void ActionSet::update(Needs met, const ResourceKind &kind)
{
    for (const Entry &entry : std::as_const(m_entries)) {
        const Command &command = entry.command;
        if (!command.needs && !command.appliesTo)
            continue;
        const Needs missing = command.needs & ~met;
        const bool applies =
            !missing.testAnyFlags(Need::Container | Need::Pod) && (!command.appliesTo || command.appliesTo(kind));
        entry.action->setVisible(applies);
        entry.action->setEnabled(applies && !missing);
    }
}

Needs needsMetBy(qsizetype selected)
{
    Needs met;
    met.setFlag(Need::Selection, selected > 0);
    met.setFlag(Need::Single, selected == 1);
    return met;
}

} // namespace Podhatch
