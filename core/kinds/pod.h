#pragma once

#include "core/cluster/cluster.h"

#include <QJsonObject>

namespace Podhatch {

struct ContainerRef
{
    QString namespaceName;
    QString pod;
    QString container;

    QString text() const;                           // "pod/container", printable.
    QString textIn(const ContextId &context) const; // The same with the context's name.
    // What is stored for a container applies to those of its name in later pods too. This form must never change.
    QString settingsKey(const ContextId &context) const;
    bool operator==(const ContainerRef &) const = default;
};

// A pod and its containers.
struct Pod
{
    struct Container
    {
        enum class Role { Ordinary, Init, Sidecar, Ephemeral };

        QString name;
        QString state;          // "running", or why it is not.
        bool hasFailed = false; // It has ended, or cannot start as it is.
        QByteArrayList mounts;
        bool hasInput = false;
        bool hasTerminal = false;
        QString target; // Of an ephemeral one.
        QJsonObject securityContext;
        QJsonObject runsAs; // runAsUser and runAsGroup, as far as they are known.
        bool mustNotBeRoot = false;
        Role role = Role::Ordinary;
        QJsonObject spec;
        QJsonObject status;

        bool isRunning() const { return state == u"running"; }
        int restarts() const { return status[u"restartCount"].toInt(); }
        QString instance() const; // Tells one run from the next; empty before the first.
    };

    static constexpr QLatin1String debuggerPrefix{"podhatch-debug-"};

    static Job<Pod> *fetch(const ClusterPtr &cluster, const QString &namespaceName, const QString &name,
                           QObject *owner);

    static Pod fromJson(const QJsonObject &json);

    static bool isFinalPhase(QStringView phase) { return phase == u"Succeeded" || phase == u"Failed"; }
    bool hasEnded() const { return isFinalPhase(phase); }
    bool willNotRunAgain(const Container &container) const;
    // The running container of that name, or the default one if `wanted` is empty.
    Result<ContainerRef> choose(const QString &wanted) const;

    const Container *find(const QString &container) const; // The default one if the name is empty.
    // The running debug container that Podhatch has added for `container`, if any.
    QString debuggerFor(const QString &container) const;

    QString namespaceName;
    QString name;
    QString uid;
    QString phase;
    bool sharesProcesses = false;
    bool isOnRecentNode = false; // Its status has a field that kubelets write from 1.29 on.
    bool isReady = false;
    bool isLeaving = false;          // It is being deleted.
    QList<Container> everyContainer; // In the order in which they start.
    QList<Container> debuggers;      // Those that Podhatch has added, running or not.
    QList<Container> containers;     // Init and ephemeral ones only while they run.
    QString defaultContainer;
};

// Fetches the pod and chooses. A role may allow exec without allowing to read pods: the server then chooses.
Job<ContainerRef> *resolveContainer(const ClusterPtr &cluster, const ContainerRef &wanted, QObject *owner);

} // namespace Podhatch
