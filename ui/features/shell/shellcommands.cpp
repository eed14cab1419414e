#include "core/base/tr.h"
#include "core/containerfiles/containerfilesystem.h"
#include "ui/commands/commandids.h"
#include "ui/commands/containermenu.h"
#include "ui/commands/desk.h"
#include "ui/features/shell/commanddialog.h"
#include "ui/features/shell/openterminals.h"

namespace Podhatch {

void openTerminals(Desk &desk, const ClusterPtr &cluster, const QList<ShellLaunch> &launches, TerminalTab::Kind kind)
{
    if (launches.size() > TerminalTab::maximumPanes) {
        desk.warn({Error::Kind::Invalid, Tr::tr("%1 pods are selected, and one tab takes at most %2.")
                                             .arg(launches.size())
                                             .arg(TerminalTab::maximumPanes)});
        return;
    }
    QStringList places;
    for (const ShellLaunch &launch : launches)
        places.append(launch.place ? launch.name() : ContainerFileSystem(cluster, launch.container).longTitle());
    auto *tab = new TerminalTab(desk, cluster, launches, kind);
    desk.openTab(tab, kind == TerminalTab::Kind::Command ? "run" : "terminal", tab->windowTitle(), places.join(u'\n'));
}

namespace {

// For one pod, the user may be asked for the container. Of several pods, each gives its default one.
void withLaunches(const Subject &subject, const std::function<void(QList<ShellLaunch>)> &next)
{
    if (subject.containers.size() == 1 && subject.objects.size() <= 1) {
        chooseContainer(subject, [next, folder = subject.folder](const ContainerRef &container) {
            next({{container, folder}});
        });
        return;
    }
    QList<ShellLaunch> launches;
    for (const ContainerRef &container : subject.containers)
        launches.append({container, subject.folder});
    next(launches);
}

void openShells(Desk &desk, const Subject &subject)
{
    withLaunches(subject, [&desk, cluster = subject.cluster](QList<ShellLaunch> launches) {
        for (ShellLaunch &launch : launches)
            launch.command = rememberedCommand(desk.workspace().settings(), cluster->id(), launch.container);
        openTerminals(desk, cluster, launches);
    });
}

void openCommandTab(Desk &desk, const Subject &subject)
{
    withLaunches(subject, [&desk, cluster = subject.cluster](const QList<ShellLaunch> &launches) {
        openTerminals(desk, cluster, launches, TerminalTab::Kind::Command);
    });
}

// A tab has one cluster, so a selection over several gets a tab for each.
Command::Run inEachCluster(void (*open)(Desk &, const Subject &))
{
    return [open](Desk &desk, const Subject &subject) {
        const QList<ClusterPtr> clusters = clustersOf(subject.objects);
        if (clusters.size() < 2) {
            open(desk, subject);
            return;
        }
        if (subject.containers.size() != subject.objects.size() || !subject.objects.first().kind.isPods()) {
            desk.warn({Error::Kind::Invalid, Tr::tr("The tab that has the focus is about several clusters."),
                       Tr::tr("Select the pods in the table, and press the key there.")});
            return;
        }
        for (const ClusterPtr &cluster : clusters) {
            Subject own = subject;
            own.cluster = cluster;
            own.containers.clear();
            for (qsizetype index = 0; index < subject.objects.size(); ++index) {
                if (subject.objects.at(index).cluster == cluster)
                    own.containers.append(subject.containers.at(index));
            }
            open(desk, own);
        }
    };
}

void openCustomShell(Desk &desk, const Subject &subject)
{
    chooseContainer(subject, [&desk, subject](const ContainerRef &container) {
        auto *dialog =
            new CommandDialog(desk.workspace().settings(), subject.cluster->id(), container, desk.windowFor(subject));
        QObject::connect(dialog, &CommandDialog::chosen, &desk, [&desk, subject, container](const QString &command) {
            openTerminals(desk, subject.cluster, {{container, {}, command}});
        });
        dialog->open();
    });
}

void attachToMainProcess(Desk &desk, const Subject &subject)
{
    chooseContainer(subject, [&desk, cluster = subject.cluster](const ContainerRef &container) {
        openTerminals(desk, cluster, {{.container = container, .attaches = true}});
    });
}

} // namespace

Command shellCommand()
{
    return {
        .id = CommandId::shell,
        .scope = Scope::Objects,
        .text = Tr::tr("Shell"),
        .icon = "terminal",
        .keys = "Ctrl+Shift+T",
        .button = "shellButton",
        .followsFocus = true,
        .appliesTo = Applies::toPods,
        .needs = Need::Selection,
        .run = inEachCluster(openShells),
    };
}

Command runInPodsCommand()
{
    return {
        .id = "pod.run",
        .scope = Scope::Objects,
        .text = Tr::tr("Run a command and show its output"),
        .icon = "run",
        .keys = "Ctrl+Shift+G",
        .followsFocus = true,
        .appliesTo = Applies::toPods,
        .needs = Need::Selection,
        .run = inEachCluster(openCommandTab),
    };
}

Command customShellCommand()
{
    return {
        .id = "pod.customShell",
        .scope = Scope::Objects,
        .text = Tr::tr("Shell with a command…"),
        .icon = "terminal",
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = openCustomShell,
    };
}

Command attachCommand()
{
    return {
        .id = "pod.attach",
        .scope = Scope::Objects,
        .text = Tr::tr("Attach to the main process"),
        .icon = "link",
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = attachToMainProcess,
    };
}

Command shellHereCommand()
{
    return {
        .id = "files.shellHere",
        .scope = Scope::Files,
        .text = Tr::tr("Open shell here"),
        .icon = "terminal",
        .keys = "Ctrl+T",
        .needs = Need::Folder | Need::Pod,
        .run = openShells,
    };
}

} // namespace Podhatch
