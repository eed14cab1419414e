#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"
#include "ui/commands/savedtab.h"
#include "ui/commands/subject.h"

#include <QSplitter>

namespace Podhatch {

class Desk;
class FilePane;

// Two panes, which start with this computer beside one container, claim or node.
class FilesTab : public QSplitter, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    static TabKind tabKind();

    FilesTab(Desk &desk, const FileSystemPtr &container, QWidget *parent = nullptr);

    Subject subject() const override;
    FilePane &containerPane() const { return *m_right; }
    QList<ContextId> contexts() const override;
    SavedTab saved() const override;

private:
    static QWidget *rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state);

    void updateTitle();

    FilePane *m_left;
    FilePane *m_right;
};

} // namespace Podhatch
