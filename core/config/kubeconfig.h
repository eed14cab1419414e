#pragma once

#include "core/base/result.h"
#include "core/config/context.h"
#include "core/config/serviceaccount.h"

#include <QHash>
#include <QProcessEnvironment>

namespace Podhatch {

// The files to read.
struct KubeConfigSources
{
    // By kubectl's rules: `explicitFile`, else KUBECONFIG, else ~/.kube/config.
    static KubeConfigSources find(const QString &explicitFile, const QProcessEnvironment &environment);

    QStringList merged; // One configuration, in which the first file to define a name wins.
    bool mustExist = false;
    QStringList added;                                 // Each a configuration of its own.
    std::optional<ServiceAccount> serviceAccount = {}; // Stands in when the merged files hold nothing.
    QStringList programFolders = {};                   // Where login plugins are looked for.
};

// Every context that the sources hold.
struct KubeConfig
{
    // Blocks on the disk. A bad file is listed under `problems` and the others still load.
    static KubeConfig load(const KubeConfigSources &sources);

    const Context *find(const ContextId &id) const;
    // The context of that name, or the current one if `name` is empty.
    Result<Context> select(const QString &name) const;

    bool operator==(const KubeConfig &) const = default;

    QList<Context> contexts; // Sorted by name.
    QString currentContext;
    QStringList searched;
    QList<Error> problems;
    QStringList warnings;                            // Of everything that is ignored or cannot be resolved.
    QHash<ContextId, QStringList> warningsByContext; // Those of them that bear on each.
};

} // namespace Podhatch
