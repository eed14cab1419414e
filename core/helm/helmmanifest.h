#pragma once

#include "core/helm/helmrecord.h"

namespace Podhatch {

// The YAML that a revision rendered, followed by its hooks, and the objects in it.
struct HelmManifest
{
    struct Object
    {
        QString id() const;    // The same in every revision, whatever the version of its API.
        QString title() const; // "Deployment web", printable.

        QString apiVersion;
        QString kind;
        QString namespaceName; // Empty if it names none.
        QString name;
        QJsonObject json;
        std::optional<HelmRecord::Hook> hook;
    };

    // What stands between two lines of "---".
    struct Part
    {
        QString text;
        QList<QJsonValue> documents;
    };

    static constexpr qsizetype maximumSize = qsizetype(16) << 20;
    static constexpr qsizetype maximumObjects = 10'000;

    static QString textOf(const HelmRecord &record);
    static Result<HelmManifest> of(const HelmRecord &record);

    QList<Part> parts;
    QList<Object> objects;
};

} // namespace Podhatch
