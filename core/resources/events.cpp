#include "core/resources/events.h"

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
    // The kubelet puts its node's name where the controllers put the UID.
    QStringList selectors{object.uid.isEmpty() || object.kind.is(u"nodes")
                              ? involves(u"kind", object.kind.kind) + u',' + involves(u"name", object.name)
                              : involves(u"uid", object.uid)};
    // The kubelet knows a static pod by a UID of its own, and the controllers by that of its mirror.
    const QString staticUid = json[u"metadata"][u"annotations"][u"kubernetes.io/config.mirror"].toString();
    if (object.kind.isPods() && !staticUid.isEmpty() && staticUid != object.uid)
        selectors.append(involves(u"uid", staticUid));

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
