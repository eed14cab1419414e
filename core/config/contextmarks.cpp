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
    // Only what has changed, so that choosing a colour cannot undo a mark that another program has just set.
    const auto change = [marks = *this, before = of(settings, context)](const QJsonValue &stored) {
        QJsonObject json = stored.toObject();
        if (marks.colour != before.colour)
            json.insert(u"colour", marks.colour);
        if (marks.isReadOnly != before.isReadOnly)
            json.insert(u"readOnly", marks.isReadOnly);
        if (marks.isProduction != before.isProduction)
            json.insert(u"production", marks.isProduction);
        return json;
    };
    settings.updateEntry(settingsKey.toString(), context.key(), change);
}

} // namespace Podhatch
