#pragma once

#include "core/logs/logfeeds.h"
#include "ui/commands/savedtab.h"
#include "ui/features/logs/logframe.h"

class QComboBox;

namespace Podhatch {

class LogClusterBar;

// The merged logs of some pods or workloads, in one cluster or several, with the controls for them.
class LogTab : public LogFrame, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    static constexpr qsizetype mostContexts = 32;

    static CommandGroup commands();
    static CommandGroup lineCommands();
    static TabKind tabKind();

    LogTab(Desk &desk, QList<ObjectRef> objects, const QString &container, bool previous, QWidget *parent = nullptr);

    Subject subject() const override; // Its part in one cluster: that of the current line, or else the first.
    QList<ContextId> contexts() const override;
    SavedTab saved() const override;
    void updateLabels() override;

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

    void fillChoosers();
    QString nameToSave() const override;
    void restart();
    void feedsChanged();
    void updateStatus();
    void presentState();
    void explainNextFailure();

    QList<ObjectRef> objectsIn(const ClusterPtr &cluster) const;
    Subject distinctObjects() const; // Without those that differ only in their cluster.
    void updateTitle();
    void chooseContexts();
    void addContext(const ContextId &id);
    void removeContext(const ContextId &id);

    Workspace &m_workspace;
    QList<ObjectRef> m_objects;
    std::unique_ptr<LogFeeds> m_feeds;
    LogClusterBar *m_clusterBar;
    QComboBox *m_containers;
    QComboBox *m_range;
    QAction *m_previous;
    std::optional<Shown> m_shown;
    qsizetype m_explained = -1; // The cluster whose error the user has asked for.
};

} // namespace Podhatch
