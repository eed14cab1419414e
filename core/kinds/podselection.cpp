#include "core/kinds/podselection.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

PodSelection PodSelection::ownedBy(const QJsonObject &workload)
{
    return {.labelSelector = selectorText(workload[u"spec"][u"selector"].toObject()), .areOwned = true};
}

QString selectorText(const QJsonObject &selector)
{
    const bool isPlain = !selector[u"matchLabels"].isObject() && !selector[u"matchExpressions"].isArray();
    const QJsonObject labels = isPlain ? selector : selector[u"matchLabels"].toObject();
    QStringList terms;
    for (auto label = labels.begin(); label != labels.end(); ++label)
        terms.append(label.key() + u'=' + label.value().toString());
    for (const QJsonValue expression : selector[u"matchExpressions"].toArray()) {
        const QString key = expression[u"key"].toString();
        const QString relation = expression[u"operator"].toString().toLower();
        const QString values = expression[u"values"].toVariant().toStringList().join(u',');
        if (relation == "exists"_L1)
            terms.append(key);
        else if (relation == "doesnotexist"_L1)
            terms.append(u'!' + key);
        else
            terms.append(u"%1 %2 (%3)"_s.arg(key, relation, values));
    }
    return terms.join(u',');
}

} // namespace Podhatch
