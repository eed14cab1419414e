#pragma once

#include "core/helm/releasewatch.h"
#include "core/helm/revisioncontent.h"
#include "ui/commands/actionset.h"

class QComboBox;
class QTabBar;

namespace Podhatch {

class FindBar;
class Notice;
class PageStack;
class RevisionView;
class RowList;

// One Helm release: its history, and the objects, values, manifest, notes and changes of a chosen revision.
class ReleaseTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    enum class Page { Objects, History, Changes, Values, Manifest, Notes };

    static CommandGroup commands();
    static QStringList pageTitles();
    // In the release's tab, if it has one already.
    static void open(Desk &desk, const ClusterPtr &cluster, const HelmRevision &revision,
                     std::optional<Page> page = {});

    Subject subject() const override { return {.cluster = m_cluster, .namespaceName = m_release.namespaceName}; }

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    ReleaseTab(Desk &desk, ClusterPtr cluster, const HelmRevision &revision);

    QWidget *buildBar();
    void followHistory();
    void choose(int number);
    void refresh();
    void fillChoosers();
    void showHistory();
    void showVerdict();
    std::optional<HelmRevision> revisionNumbered(int number) const;
    std::optional<HelmRevision> earlierRevision() const;
    std::optional<HelmRevision> revisionToReturnTo() const;
    RevisionContent::Request request(const HelmRevision &revision) const;
    Page page() const;
    Secrets secrets() const;

    ClusterPtr m_cluster;
    const HelmRevision m_release;
    std::unique_ptr<ReleaseWatch> m_watch;
    QList<HelmRevision> m_revisions; // The latest first.
    int m_chosen;
    int m_comparedWith = 0; // Without one, it is the revision before.
    ActionSet *m_actions;
    QTabBar *m_tabs;
    QComboBox *m_revisionChooser;
    QComboBox *m_earlierChooser;
    FindBar *m_find;
    RowList *m_history;
    RevisionView *m_view;
    PageStack *m_stack;
    Notice *m_verdict;
    QString m_verdictSays;
};

} // namespace Podhatch
