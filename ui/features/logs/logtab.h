#pragma once

#include "core/logs/logfeeds.h"
#include "ui/commands/actionset.h"
#include "ui/commands/savedtab.h"
#include "ui/kit/findbar.h"

class QComboBox;
class QLineEdit;
class QStackedWidget;

namespace Podhatch {

class LogClusterBar;
class LogFinder;
class LogPane;
class ProblemNotice;
class TextLabel;

// The merged logs of some pods or workloads, in one cluster or several, with the controls for them.
class LogTab : public QWidget, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    static constexpr qsizetype mostContexts = 32;

    static CommandGroup commands();
    static CommandGroup lineCommands();
    static TabKind tabKind();

    LogTab(Desk &desk, QList<ObjectRef> objects, const QString &container, bool previous, QWidget *parent = nullptr);
    ~LogTab() override;

    Subject subject() const override; // Its part in one cluster: that of the current line, or else the first.
    QList<ContextId> contexts() const override;
    SavedTab saved() const override;
    const LogDocument &document() const { return m_document; }
    void saveAs(const QString &path);

private:
    struct Shown
    {
        WatchState::Phase phase;
        std::optional<Error> error;
        bool hasLines;
        bool haveAllFailed;
        bool operator==(const Shown &) const = default;
    };

    static QWidget *rebuild(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state);

    QWidget *buildBar();
    void restart();
    void feedsChanged();
    void updateLabels();
    void updateStatus();
    void presentState();
    void explainNextFailure();
    void chooseFile();

    QList<ObjectRef> objectsIn(const ClusterPtr &cluster) const;
    Subject distinctObjects() const; // Without those that differ only in their cluster.
    void updateTitle();
    void chooseContexts();
    void addContext(const ContextId &id);
    void removeContext(const ContextId &id);

    Workspace &m_workspace;
    QList<ObjectRef> m_objects;
    LogDocument m_document;
    std::unique_ptr<LogFeeds> m_feeds;
    ActionSet *m_actions;
    QLineEdit *m_filter;
    LogPane *m_pane;
    LogClusterBar *m_clusterBar;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    QStackedWidget *m_pages;
    FindBar *m_find;
    LogFinder *m_finder;
    QComboBox *m_containers;
    QComboBox *m_range;
    TextLabel *m_status;
    QAction *m_previous;
    QAction *m_times;
    std::optional<Shown> m_shown;
    qsizetype m_explained = -1; // The cluster whose error the user has asked for.
};

} // namespace Podhatch
