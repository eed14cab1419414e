#include "core/api/podsof.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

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
        terms.append(relation == "exists"_L1         ? key
                     : relation == "doesnotexist"_L1 ? QString(u'!' + key)
                                                     : u"%1 %2 (%3)"_s.arg(key, relation, values));
    }
    return terms.join(u',');
}

Result<ResourceQuery> podsOf(const ObjectRef &object, const QJsonObject &json)
{
    ResourceQuery query = ResourceQuery::pods(object.namespaceName);
    if (object.kind.is(u"nodes")) {
        query.fieldSelector = "spec.nodeName="_L1 + object.name;
        return query;
    }
    query.labelSelector = selectorText(json[u"spec"][u"selector"].toObject());
    if (query.labelSelector.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("%1 has no selector, so no pod belongs to it.").arg(object.text()));
    return query;
}

Job<ResourceQuery> *fetchPodsOf(const ClusterPtr &cluster, const ObjectRef &object, QObject *owner)
{
    auto *job = new Job<ResourceQuery>(owner);
    fetchObject(cluster, object, job)->thenOrFail(job, [job, object](const QJsonObject &json) {
        job->finish(podsOf(object, json));
    });
    return job;
}

} // namespace Podhatch
