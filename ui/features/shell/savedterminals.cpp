#include "core/containerfiles/containerfilesystem.h"
#include "ui/features/shell/commanddialog.h"
#include "ui/features/shell/detachednotice.h"
#include "ui/features/shell/terminaltab.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto savedShellsId = "shell";

QWidget *rebuildTerminals(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state)
{
    const ClusterPtr &cluster = clusters.first();
    const QJsonArray panes = state[u"panes"].toArray();
    if (panes.isEmpty() || panes.size() > TerminalTab::maximumPanes)
        return nullptr;
    const bool runsCommands = state[u"runsCommands"].toBool();
    QList<ShellLaunch> launches;
    QStringList places;
    for (const QJsonValue pane : panes) {
        const std::optional<ContainerRef> container = storedContainer(pane);
        if (!container)
            return nullptr;
        ShellLaunch launch{.container = *container, .attaches = !runsCommands && pane[u"attaches"].toBool()};
        if (!launch.attaches && !runsCommands)
            launch.command = rememberedCommand(desk.workspace().settings(), cluster->id(), *container);
        if (const Result<ShellRecord> shell = ShellRecord::fromJson(pane[u"shell"]);
            shell && shell->context == cluster->id() && !runsCommands)
            launch.lasting = Lasting{.earlier = *shell};
        launches.append(launch);
        places.append(ContainerFileSystem(cluster, *container).longTitle());
    }
    auto *tab =
        new TerminalTab(desk, cluster, launches, runsCommands ? TerminalTab::Kind::Command : TerminalTab::Kind::Shells);
    describeTab(*tab, places.join(u'\n'));
    return tab;
}

// Nobody has seen what those shells run, so they are not ended.
void offerShellsAgain(Desk &desk, const QJsonObject &state)
{
    for (const QJsonValue pane : state[u"panes"].toArray()) {
        if (const Result<ShellRecord> shell = ShellRecord::fromJson(pane[u"shell"]))
            DetachedNotice::of(desk).offer({*shell});
    }
}

} // namespace

TabKind TerminalTab::tabKind()
{
    return {.id = savedShellsId,
            .icon = "terminal",
            .waitsForKey = true,
            .rebuild = rebuildTerminals,
            .abandon = offerShellsAgain};
}

// Without the commands, which may hold a password, and without leased places, which end with Podhatch.
SavedTab TerminalTab::saved() const
{
    QJsonArray panes;
    bool resumes = false;
    for (const ShellPane *pane : m_panes) {
        if (pane->launch().place)
            continue;
        QJsonObject stored = toStored(pane->launch().container);
        stored.insert(u"attaches", pane->launch().attaches);
        if (const std::optional<ShellRecord> shell = pane->lastingShell()) {
            stored.insert(u"shell", shell->toJson());
            resumes = true;
        }
        panes.append(stored);
    }
    if (panes.isEmpty())
        return {};
    const ShellPane *first = m_panes.first();
    return {QLatin1String(savedShellsId),
            placeName(),
            first->launch().container.namespaceName,
            {first->cluster()->id()},
            {{u"panes"_s, panes}, {u"runsCommands"_s, m_kind == Kind::Command}, {u"resumes"_s, resumes}}};
}

} // namespace Podhatch
