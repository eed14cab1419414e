#pragma once

#include "core/lending/lentroute.h"
#include "core/platform/process/terminalprocess.h"
#include "core/terminal/screen.h"
#include "ui/commands/closequestion.h"
#include "ui/commands/desk.h"

#include <QWidget>

namespace Podhatch {

class Notice;
class ProblemNotice;
class TerminalFrame;
class TerminalView;

// A program of this computer in a tab, with one context's route lent to it. It keeps that context and namespace,
// whatever the window shows later.
class LocalTerminal : public QWidget, public HasSubject, public RunsPrograms
{
    Q_OBJECT

public:
    struct Launch
    {
        ClusterPtr cluster;
        QString namespaceName;
        QStringList command = {}; // Without one, it runs the user's shell.
        Consent consent = Consent::none();
        QHash<QString, QString> variables = {};
    };

    static void open(Desk &desk, const Launch &launch, const QString &name);
    ~LocalTerminal() override;

    Subject subject() const override { return {.cluster = m_launch.cluster, .namespaceName = m_launch.namespaceName}; }
    Job<QString> *runningProgram(QObject *owner) const override;

protected:
    void showEvent(QShowEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    LocalTerminal(Desk &desk, Launch launch);

    void start();
    Result<Done> run();
    void showTerms();
    void showTrouble(const Error &error);
    void showEnd(int status);

    Desk &m_desk;
    Launch m_launch;
    Screen m_screen;
    CloseQuestion *m_question;
    Notice *m_notice;
    ProblemNotice *m_trouble;
    TerminalFrame *m_frame;
    TerminalView *m_view;
    std::unique_ptr<LentRoute> m_route;
    LaterPtr<TerminalProcess> m_process;
    bool m_hasStarted = false;
    bool m_isFeeding = false;
};

} // namespace Podhatch
