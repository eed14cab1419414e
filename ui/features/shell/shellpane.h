#pragma once

#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "ui/commands/closequestion.h"
#include "ui/commands/desk.h"
#include "ui/screen/terminalframe.h"

#include <QWidget>

namespace Podhatch {

class LinkLine;
class ProblemNotice;
class TextLabel;

// One terminal in one container. When its program ends, the text stays and the pane says why.
class ShellPane : public QWidget, public HasSubject, public RunsPrograms
{
    Q_OBJECT

public:
    static constexpr auto reconnectAllId = "shells.reconnectAll";

    static CommandGroup commands();

    // A pane that `waits` shows only commands that it is told to run.
    ShellPane(Desk &desk, ClusterPtr cluster, ShellLaunch launch, bool waits, QWidget *parent = nullptr);
    ~ShellPane() override;

    Subject subject() const override;
    Job<QString> *runningProgram(QObject *owner) const override;
    bool outlastsQuitting() const override;
    bool isCutOff() const; // It could not connect, or lost its connection.
    std::optional<ShellRecord> lastingShell() const;
    ShellLaunch launchBeside() const; // For another pane in the same place.
    const ClusterPtr &cluster() const { return m_cluster; }
    const ShellLaunch &launch() const { return m_launch; }
    TerminalFrame &frame() const { return *m_frame; }
    TerminalView &view() const { return *m_view; }
    Screen &screen() { return m_screen; }

    void run(const QString &command);
    void reconnect(); // If it is cut off, and that can do no harm.
    void endShell();  // For a pane that the user closes. Otherwise a lasting shell stays when the pane goes.
    void setHeaderVisible(bool visible);
    void setNamesNamespace(bool names); // Where the panes beside it are in others.
    void setBroadcasting(bool broadcasting);

signals:
    void closeRequested();
    void connectionChanged();

protected:
    void showEvent(QShowEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    enum class Stage { New, Running, Ended };
    struct Files
    {
        FileSystemPtr system;
        FileSystem::Hold hold;
    };

    QWidget *buildHeader();
    void showTitle();
    void setStatus(const QString &text, Tone tone);
    Files files() const; // It needs a session.
    void openFilesHere();

    // In shellpaneconnection.cpp.
    Result<ShellLaunch> nextLaunch();
    void start();
    void startAs(const Result<ShellLaunch> &launch);
    void retry();
    void detach();
    void followMark();
    void offerAgent(const std::function<void()> &ifAllowed);
    void showStart(const QString &remark);
    void showLink();
    void showExit(int status);
    void showFailure(const Error &error);
    void presentConnecting();
    void presentEnd(Tone tone, const QString &text, const QString &advice, const QString &again);
    void presentFailure(const Error &error);
    void addRemediesForLoss();
    void offerCopyIfCrashing();
    void leadBacktabToButtons();
    void leaveScreen();

    Desk &m_desk;
    ClusterPtr m_cluster;
    ShellLaunch m_launch;
    std::optional<ShellRecord> m_earlier; // The lasting shell that the next start attaches to.
    bool m_waits;
    Stage m_stage = Stage::New;
    std::optional<Error> m_failure;
    std::optional<Error::Kind> m_shownObstacle;
    QPointer<QObject> m_folderLookup;
    bool m_namesNamespace = false;
    bool m_isBroadcasting = false;
    Screen m_screen;
    TextLabel *m_title;
    TextLabel *m_status;
    QWidget *m_header;
    ProblemNotice *m_notice;
    TerminalFrame *m_frame;
    Notice *m_prompt;
    TerminalView *m_view;
    LinkLine *m_link;
    std::unique_ptr<ShellSession> m_session;
};

} // namespace Podhatch
