#include "core/config/contextmarks.h"

#include "core/config/settings.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

ContextMarks ContextMarks::of(const Settings &settings, const ContextId &context)
{
    const QJsonValue stored = settings.value(settingsKey)[context.key()];
    return {stored[u"colour"].toString(), stored[u"readOnly"].toBool(), stored[u"production"].toBool()};
}

void ContextMarks::store(Settings &settings, const ContextId &context) const
{
    settings.setEntry(settingsKey.toString(), context.key(),
                      QJsonObject{{u"colour"_s, colour}, {u"readOnly"_s, isReadOnly}, {u"production"_s, isProduction}});
}

} // namespace Podhatch
