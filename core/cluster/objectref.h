#pragma once

#include "core/cluster/apicall.h"
#include "core/cluster/resourcekind.h"

#include <QJsonObject>

namespace Podhatch {

// One object, and the cluster that it is in.
struct ObjectRef
{
    static ObjectRef pod(const ClusterPtr &cluster, const QString &namespaceName, const QString &name);

    QByteArray target(const QString &subresource = {}, const QueryItems &parameters = {}) const;
    QString text() const; // "deployment/web", printable.
    bool operator==(const ObjectRef &) const = default;

    ClusterPtr cluster;
    ResourceKind kind;
    QString namespaceName;
    QString name;
    QString uid = {}; // If known.
};

QString placeOf(const ObjectRef &object); // "deployment/web in shop", printable and short.
QStringList namespacesOf(const QList<ObjectRef> &objects);

// These work from any thread.
Job<QJsonObject> *requestObject(const ClusterPtr &cluster, const HttpRequest &request, QObject *owner);
Job<QJsonObject> *fetchObject(const ObjectRef &object, QObject *owner);

// Whether the user's role has the verb. The object's name may be empty.
Job<bool> *mayDo(const QString &verb, const ObjectRef &object, const QString &subresource, QObject *owner);

struct Owner
{
    QString apiVersion;
    QString kind;
    QString name;
};
std::optional<Owner> ownerOf(const QJsonObject &json); // Its controller, or else its first owner.

} // namespace Podhatch
