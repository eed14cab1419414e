#pragma once

#include "core/operations/proposal.h"

#include <QSplitter>

class QTreeWidget;

namespace Podhatch {

class DiffView;

// Each object of a proposal with what happens to it, beside the differences. Choosing an object scrolls to its part.
class ReviewPage : public QSplitter
{
    Q_OBJECT

public:
    explicit ReviewPage(QWidget *parent = nullptr);

    void showOutcomes(const QList<Proposal::Outcome> &outcomes, Proposal::Run run);
    const QStringList &lines() const { return m_lines; } // "configmap/a in shop: will be created"
    const QString &tally() const { return m_tally; }     // "2 to create, 1 unchanged"

private:
    void scrollTo(int index);

    QTreeWidget *m_objects;
    DiffView *m_diff;
    QStringList m_lines;
    QString m_tally;
};

} // namespace Podhatch
