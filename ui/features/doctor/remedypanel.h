#pragma once

#include "core/hops/finding.h"
#include "ui/views/problemnotice.h"

namespace Podhatch {

// Takes the next step that a finding names. It shows itself for those steps that ask something in place, and emits
// retryRequested() when a step has been taken.
class RemedyPanel : public ProblemNotice
{
    Q_OBJECT

public:
    RemedyPanel(Desk &desk, ClusterPtr cluster, QWidget *parent = nullptr);

    QList<QPushButton *> buttonsFor(const Finding &finding); // For the caller to place.

signals:
    void reportWanted();
    void profileWanted(); // The doctor has tested a profile that is being edited, and the user wants to go back to it.

private:
    void take(Finding::Remedy remedy, qsizetype hop);
    void runDialog(const char *commandId);

    Desk &m_desk;
    const ClusterPtr m_cluster;
    const bool m_isTrial;
};

} // namespace Podhatch
