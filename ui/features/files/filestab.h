#pragma once

#include "core/config/context.h"
#include "core/files/filesystem.h"
#include "ui/commands/subject.h"

#include <QSplitter>

namespace Podhatch {

class Desk;
class FilePane;

// Two panes, which start with this computer beside one container.
class FilesTab : public QSplitter, public HasSubject
{
    Q_OBJECT

public:
    FilesTab(Desk &desk, const FileSystemPtr &container, QWidget *parent = nullptr);

    Subject subject() const override;
    FilePane &containerPane() const { return *m_right; }
    QList<ContextId> contexts() const override;

private:
    void updateTitle();

    FilePane *m_left;
    FilePane *m_right;
};

} // namespace Podhatch
