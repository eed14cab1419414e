#pragma once

#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/browser/explorer.h"
#include "ui/window/fileintake.h"
#include "ui/window/windowmemory.h"

#include <QMainWindow>

namespace Podhatch {

class ContextBar;
class KubeConfigNotice;
class Notice;
class StatusLine;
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
    const char *command = CommandId::shell; // What to open for the pod.
};

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    static CommandGroup commands();

    explicit MainWindow(Workspace &workspace, StartPlace start = {}, QWidget *parent = nullptr);
    ~MainWindow() override;

    void warn(const Error &error); // In a banner that the user dismisses.

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    Subject subjectFor(const Command &command) const;
    bool isToolFocused() const;
    Result<Context> contextToShow() const;
    void contextsChanged();
    void presentWelcome(const Error &reason);
    void showContext(const Context &context);
    void showContextWithId(const ContextId &id);
    void placeChanged();
    void followFocus();
    void updateStatus();
    void showPalette();
    void addKubeConfig(const QString &path, const ContextId &context);
    void offerManifest(const QString &path, const QString &text);

    Workspace &m_workspace;
    StartPlace m_start;
    ClusterPtr m_cluster;

    ContextId m_wanted; // From a file that is still loading.
    QList<Error> m_fileProblems;
    bool m_mayClose = false;

    WindowMemory m_memory;
    Desk m_desk;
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
    ActionSet *m_actions;
    QMenu *m_menu;
    ContextBar *m_bar = nullptr;
};

} // namespace Podhatch
