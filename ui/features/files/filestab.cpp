#include "ui/features/files/filestab.h"

#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/files/localfilesystem.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

FilesTab::FilesTab(Desk &desk, const FileSystemPtr &container, QWidget *parent)
    : QSplitter(parent)
    , m_left(new FilePane(desk))
    , m_right(new FilePane(desk))
{
    m_left->setObjectName("localPane");
    m_right->setObjectName("podPane");
    m_left->showSystem(std::make_shared<LocalFileSystem>());
    m_right->showSystem(container);
    for (const auto &[pane, other] : {std::pair(m_left, m_right), std::pair(m_right, m_left)}) {
        addWidget(pane);
        pane->setOther(other);
        connect(pane, &FilePane::placeChanged, this, &FilesTab::updateTitle);
        connect(pane, &FilePane::connectionChanged, this, [this] {
            reportConnection(*this,
                             m_left->isCutOff() || m_right->isCutOff() ? TabConnection::Dead : TabConnection::Usual);
        });
    }
    setChildrenCollapsible(false);
    setSizes({10'000, 10'000});
    setFocusProxy(m_right);
    updateTitle();
}

// That of the pane with the focus, or of the other if that one shows this computer.
Subject FilesTab::subject() const
{
    const bool prefersLeft = m_left->isAncestorOf(focusWidget()) || m_right->system()->isLocal();
    const FilePane *pane = prefersLeft && !m_left->system()->isLocal() ? m_left : m_right;
    return Subject::of(pane->system(), pane->folder());
}

QList<ContextId> FilesTab::contexts() const
{
    QList<ContextId> ids;
    for (const FilePane *pane : {m_left, m_right}) {
        if (const ClusterPtr cluster = pane->system()->cluster())
            ids.append(cluster->id());
    }
    return ids;
}

void FilesTab::updateTitle()
{
    QStringList titles;
    QStringList pods;
    for (const FilePane *pane : {m_left, m_right}) {
        const FileSystemPtr &system = pane->system();
        if (system->isLocal())
            continue;
        const ContainerFileSystem *container = asContainer(system);
        titles.append(u"%1 · %2"_s.arg(system->title(), printable(system->cluster()->id().name)));
        pods.append(container ? printable(container->container().pod) : system->title());
    }
    titles.removeDuplicates();
    pods.removeDuplicates();
    nameTab(*this, pods.join(u" ↔ "_s));
    setWindowTitle(titles.isEmpty() ? m_left->system()->title() : titles.join(u" ↔ "_s));
    describeTab(*this, m_left->system()->longTitle() + u'\n' + m_right->system()->longTitle());
}

} // namespace Podhatch
