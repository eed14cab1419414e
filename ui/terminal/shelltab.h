#pragma once

#include "core/api/workspace.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"

#include <QWidget>

namespace Podhatch {

class ProblemNotice;
class TerminalView;

// A shell in one container. When it ends, the text stays and the tab says why.
class ShellTab : public QWidget
{
    Q_OBJECT

public:
    ShellTab(Workspace &workspace, ClusterPtr cluster, ContainerRef container, QByteArray folder = {},
             QWidget *parent = nullptr);
    ~ShellTab() override;

private:
    void start();
    void ended();

    ClusterPtr m_cluster;
    ContainerRef m_container;
    QByteArray m_folder;
    Screen m_screen;
    ProblemNotice *m_notice;
    TerminalView *m_view;
    std::unique_ptr<ShellSession> m_session;
};

} // namespace Podhatch
