#pragma once

#include "core/terminal/shellsession.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/files/filedesk.h"
#include "ui/window/fileintake.h"
#include "ui/window/windowmemory.h"

#include <QMainWindow>

namespace Podhatch {

class ContextBar;
class KubeConfigNotice;
class Notice;
class StatusLine;
class ToolOpener;
class ToolTabs;
class TransferList;

// Where the command line asks the window to start.
struct StartPlace
{
    bool namesAPlace() const { return allNamespaces || !namespaceName.isEmpty() || !pod.isEmpty(); }
    bool isNamed() const { return namesAPlace() || !context.isEmpty(); }

    QString context;
    QString namespaceName;
    bool allNamespaces = false;
    QString pod;
    Tool tool = Tool::Shell;
};

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(Workspace &workspace, StartPlace start = {}, QWidget *parent = nullptr);
    ~MainWindow() override;

    void warn(const Error &error); // In a banner that the user dismisses.

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    QMenu *buildMenu();
    void contextsChanged();
    void presentWelcome(const Error &reason);
    void showContext(const Context &context);
    void showContextWithId(const ContextId &id);
    void placeChanged();
    void followFocus();
    void showDoctor();
    void updateStatus();
    void showPalette();
    void addKubeConfig(const QString &path, const ContextId &context);
    void offerManifest(const QString &path, const QString &text);
    void showKubeConfigs();
    void showContextSettings();
    void showPreferences();
    void showProxySettings();

    Workspace &m_workspace;
    StartPlace m_start;
    ClusterPtr m_cluster;

    ContextId m_wanted; // From a file that is still loading.
    QList<Error> m_fileProblems;
    bool m_mayClose = false;

    WindowMemory m_memory;
    FileDesk m_desk;
    FileIntake m_intake;
    Notice *m_warning;
    Notice *m_fileWarning;
    KubeConfigNotice *m_contextWarning;
    Notice *m_welcome;
    Explorer *m_explorer;
    QSplitter *m_splitter;
    QStackedWidget *m_pages;
    ToolTabs *m_tabs;
    TransferList *m_transfers;
    StatusLine *m_status;
    ToolOpener *m_tools;
    QMenu *m_menu = nullptr;
    ContextBar *m_bar = nullptr;
};

} // namespace Podhatch
