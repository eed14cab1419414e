#include "ui/features/shell/detachednotice.h"

#include "core/shell/shellstore.h"
#include "ui/commands/commandids.h"
#include "ui/features/shell/openterminals.h"

#include <QJsonArray>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Those return as tabs.
QSet<QByteArray> shellsOfSavedTabs(const Settings &settings)
{
    QSet<QByteArray> ids;
    for (const QJsonValue tab : settings.value(u"tabs").toArray()) {
        for (const QJsonValue pane : tab[u"state"][u"panes"].toArray())
            ids.insert(pane[u"shell"][u"id"].toString().toLatin1());
    }
    return ids;
}

} // namespace

DetachedNotice::DetachedNotice(Desk &desk)
    : Notice(Form::Banner)
    , m_desk(desk)
{
    setObjectName("detachedNotice");
    const QString folder = ShellStore::folderIn(desk.workspace().settingsFolder());
    runOnWorker<ShellStore::Detached>(this, [folder](Worker &) { return ShellStore::detachedIn(folder); })
        ->then(
            [this, inTabs = shellsOfSavedTabs(desk.workspace().settings())](const Result<ShellStore::Detached> &found) {
                QList<ShellRecord> shells = found->shells;
                shells.removeIf([&inTabs](const ShellRecord &shell) { return inTabs.contains(shell.id); });
                offer(shells);
            });
}

DetachedNotice &DetachedNotice::of(Desk &desk)
{
    return *desk.windowFor({})->findChild<DetachedNotice *>();
}

void DetachedNotice::offer(const QList<ShellRecord> &shells)
{
    m_shells += shells;
    refresh();
}

void DetachedNotice::withdraw(const QByteArray &id)
{
    if (m_shells.removeIf([&id](const ShellRecord &shell) { return shell.id == id; }) > 0)
        refresh();
}

void DetachedNotice::refresh()
{
    if (m_shells.isEmpty()) {
        hide();
        return;
    }
    if (m_shells.size() == 1) {
        const ShellRecord shell = m_shells.first();
        present("terminal", Tone::Accent, tr("A shell was left running"), shell.container.textIn(shell.context));
        addButton(tr("Attach"), "attachLeftButton", [this, shell] { attachTo(m_desk, shell); });
    } else {
        present("terminal", Tone::Accent, tr("%L1 shells were left running").arg(m_shells.size()));
        addButton(tr("Show them"), "showLeftButton", [this] { m_desk.run(CommandId::detachedShells); });
    }
    connect(addDismissButton(), &QPushButton::clicked, this, [this] { m_shells.clear(); });
}

void attachTo(Desk &desk, const ShellRecord &shell)
{
    DetachedNotice::of(desk).withdraw(shell.id);
    openTerminals(desk, desk.workspace().cluster(shell.context),
                  {{.container = shell.container, .lasting = Lasting{.earlier = shell}}});
}

} // namespace Podhatch
