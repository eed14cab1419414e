#pragma once

#include "core/helm/helmtexts.h"

namespace Podhatch {

// One aspect of a revision, ready to be shown.
struct RevisionContent
{
    enum class Aspect { Objects, SuppliedValues, ComputedValues, Manifest, Notes, Changes };
    using Records = QHash<QString, HelmRecord>; // By HelmRevision::recordKey().

    struct Request
    {
        bool operator==(const Request &) const = default;

        Aspect aspect;
        Secrets secrets;
        HelmRevision revision;
        std::optional<HelmRevision> earlier = {}; // For the changes.
    };

    // On a worker. It fetches only the records that are not among `known`.
    static Job<RevisionContent> *load(const ClusterPtr &cluster, const Request &request, const Records &known,
                                      QObject *owner);

    Records records; // Those that it was made from.
    QString text;
    bool isWithheld = false; // There is text, and none of it can be shown while secrets are hidden.
    QList<HelmManifest::Object> objects;
    QList<HelmTexts::Change> changes;
};

} // namespace Podhatch
