#include "ui/window/toolopener.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/operations/changecheck.h"
#include "core/operations/changes.h"
#include "ui/commands/containermenu.h"
#include "ui/features/changes/changedialogs.h"
#include "ui/features/contexts/contextdialog.h"
#include "ui/features/files/filestab.h"
#include "ui/features/forwards/forwarddialog.h"
#include "ui/features/forwards/forwardrow.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/manifest/manifesttab.h"
#include "ui/features/shell/commanddialog.h"
#include "ui/features/shell/terminaltab.h"
#include "ui/features/transfers/transferlist.h"
#include "ui/window/tooltabs.h"

#include <QApplication>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

ToolOpener::ToolOpener(FileDesk &desk, ToolTabs &tabs, TransferList &activities, QWidget *window)
    : QObject(window)
    , m_desk(desk)
    , m_tabs(tabs)
    , m_activities(activities)
    , m_window(window)
{
    connect(&desk, &FileDesk::tabOpened, this,
            [this](QWidget *tab, const char *iconName, const FileSystemPtr &system, const QString &title,
                   const QString &toolTip) {
                openTab(tab, iconName, asContainer(system) ? asContainer(system)->cluster() : nullptr, title, toolTip);
            });
    connect(&desk, &FileDesk::rowOpened, &activities, &TransferList::addRow);
    connect(&desk, &FileDesk::shellRequested, this, [this](const FileSystemPtr &system, const QByteArray &folder) {
        openTerminals(Tool::Shell, asContainer(system)->cluster(), {{asContainer(system)->container(), folder}});
    });
}

void ToolOpener::openTab(QWidget *tab, const char *iconName, const ClusterPtr &cluster, const QString &title,
                         const QString &toolTip)
{
    m_tabs.open(tab, iconName, title, toolTip);
    const auto *files = qobject_cast<FilesTab *>(tab); // The only kind that can move to another context.
    const auto paint = [&workspace = m_desk.workspace(), tab, files, first = cluster ? cluster->id() : ContextId()] {
        QColor colour;
        for (const ContextId &id : files ? files->contexts() : QList{first}) {
            if (const ContextMarks marks = workspace.marksOf(id); marks.isProduction || !colour.isValid())
                colour = colourOf(marks);
        }
        ToolTabs::setColour(tab, colour);
    };
    connect(&m_desk.workspace().settings(), &Settings::changed, tab, paint);
    if (files) {
        connect(files, &FilesTab::placesChanged, tab, [tab, paint](const QString &description) {
            ToolTabs::setDescription(tab, description);
            paint();
        });
    }
    paint();
}

void ToolOpener::open(const ToolRequest &request)
{
    const ClusterPtr &cluster = request.cluster;
    const ObjectRef &first = request.objects.first();
    const QString context = printable(cluster->id().name);
    const QString name = request.objects.size() > 1 ? first.kind.counted(request.objects.size())
                       : first.kind.isPods()        ? printable(first.name)
                                                    : first.text();
    const QString title = u"%1 · %2"_s.arg(name, context);
    const QString spaces = printable(namespacesOf(request.objects).join(", "_L1));
    const QString toolTip = spaces.isEmpty() ? title : u"%1 · %2 · %3"_s.arg(name, spaces, context);

    if ((request.tool == Tool::Logs || request.tool == Tool::PreviousLogs)
        && request.objects.size() > LogFeed::maximumOpen) {
        emit failed({Error::Kind::Invalid,
                     tr("%1 are selected, and one log takes at most %2.").arg(name).arg(LogFeed::maximumOpen)});
    } else if (request.tool == Tool::Logs || request.tool == Tool::PreviousLogs) {
        openTab(new LogTab(m_desk.workspace(), cluster, request.objects, request.container,
                           request.tool == Tool::PreviousLogs),
                "logs", cluster, title, toolTip);
    } else if (request.tool == Tool::Yaml) {
        auto *tab = new ManifestTab(m_desk.workspace(), cluster);
        tab->edit(first);
        openTab(tab, "edit", cluster, title, toolTip);
    } else if (request.tool == Tool::Forward) {
        auto *dialog = new ForwardDialog(first, m_window);
        connect(dialog, &ForwardDialog::chosen, this,
                [this](const ForwardRequest &wanted) { m_activities.addRow(new ForwardRow(wanted)); });
        dialog->open();
    } else if (request.tool == Tool::Restart && first.kind.isPods()) {
        fetchWorkloadOf(first, this)->then([this, cluster](const Result<ObjectRef> &workload) {
            if (workload)
                open({Tool::Restart, cluster, {*workload}});
            else
                emit failed(workload.error());
        });
    } else if (request.tool == Tool::Scale || request.tool == Tool::Restart || request.tool == Tool::Delete) {
        askToChange(request, m_window);
    } else if (request.objects.size() > 1) {
        QList<ShellLaunch> launches; // In the default container of each.
        for (const ObjectRef &pod : request.objects)
            launches.append(ShellLaunch{{pod.namespaceName, pod.name, {}}});
        openTerminals(request.tool, cluster, launches);
    } else if (!request.container.isEmpty()) {
        enter(request, {first.namespaceName, first.name, request.container});
    } else {
        chooseContainer(cluster, first, m_window, request.menuPosition,
                        [this, request](const ContainerRef &container) { enter(request, container); });
    }
}

void ToolOpener::openFor(Tool tool, const ToolSubject &subject)
{
    if (subject.containers.isEmpty() || (tool == Tool::Files && subject.containers.size() > 1)) {
        emit failed({Error::Kind::Invalid,
                     subject.containers.isEmpty() ? tr("The tab that has the focus is not about a pod.")
                                                  : tr("The tab that has the focus is about several pods."),
                     tr("Select a pod in the table, and press the key there.")});
        return;
    }
    if (const ContainerRef &only = subject.containers.first();
        subject.containers.size() == 1 && subject.folder.isEmpty()) {
        const QWidget *focus = QApplication::focusWidget() ? QApplication::focusWidget() : m_window;
        open({tool,
              subject.cluster,
              {ObjectRef::pod(subject.cluster, only.namespaceName, only.pod)},
              only.container,
              focus->mapToGlobal(QPoint(24, 24))});
    } else if (tool == Tool::Files) {
        enter({tool, subject.cluster, {}}, only);
    } else {
        QList<ShellLaunch> launches;
        for (const ContainerRef &container : subject.containers)
            launches.append({container, subject.folder});
        openTerminals(tool, subject.cluster, launches);
    }
}

void ToolOpener::offerManifest(const ClusterPtr &cluster, const QString &path, const QString &text,
                               const QString &namespaceName)
{
    const QString name = printable(QFileInfo(path).fileName());
    auto *tab = new ManifestTab(m_desk.workspace(), cluster);
    tab->offer(text, name, namespaceName);
    openTab(tab, "upload", cluster, u"%1 · %2"_s.arg(name, printable(cluster->id().name)), path);
}

void ToolOpener::enter(const ToolRequest &request, const ContainerRef &container)
{
    if (request.tool == Tool::Files) {
        m_desk.browse(std::make_shared<ContainerFileSystem>(request.cluster, container), request.dropped);
    } else if (request.tool == Tool::CustomShell) {
        auto *dialog = new CommandDialog(m_desk.workspace().settings(), request.cluster->id(), container, m_window);
        connect(dialog, &CommandDialog::chosen, this, [this, request, container](const QString &command) {
            openTerminals(request.tool, request.cluster, {{container, {}, command}});
        });
        dialog->open();
    } else {
        openTerminals(request.tool, request.cluster, {{container, {}, {}, request.tool == Tool::Attach}});
    }
}

void ToolOpener::openTerminals(Tool tool, const ClusterPtr &cluster, QList<ShellLaunch> launches)
{
    if (launches.size() > TerminalTab::maximumPanes) {
        emit failed({Error::Kind::Invalid, tr("%1 pods are selected, and one tab takes at most %2.")
                                               .arg(launches.size())
                                               .arg(TerminalTab::maximumPanes)});
        return;
    }
    QStringList places;
    for (ShellLaunch &launch : launches) {
        if (tool == Tool::Shell)
            launch.command = rememberedCommand(m_desk.workspace().settings(), cluster->id(), launch.container);
        places.append(ContainerFileSystem(cluster, launch.container).longTitle());
    }
    auto *tab = new TerminalTab(m_desk, cluster, launches,
                                tool == Tool::Command ? TerminalTab::Kind::Command : TerminalTab::Kind::Shells);
    openTab(tab, tool == Tool::Command ? "run" : "terminal", cluster, tab->windowTitle(), places.join(u'\n'));
}

} // namespace Podhatch
