#pragma once

#include "ui/commands/toolsubject.h"
#include "ui/features/shell/shellpane.h"

class QSplitter;

namespace Podhatch {

// Terminals side by side: shells that can be split and typed into together, or one command's output
// from each of several pods.
class TerminalTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    enum class Kind { Shells, Command };
    static constexpr int maximumPanes = 50;

    TerminalTab(FileDesk &desk, const ClusterPtr &cluster, const QList<ShellLaunch> &launches, Kind kind,
                QWidget *parent = nullptr);
    ~TerminalTab() override;

    ToolSubject subject() const override;

private:
    QLayout *buildCommandBar();
    ShellPane *makePane(const ClusterPtr &cluster, const ShellLaunch &launch);
    void split(ShellPane *pane, Qt::Orientation orientation);
    void closePane(ShellPane *pane);
    void refresh();

    FileDesk &m_desk;
    Kind m_kind;
    QSplitter *m_root;
    Notice *m_banner;
    QAction *m_broadcast;
    QList<ShellPane *> m_panes;
};

} // namespace Podhatch
