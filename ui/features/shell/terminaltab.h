#pragma once

#include "ui/commands/savedtab.h"
#include "ui/features/shell/shellpane.h"

class QSplitter;

namespace Podhatch {

// Terminals side by side: shells that can be split and typed into together, or one command's output
// from each of several pods.
class TerminalTab : public QWidget, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    enum class Kind { Shells, Command };
    static constexpr int maximumPanes = 50;

    static CommandGroup commands();
    static TabKind tabKind();

    TerminalTab(Desk &desk, const ClusterPtr &cluster, const QList<ShellLaunch> &launches, Kind kind,
                QWidget *parent = nullptr);
    ~TerminalTab() override;

    Subject subject() const override;
    SavedTab saved() const override;

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    static constexpr auto splitRightId = "terminal.splitRight";
    static constexpr auto splitBelowId = "terminal.splitBelow";
    static constexpr auto broadcastId = "terminal.broadcast";

    QLayout *buildCommandBar();
    ShellPane *makePane(const ClusterPtr &cluster, const ShellLaunch &launch);
    void split(ShellPane *pane, Qt::Orientation orientation);
    void closePane(ShellPane *pane);
    void focusPaneAfter(ShellPane *pane);
    void setBroadcasting(bool broadcasts);
    void refresh();
    QString placeName() const; // "web/main" or "3 pods"
    void showConnection();

    Desk &m_desk;
    Kind m_kind;
    QSplitter *m_root;
    Notice *m_banner;
    CloseQuestion *m_question;
    QList<ShellPane *> m_panes;
    bool m_isBroadcasting = false;
};

} // namespace Podhatch
