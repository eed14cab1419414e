#pragma once

#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/browser/explorer.h"
#include "ui/window/fileintake.h"
#include "ui/window/tabmemory.h"
#include "ui/window/windowmemory.h"

#include <QMainWindow>

namespace Podhatch {

class CloseQuestion;
class ClusterRail;
class KubeConfigNotice;
class Notice;
class SidebarHead;
class StatusLine;
class ToolTabs;
class TransferList;
class Tray;
class WelcomePage;

// Where the command line asks the window to start.
struct StartPlace
{
    bool namesAPlace() const { return allNamespaces || !namespaceName.isEmpty() || !pod.isEmpty() || !page.isEmpty(); }
    bool isNamed() const { return namesAPlace() || !context.isEmpty(); }

    QString context;
    QString namespaceName;
    bool allNamespaces = false;
    QString pod;
    const char *command = CommandId::shell; // What to open for the pod.
    QString page = {};
};

class MainWindow : public QMainWindow, public Navigator
{
    Q_OBJECT

public:
    static CommandGroup commands();

    explicit MainWindow(Workspace &workspace, StartPlace start = {}, QWidget *parent = nullptr);
    ~MainWindow() override;

    void warn(const Error &error); // In a notice that the user dismisses.

    void showObject(const ObjectRef &object) override;
    void showTable(const ClusterPtr &cluster, const ResourceKind &kind, const QString &filter) override;
    void showPage(const ClusterPtr &cluster, const QString &pageId) override;

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    static constexpr auto paletteId = "window.palette";
    static constexpr auto menuId = "window.menu";
    static constexpr auto tableId = "window.table";
    static constexpr auto maximiseId = "window.maximise";

    void buildFrame();
    void connectParts();
    void frameArranged();
    void toggleMaximised();
    void returnToTable();
    ContextView *bringToFront(const ClusterPtr &cluster);
    void releaseFocus();
    void orderTabStops();
    Subject subjectFor(const Command &command) const;
    Subject tableSubject() const;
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
    void showContexts();
    void addKubeConfig(const QString &path, const ContextId &context);
    void offerManifest(const QString &path, const QString &text);

    Workspace &m_workspace;
    StartPlace m_start;
    ClusterPtr m_cluster;
    QStringList m_place;           // Enough of the table's to tell when the user goes elsewhere.
    QPointer<QWidget> m_lastFocus; // Outside the tray.

    ContextId m_wanted; // From a file that is still loading.
    QList<Error> m_fileProblems;
    bool m_mayClose = false;

    WindowMemory m_memory;
    Desk m_desk;
    FileIntake m_intake;
    Notice *m_warning;
    Notice *m_fileWarning;
    KubeConfigNotice *m_contextWarning;
    WelcomePage *m_welcome;
    Explorer *m_explorer;
    ClusterRail *m_rail;
    ToolTabs *m_tabs;
    TabMemory m_tabMemory;
    CloseQuestion *m_closeQuestion;
    TransferList *m_transfers;
    Tray *m_tray;
    ActionSet *m_actions;
    QMenu *m_menu;
    SidebarHead *m_head;
    StatusLine *m_status;
};

} // namespace Podhatch
