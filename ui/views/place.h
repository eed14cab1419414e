#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

class Settings;

// What a context shows: a table, or a page.
struct Place
{
    // The stored one has a kind, namespaces and a page.
    static std::optional<Place> last(const Settings &settings, const ContextId &context);
    void store(Settings &settings, const ContextId &context) const;

    QList<ResourceQuery> queries() const; // None for a page.
    QString mainNamespace() const { return namespaces.value(0, QStringLiteral("default")); }

    ResourceKind kind = ResourceKind::pods();
    QStringList namespaces = {};             // Empty for all.
    std::optional<ResourceQuery> scope = {}; // In their place: the pods of one object,
    QString scopeTitle = {};                 // which has this name.
    QString filter = {};
    std::optional<ObjectRef> selected = {};
    QString page = {}; // A PageKind's id. `kind` is then the last table's, which a release without that page opens.
    ClusterPtr scopeCluster = {}; // Where the scope's object is, since a table may span several.
};

// Namespaces that the user has typed in a context that does not list them.
QStringList typedNamespaces(const Settings &settings, const ContextId &context);
void rememberNamespaces(Settings &settings, const ContextId &context, const QStringList &names);

} // namespace Podhatch
