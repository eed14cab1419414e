#pragma once

#include "core/rollout/timelinewatch.h"
#include "ui/commands/desk.h"
#include "ui/commands/savedtab.h"

class QSplitter;

namespace Podhatch {

class EntryPane;
class Notice;
class ProblemNotice;
class RolloutBar;
class TimelineList;

// A workload's rollout, and its revisions, events and restarts. It watches only while it is on show.
class TimelineTab : public QWidget, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    static TabKind tabKind();

    TimelineTab(Desk &desk, ObjectRef workload);

    bool isAbout(const ObjectRef &workload) const;
    void selectRevision(qint64 number); // As soon as it is there.

    Subject subject() const override;
    SavedTab saved() const override;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void startWatching();
    void takeState();
    void showProblem(const std::optional<Error> &error);
    void showSelected();
    ObjectRef podNamed(const QString &name) const;

    Desk &m_desk;
    ObjectRef m_workload;
    QPointer<TimelineWatch> m_watch;
    TimelineWatch::State m_state;
    std::optional<Error> m_shownError;
    qint64 m_wantedRevision = 0;

    RolloutBar *m_bar;
    TimelineList *m_list;
    EntryPane *m_entry;
    QSplitter *m_body;
    ProblemNotice *m_page;   // In the body's place, while there is nothing to show.
    ProblemNotice *m_banner; // Below it otherwise.
    Notice *m_gaps;
};

} // namespace Podhatch
