#include "core/problems/inspection.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct RouteBackend
{
    QString namespaceName;
    QString service;
    QJsonValue port; // A name or a number.
};

QList<RouteBackend> backendsOfIngress(const Item &ingress)
{
    QList<RouteBackend> backends;
    const auto add = [&](const QJsonValue &service) {
        const QJsonValue port = service[u"port"];
        // With that name, the load balancer of AWS takes the Service's name for that of an action.
        if (service.isObject() && port[u"name"] != "use-annotation"_L1)
            backends.append({ingress.namespaceName, service[u"name"].toString(),
                             port[u"name"].isString() ? port[u"name"] : port[u"number"]});
    };
    add(ingress.spec()[u"defaultBackend"][u"service"]);
    for (const QJsonValue rule : ingress.spec()[u"rules"].toArray()) {
        for (const QJsonValue path : rule[u"http"][u"paths"].toArray())
            add(path[u"backend"][u"service"]);
    }
    return backends;
}

QList<RouteBackend> backendsOfGatewayRoute(const Item &route)
{
    QList<RouteBackend> backends;
    for (const QJsonValue rule : route.spec()[u"rules"].toArray()) {
        for (const QJsonValue backend : rule[u"backendRefs"].toArray()) {
            if (backend[u"weight"] != 0 && backend[u"kind"].toString(u"Service"_s) == "Service"_L1
                && backend[u"group"].toString().isEmpty())
                backends.append({backend[u"namespace"].toString(route.namespaceName), backend[u"name"].toString(),
                                 backend[u"port"]});
        }
    }
    return backends;
}

bool servesPort(const Item &service, const QJsonValue &port)
{
    const QJsonArray ports = service.spec()[u"ports"].toArray();
    if (service.spec()[u"type"] == "ExternalName"_L1 || ports.isEmpty() || !(port.isString() || port.isDouble()))
        return true;
    // Some controllers take a number for the target port too.
    return std::any_of(ports.begin(), ports.end(), [&port](const QJsonValue &each) {
        return each[u"name"] == port || each[u"port"] == port || each[u"targetPort"] == port;
    });
}

void checkRoute(Inspection &inspection, const Item &route, const QList<RouteBackend> &backends)
{
    constexpr qint64 timeToCreateService = 10;
    QStringList missing;
    QString wrongPort;
    for (const RouteBackend &backend : backends) {
        const QString name = backend.namespaceName == route.namespaceName
                               ? backend.service
                               : QString(backend.namespaceName + u'/' + backend.service);
        if (!inspection.knows(Source::Services, backend.namespaceName)) {
            if (!inspection.failureOf(Source::Services, backend.namespaceName))
                inspection.cannotCheck(Tr::tr("Routes to Services in other namespaces"),
                                       Error(Error::Kind::Invalid, Tr::tr("Those namespaces were not chosen.")));
        } else if (const Item *service = inspection.find(Source::Services, backend.namespaceName, backend.service);
                   !service) {
            missing.append(name);
        } else if (wrongPort.isEmpty() && !servesPort(*service, backend.port)) {
            wrongPort = Tr::tr("It routes to port %1 of the Service %2, which has no such port")
                            .arg(backend.port.toVariant().toString(), name);
        }
    }
    if ((missing.isEmpty() && wrongPort.isEmpty()) || inspection.isLeaving(route)
        || !inspection.hasCome(route.created + timeToCreateService))
        return;
    missing.removeDuplicates();
    const QString text = missing.size() == 1 ? Tr::tr("It routes to the Service %1, which does not exist")
                                             : Tr::tr("It routes to the Services %1, which do not exist");
    inspection.report({.object = inspection.refTo(route),
                       .severity = Problem::Severity::Fault,
                       .reason = missing.isEmpty() ? u"MissingServicePort"_s : u"MissingService"_s,
                       .text = missing.isEmpty() ? wrongPort : text.arg(missing.join(", "_L1))});
}

} // namespace

void checkRoutes(Inspection &inspection)
{
    for (const Item *ingress : inspection.all(Source::Ingresses))
        checkRoute(inspection, *ingress, backendsOfIngress(*ingress));
    for (const Source source : {Source::HttpRoutes, Source::GrpcRoutes}) {
        for (const Item *route : inspection.all(source))
            checkRoute(inspection, *route, backendsOfGatewayRoute(*route));
    }
}

} // namespace Podhatch
