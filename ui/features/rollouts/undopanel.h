#pragma once

#include "core/rollout/steering.h"
#include "ui/commands/command.h"

class QComboBox;

namespace Podhatch {

class DiffView;

// The question before an undo. It first offers that revision, or the previous one for 0.
Changing undoingTo(qint64 revision);

// Shows where an undo leads, and holds the plans that the user has been shown.
class UndoPanel : public QWidget
{
    Q_OBJECT

public:
    UndoPanel(ConfirmDialog &dialog, const QList<ObjectRef> &workloads, qint64 revision);

    Job<ChangeResults> *carryOut(const Permit &permit, QObject *owner) const;

private:
    void offerRevisions(const RolloutHistory &history);
    void review();
    void explain();

    ConfirmDialog &m_dialog;
    const QList<ObjectRef> m_workloads;
    qint64 m_revision;
    QList<std::optional<Result<RolloutHistory>>> m_histories;
    QList<Result<Undo>> m_plans; // One for each workload, once they are on show.
    QList<Result<Undo>> m_confirmed;
    QComboBox *m_chooser;
    DiffView *m_diff;
    QPointer<QObject> m_comparison;
};

} // namespace Podhatch
