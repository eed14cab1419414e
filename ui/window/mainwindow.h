#pragma once

#include "core/terminal/shellsession.h"
#include "ui/browser/podbrowser.h"
#include "ui/files/filedesk.h"

#include <QMainWindow>

namespace Podhatch {

class ContextBar;
class Notice;
class StatusLine;
class ToolTabs;
class TransferList;

// Where the command line asks the window to start.
struct StartPlace
{
    QString context;
    QString namespaceName;
    bool allNamespaces = false;
    QString pod;
    PodTool tool = PodTool::Shell;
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
    void addAppearanceMenu(QMenu *menu);
    void contextsChanged();
    void presentWelcome(const Error &reason);
    void showContext(const Context &context);
    void showNamespace(const QString &name);
    void updateStatus();
    void openTool(PodTool tool, const ClusterPtr &cluster, const ContainerRef &container, const FileSelection &dropped);
    void openTerminals(PodTool tool, const ClusterPtr &cluster, QList<ShellLaunch> launches);
    void chooseKubeConfig();
    void addKubeConfig(const QString &path);
    void addKubeConfigs(const QList<QUrl> &urls);
    void showKubeConfigs();
    void showProxySettings();

    Workspace &m_workspace;
    StartPlace m_start;
    ClusterPtr m_cluster;
    QString m_namespace;
    QHash<ContextId, QString> m_namespaces;
    ContextId m_wanted; // From a file that is still loading.
    QList<Error> m_fileProblems;
    bool m_mayClose = false;

    FileDesk m_desk;
    Notice *m_warning;
    Notice *m_fileWarning;
    Notice *m_welcome;
    PodBrowser *m_browser;
    QStackedWidget *m_pages;
    ToolTabs *m_tabs;
    TransferList *m_transfers;
    StatusLine *m_status;
    ContextBar *m_bar = nullptr;
};

} // namespace Podhatch
