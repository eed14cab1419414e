#pragma once

#include "core/usage/usagewatch.h"
#include "ui/features/overview/rolloutsummaries.h"
#include "ui/views/contextpage.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace Podhatch {

class OverviewBoard;
class PageStack;
class ProblemNotice;

// What is wrong in a context, how full it is, and what has happened lately.
class OverviewPage : public ContextPage
{
    Q_OBJECT

public:
    OverviewPage(Desk &desk, ClusterPtr cluster);

protected:
    void start() override;
    void stop() override;

private:
    void takeSurvey();
    void takeUsage();
    void showFailure();
    void showFigures();
    void showProblems();
    void showNodes();
    void showHappenings();
    void showTable(bool isOfNodes, const QString &filter = {});
    void retry();

    Desk &m_desk;
    const ClusterPtr m_cluster;
    std::optional<ClusterSurvey> m_live;
    QStringList m_surveyed;           // Its namespaces.
    QDeadlineTimer m_shelfLife;       // Of what a hidden page has kept.
    Survey m_survey;                  // The last that had anything to show.
    std::optional<Survey> m_unbroken; // The last of those in which no list had lost its connection.
    std::optional<Error> m_failure;   // Since then.
    std::optional<Error> m_shownFailure;
    UsageWatch m_nodeUsage;
    UsageWatch m_podUsage; // Only while the role may not see that of the nodes.
    RolloutSummaries m_summaries;
    QTimer m_clock;

    OverviewBoard *m_board;
    ProblemNotice *m_banner;
    ProblemNotice *m_notice;
    PageStack *m_stack;
};

} // namespace Podhatch
