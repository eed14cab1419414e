#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

class Settings;

// What a context's table shows.
struct Place
{
    // The stored one has a kind and namespaces.
    static std::optional<Place> last(const Settings &settings, const ContextId &context);
    void store(Settings &settings, const ContextId &context) const;

    QList<ResourceQuery> queries() const;
    QString mainNamespace() const { return namespaces.value(0, QStringLiteral("default")); }

    ResourceKind kind = ResourceKind::pods();
    QStringList namespaces = {};             // Empty for all.
    std::optional<ResourceQuery> scope = {}; // In their place: the pods of one object,
    QString scopeTitle = {};                 // which has this name.
    QString filter = {};
    std::optional<ObjectRef> selected = {};
};

// Namespaces that the user has typed in a context that does not list them.
QStringList typedNamespaces(const Settings &settings, const ContextId &context);
void rememberNamespaces(Settings &settings, const ContextId &context, const QStringList &names);

} // namespace Podhatch
