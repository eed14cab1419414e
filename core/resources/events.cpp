#include "core/resources/events.h"

#include "core/kinds/kinddescription.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString involves(QStringView field, QString value)
{
    static const QRegularExpression special(uR"(([\\,=]))"_s);
    return u"involvedObject.%1=%2"_s.arg(field, value.replace(special, uR"(\\1)"_s));
}

} // namespace

QList<ResourceQuery> eventsAbout(const ObjectRef &object, const QJsonObject &json)
{
    const KindDescription &kind = KindDescription::of(object.kind);
    QStringList selectors{object.uid.isEmpty() || kind.hasEventsByName
                              ? involves(u"kind", object.kind.kind) + u',' + involves(u"name", object.name)
                              : involves(u"uid", object.uid)};
    const QString otherUid = kind.otherUid ? kind.otherUid(json) : QString();
    if (!otherUid.isEmpty() && otherUid != object.uid)
        selectors.append(involves(u"uid", otherUid));

    // The server takes events about what has no namespace in these two.
    const QStringList namespaces =
        object.kind.isNamespaced ? QStringList{object.namespaceName} : QStringList{u"default"_s, u"kube-system"_s};
    QList<ResourceQuery> queries;
    for (const QString &space : namespaces) {
        for (const QString &selector : std::as_const(selectors))
            queries.append({.kind = ResourceKind::events(), .namespaceName = space, .fieldSelector = selector});
    }
    return queries;
}

} // namespace Podhatch
