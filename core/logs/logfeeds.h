#pragma once

#include "core/logs/logdocument.h"
#include "core/logs/logfeed.h"

namespace Podhatch {

// Fills a document from a LogFeed for each cluster. No feed waits for another, so a cluster that is down delays
// nothing. The document is put in order afterwards, when a cluster brings lines that are older than the others'.
class LogFeeds : public QObject
{
    Q_OBJECT

public:
    struct Source
    {
        ClusterPtr cluster;
        ContainerRef container;
        qint64 liveSince = 0; // What it wrote before then is history.
        bool isLive = false;
    };
    struct Part
    {
        ClusterPtr cluster;
        LogFeed *feed = nullptr;
        QList<int> sources = {}; // The document's number for each of the feed's.
        WatchState state = {};   // It keeps its error during the next attempt.
    };

    LogFeeds(LogDocument &document, LogFeed::Choice choice, const LogOptions &options, QObject *parent = nullptr);

    void add(const QList<ObjectRef> &objects); // Of clusters that it does not read yet.

    const QList<Part> &parts() const { return m_parts; }
    const QList<Source> &sources() const { return m_sources; }
    QStringList containerNames() const;
    int leftOut() const;
    WatchState::Phase phase() const; // That of the cluster which is best off.

signals:
    void changed();

private:
    void take(qsizetype index, const LogFeed::Line &line);
    void follow(qsizetype index);

    LogDocument &m_document;
    LogFeed::Choice m_choice;
    LogOptions m_options;
    QList<Part> m_parts;
    QList<Source> m_sources;
    qint64 m_latest = 0;
};

// What stands for `objects` in another cluster: the same names, but for a pod its workload, since no pod there has
// its random name. A pod whose owner cannot be read stands for itself.
Job<QList<ObjectRef>> *fetchCounterparts(const QList<ObjectRef> &objects, const ClusterPtr &cluster, QObject *owner);

} // namespace Podhatch
