#pragma once

#include "core/terminal/shellsession.h"
#include "ui/commands/toolrequest.h"
#include "ui/commands/toolsubject.h"
#include "ui/features/files/filedesk.h"

namespace Podhatch {

class ToolTabs;
class TransferList;

// Turns what the user asks for into tabs, dialogs and rows of the list at the bottom.
class ToolOpener : public QObject
{
    Q_OBJECT

public:
    ToolOpener(FileDesk &desk, ToolTabs &tabs, TransferList &activities, QWidget *window);

    void open(const ToolRequest &request);
    void openFor(Tool tool, const ToolSubject &subject); // A shell, files or a command.
    void offerManifest(const ClusterPtr &cluster, const QString &path, const QString &text,
                       const QString &namespaceName);

signals:
    void failed(const Podhatch::Error &error);

private:
    void enter(const ToolRequest &request, const ContainerRef &container);
    void openTerminals(Tool tool, const ClusterPtr &cluster, QList<ShellLaunch> launches);
    void openTab(QWidget *tab, const char *iconName, const ClusterPtr &cluster, const QString &title,
                 const QString &toolTip);

    FileDesk &m_desk;
    ToolTabs &m_tabs;
    TransferList &m_activities;
    QWidget *m_window;
};

} // namespace Podhatch
