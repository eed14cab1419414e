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
    const bool prefersLeft = m_left->isAncestorOf(focusWidget()) || !asContainer(m_right->system());
    const FilePane *pane = prefersLeft && asContainer(m_left->system()) ? m_left : m_right;
    return Subject::of(pane->system(), pane->folder());
}

QList<ContextId> FilesTab::contexts() const
{
    QList<ContextId> ids;
    for (const FilePane *pane : {m_left, m_right}) {
        if (const ContainerFileSystem *container = asContainer(pane->system()))
            ids.append(container->cluster()->id());
    }
    return ids;
}

void FilesTab::updateTitle()
{
    QStringList titles;
    QStringList pods;
    for (const FilePane *pane : {m_left, m_right}) {
        if (const ContainerFileSystem *container = asContainer(pane->system())) {
            titles.append(container->container().textIn(container->cluster()->id()));
            pods.append(printable(container->container().pod));
        }
    }
    titles.removeDuplicates();
    pods.removeDuplicates();
    nameTab(*this, pods.join(u" ↔ "_s));
    setWindowTitle(titles.isEmpty() ? m_left->system()->title() : titles.join(u" ↔ "_s));
    describeTab(*this, m_left->system()->longTitle() + u'\n' + m_right->system()->longTitle());
}

} // namespace Podhatch
