#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"
#include "ui/commands/toolsubject.h"

#include <QSplitter>

namespace Podhatch {

class FileDesk;
class FilePane;

// Two panes, which start with this computer beside one container.
class FilesTab : public QSplitter, public HasSubject
{
    Q_OBJECT

public:
    FilesTab(FileDesk &desk, const FileSystemPtr &container, QWidget *parent = nullptr);

    ToolSubject subject() const override;
    FilePane &containerPane() const { return *m_right; }
    QList<ContextId> contexts() const;

signals:
    void placesChanged(const QString &description);

private:
    void updateTitle();

    FilePane *m_left;
    FilePane *m_right;
};

} // namespace Podhatch
