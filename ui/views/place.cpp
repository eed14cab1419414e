#include "ui/views/place.h"

#include "core/config/settings.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<Place> Place::last(const Settings &settings, const ContextId &context)
{
    const QJsonValue stored = settings.value(u"places")[context.key()];
    if (stored[u"resource"].toString().isEmpty())
        return {};
    Place place{{stored[u"group"].toString(), stored[u"version"].toString(), stored[u"resource"].toString(),
                 stored[u"kind"].toString(), stored[u"namespaced"].toBool()},
                stored[u"namespaces"].toVariant().toStringList()};
    place.page = stored[u"page"].toString();
    return place;
}

void Place::store(Settings &settings, const ContextId &context) const
{
    if (!settings.isSound())
        return;
    settings.setEntry(u"places"_s, context.key(),
                      QJsonObject{{u"group"_s, kind.group},
                                  {u"version"_s, kind.version},
                                  {u"resource"_s, kind.resource},
                                  {u"kind"_s, kind.kind},
                                  {u"namespaced"_s, kind.isNamespaced},
                                  {u"namespaces"_s, QJsonArray::fromStringList(namespaces)},
                                  {u"page"_s, page}});
}

QList<ResourceQuery> Place::queries() const
{
    if (!page.isEmpty())
        return {};
    if (scope || namespaces.isEmpty() || !kind.isNamespaced)
        return {scope.value_or(ResourceQuery{kind})};
    QList<ResourceQuery> each;
    for (const QString &name : namespaces)
        each.append({kind, name});
    return each;
}

QStringList typedNamespaces(const Settings &settings, const ContextId &context)
{
    return settings.value(u"typedNamespaces")[context.key()].toVariant().toStringList();
}

void rememberNamespaces(Settings &settings, const ContextId &context, const QStringList &names)
{
    if (!settings.isSound())
        return;
    settings.updateEntry(u"typedNamespaces"_s, context.key(), [names](const QJsonValue &stored) {
        QStringList all = names + stored.toVariant().toStringList();
        all.removeDuplicates();
        return QJsonArray::fromStringList(all.mid(0, 50));
    });
}

} // namespace Podhatch
