#include "ui/files/filestab.h"

#include "core/files/containerfilesystem.h"
#include "core/files/localfilesystem.h"
#include "ui/connection/problemnotice.h"
#include "ui/files/filepane.h"
#include "ui/files/transferlist.h"

namespace Podhatch {

FilesTab::FilesTab(Workspace &workspace, const ClusterPtr &cluster, const ContainerRef &container,
                   TransferList &transfers, QWidget *parent)
    : QSplitter(parent)
{
    const auto addPane = [&](const FileSystemPtr &system, const char *name) {
        auto *notice = new ProblemNotice(workspace, Notice::Form::Banner);
        auto *pane = new FilePane(system, notice);
        pane->setObjectName(name);
        addWidget(pane);
        connect(pane, &FilePane::failed, notice,
                [notice, container, source = system->isLocal() ? nullptr : cluster](const Error &error) {
                    notice->presentError(error, source, container);
                });
        connect(pane, &FilePane::dropped, &transfers,
                [&transfers, system](const FileSelection &files, const QByteArray &folder) {
                    transfers.start({files.system, files.paths, system, folder + '/', false});
                });
        connect(&transfers, &TransferList::worthRefreshing, pane, [pane](const FileSystemPtr &changed) {
            if (changed == pane->system() || (changed->isLocal() && pane->system()->isLocal()))
                pane->refresh();
        });
        pane->browse({});
        return pane;
    };
    FilePane *local = addPane(std::make_shared<LocalFileSystem>(), "localPane");
    FilePane *remote = addPane(std::make_shared<ContainerFileSystem>(cluster, container), "podPane");
    for (const auto &[from, to] : {std::pair(local, remote), std::pair(remote, local)}) {
        connect(from, &FilePane::sendRequested, to, [other = to](const FileSelection &files) {
            if (!other->folder().isEmpty())
                emit other->dropped(files, other->folder());
        });
    }
    setChildrenCollapsible(false);
    setSizes({10'000, 10'000});
    setFocusProxy(remote);
}

} // namespace Podhatch
