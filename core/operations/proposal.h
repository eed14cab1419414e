#pragma once

#include "core/cluster/guard.h"
#include "core/operations/linediff.h"
#include "core/operations/manifest.h"

namespace Podhatch {

// Text that the user wants the cluster to follow: an edit of one object, or a file of any.
//
// An edit is sent as a merge patch of what the user changed, so it leaves others' changes to other
// fields alone. A file goes by server-side apply. Either fails with Changed where it would undo
// someone else's work, unless it is forced.
struct Proposal
{
    static constexpr qsizetype maximumObjects = 1000;

    struct Outcome
    {
        QString title; // "deployment/web in shop"
        std::optional<Error> error = {};
        bool isNew = false;
        bool isUnchecked = false; // It needs a namespace or a kind that the same file creates.
        QList<DiffLine> diff = {};
        QStringList warnings = {}; // The server's.
        QJsonObject result = {};
        ObjectRef object = {}; // For an object of a file.
    };
    enum class Run { Dry, Real };

    // Both give one outcome for each object. They fail as a whole, with nothing sent, if the text cannot be read.
    Job<QList<Outcome>> *dryRun(const ClusterPtr &cluster, QObject *owner) const;
    Job<QList<Outcome>> *apply(const Permit &permit, QObject *owner) const;

    QString text;
    QString namespaceName = {}; // For objects in a file that name none.
    std::optional<ObjectRef> edited = {};
    QJsonObject original = {}; // The edited object as it was loaded.
    Secrets secrets = Secrets::Masked;
    bool isForced = false;
    // In place of the text: objects to apply as kubectl's client-side apply does. That knows no conflicts.
    QList<QJsonObject> kubectlObjects = {};
};

} // namespace Podhatch
