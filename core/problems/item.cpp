#include "core/problems/item.h"

#include <QJsonArray>

namespace Podhatch {

QStringView Item::label(QStringView key) const
{
    for (const QStringView term : QStringView(labels).tokenize(u'\n', Qt::SkipEmptyParts)) {
        if (term.size() > key.size() && term[key.size()] == u'=' && term.startsWith(key))
            return term.sliced(key.size() + 1);
    }
    return {};
}

QJsonValue conditionIn(const QJsonValue &status, QStringView type)
{
    for (const QJsonValue condition : status[u"conditions"].toArray()) {
        if (condition[u"type"].toString() == type)
            return condition;
    }
    return {};
}

} // namespace Podhatch
