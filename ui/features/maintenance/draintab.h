#pragma once

#include "core/maintenance/drain.h"
#include "ui/commands/closequestion.h"
#include "ui/commands/desk.h"

class QCheckBox;
class QProgressBar;

namespace Podhatch {

class DrainList;
class PageStack;
class ProblemNotice;

// Shows the plan for draining some nodes of one cluster. It changes nothing until the user says yes.
class DrainTab : public QWidget, public HasSubject, public RunsPrograms
{
    Q_OBJECT

public:
    DrainTab(Desk &desk, QList<ObjectRef> nodes);

    Subject subject() const override { return Subject::of(m_nodes); }
    Job<QString> *runningProgram(QObject *owner) const override;

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    QWidget *buildBar();
    QWidget *buildConsents();
    bool isRunning() const { return m_drain && !m_drain->isFinished(); }
    Drain::Options options() const;
    void plan();
    void showPlan();
    void askToStart();
    void start(const Result<Permit> &confirmed);
    void showProgress();
    void showEnd();
    void uncordon();
    void offer(const QList<QWidget *> &controls);

    Desk &m_desk;
    const QList<ObjectRef> m_nodes;
    const ClusterPtr m_cluster;
    QList<DrainPlan> m_plans;
    QPointer<QObject> m_request;
    QPointer<Drain> m_drain;
    QTimer m_redraw;

    TextLabel *m_summary;
    QProgressBar *m_progress;
    QPushButton *m_start;
    QPushButton *m_replan;
    QPushButton *m_cancel;
    QPushButton *m_uncordon;
    QWidget *m_consents = nullptr;
    QCheckBox *m_unmanaged;
    QCheckBox *m_localData;
    CloseQuestion *m_question;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    DrainList *m_list;
    PageStack *m_pages;
};

} // namespace Podhatch
