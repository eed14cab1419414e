#pragma once

#include "core/forward/portforward.h"

#include <QMap>

namespace Podhatch {

class Settings;

// A port-forward that the user keeps. Each has an entry of its own in the settings, so that two running copies can
// change them at once, and an entry that this release cannot read stays as it is.
struct SavedForward
{
    static constexpr QStringView settingsKey = u"savedForwards";
    static constexpr int longestName = 60;

    static SavedForward of(const ForwardRequest &request); // With a new id, and named after its object.
    static QMap<QString, Result<SavedForward>> all(const Settings &settings); // By id.
    static void remove(Settings &settings, const QString &id);

    Result<Done> check() const; // Whether it would read back.
    void store(Settings &settings) const;
    ForwardRequest request(const ClusterPtr &cluster) const;
    bool leadsTheSameWayAs(const SavedForward &other) const; // Whatever they are called.

    QString id;
    QString name;
    QString group;
    ContextId context;
    ResourceKind kind;
    QString namespaceName;
    QString objectName;
    QString port;
    quint16 localPort = 0; // 0 for any that is free.
    bool startsWithWindow = false;
};

// What to save in place of a pod whose name will pass: its workload. Anything else stays as it is, and so does the pod
// of a StatefulSet, which keeps its name and is not like its siblings.
Job<ObjectRef> *findLastingTarget(const ObjectRef &object, QObject *owner);

} // namespace Podhatch
