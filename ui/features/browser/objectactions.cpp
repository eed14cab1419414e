#include "ui/features/browser/objectactions.h"

#include "core/kinds/kinddescription.h"
#include "ui/views/resourcebrowser.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace Podhatch {

ObjectActions::ObjectActions(ResourceBrowser &browser, QWidget *scope)
    : QObject(scope)
    , m_browser(browser)
{
    using Suits = bool (*)(const ResourceKind &);
    const Suits pods = [](const ResourceKind &kind) { return kind.isPods(); };
    const Suits any = [](const ResourceKind &) { return true; };
    const Suits podsOrOwners = [](const ResourceKind &kind) {
        return kind.isPods() || (hasPods(kind) && kind.isNamespaced);
    };
    enum Count { One, Several };
    // Ctrl+Shift works from anywhere in the window but a tool, and a plain key in the table.
    const auto add = [&](const char *iconName, const QString &text, const QKeySequence &keys, Suits suits, Count count,
                         auto run) {
        auto *action = new QAction(icon(iconName), text, this);
        const bool isGlobal = !keys.isEmpty() && keys[0].keyboardModifiers() == (Qt::CTRL | Qt::SHIFT);
        action->setShortcut(keys);
        action->setShortcutContext(isGlobal ? Qt::WindowShortcut : Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
        action->setToolTip(u"%1 (%2)"_s.arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, run);
        (isGlobal ? scope : &browser.table())->addAction(action);
        if (isGlobal)
            m_windowWide.append(action);
        m_entries.append({action, suits, count == Several});
        return action;
    };
    const auto tool = [this](Tool which) { return [this, which] { emit chosen(which); }; };
    const auto global = [](Qt::Key key) { return QKeySequence(Qt::CTRL | Qt::SHIFT | key); };
    const auto local = [](Qt::Key key) { return QKeySequence(Qt::CTRL | key); };

    m_buttons = {
        add("terminal", tr("Shell"), global(Qt::Key_T), pods, Several, tool(Tool::Shell)),
        add("folder", tr("Files"), global(Qt::Key_E), pods, One, tool(Tool::Files)),
        add(
            "pod", tr("Pods"), local(Qt::Key_P), [](const ResourceKind &kind) { return hasPods(kind); }, One,
            [this] { emit podsRequested(); }),
        add("logs", tr("Logs"), local(Qt::Key_L), podsOrOwners, Several, tool(Tool::Logs)),
        add("edit", tr("YAML"), local(Qt::Key_E), any, One, tool(Tool::Yaml)),
    };
    for (auto button = m_buttons.begin(); const char *name : {"shell", "files", "pods", "logs", "yaml"})
        (*button++)->setObjectName(name);
    add("run", tr("Run a command and show its output"), global(Qt::Key_G), pods, Several, tool(Tool::Command));
    add("terminal", tr("Shell with a command…"), {}, pods, One, tool(Tool::CustomShell));
    add("link", tr("Attach to the main process"), {}, pods, One, tool(Tool::Attach));
    add("history", tr("Log of the previous run"), {}, pods, One, tool(Tool::PreviousLogs));
    add("plug", tr("Forward a port…"), local(Qt::Key_T), podsOrOwners, One, tool(Tool::Forward));
    add(
        "up", tr("Go to the owner"), local(Qt::Key_O), [](const ResourceKind &kind) { return kind.isNamespaced; }, One,
        [this] { emit ownerRequested(); });
    add("copy", tr("Copy the name"), QKeySequence::Copy, any, Several, [this] {
        QStringList names;
        for (const ObjectRef &object : m_browser.selection())
            names.append(object.name);
        QGuiApplication::clipboard()->setText(names.join(u'\n'));
    });
    add(
        "layers", tr("Scale…"), local(Qt::Key_S), [](const ResourceKind &kind) { return kind.isScalable; }, One,
        tool(Tool::Scale));
    add(
        "refresh", tr("Restart…"), local(Qt::Key_R), [](const ResourceKind &kind) { return isRestartable(kind); },
        Several, tool(Tool::Restart));
    add("refresh", tr("Restart its workload…"), local(Qt::Key_R), pods, One, tool(Tool::Restart));
    add(
        "delete", tr("Delete…"), Qt::Key_Delete, [](const ResourceKind &kind) { return kind.allows(u"delete"); },
        Several, tool(Tool::Delete));
}

void ObjectActions::update(const ResourceKind &kind)
{
    const qsizetype count = m_browser.table().selectedRows().size();
    for (const Entry &entry : std::as_const(m_entries)) {
        entry.action->setVisible(entry.suits(kind));
        entry.action->setEnabled(entry.suits(kind) && (count == 1 || (count > 1 && entry.takesSeveral)));
    }
}

void ObjectActions::setKeysReachWindow(bool reach)
{
    for (QAction *action : std::as_const(m_windowWide))
        action->setShortcutContext(reach ? Qt::WindowShortcut : Qt::WidgetWithChildrenShortcut);
}

QList<QAction *> ObjectActions::all() const
{
    QList<QAction *> actions;
    for (const Entry &entry : m_entries)
        actions.append(entry.action);
    return actions;
}

QList<QAction *> ObjectActions::forButtons() const
{
    return m_buttons;
}

} // namespace Podhatch
