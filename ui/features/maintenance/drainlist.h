#pragma once

#include "core/maintenance/drain.h"

#include <QTreeWidget>

namespace Podhatch {

// The nodes of a drain with their pods: first the plan, and then the progress in the same rows.
class DrainList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit DrainList(QWidget *parent = nullptr);

    void showPlans(const QList<DrainPlan> &plans, const Drain::Options &options);
    void showProgress(const Drain &drain);

private:
    QTreeWidgetItem *showNode(qsizetype index, const DrainPlan &plan, const Drain::Options *whilePlanning);

    qsizetype m_ended = 0; // How many nodes have their result.
};

} // namespace Podhatch
