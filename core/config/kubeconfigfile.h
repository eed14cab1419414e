#pragma once

#include "core/base/result.h"
#include "core/config/context.h"

namespace Podhatch {

// One kubeconfig file, before merging. A bad entry carries its problem and spoils no other.
struct KubeConfigFile
{
    template<typename T>
    struct Entry
    {
        T value;
        QString name;
        QString file;
        int line = 0;
        std::optional<Error> problem;
        QStringList warnings;
    };

    struct References
    {
        QString cluster;
        QString user;
        QString defaultNamespace;
    };

    static Result<KubeConfigFile> read(const QString &path);

    QList<Entry<ClusterConfig>> clusters;
    QList<Entry<UserConfig>> users;
    QList<Entry<References>> contexts;
    QString currentContext;
    QString currentContextOrigin;
    QStringList warnings; // Those that belong to no entry.
};

} // namespace Podhatch
