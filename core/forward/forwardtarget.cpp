#include "core/forward/forwardtarget.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/pod.h"
#include "core/resources/podsof.h"
#include "core/threads/threads.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool isTcp(const QJsonValue &port)
{
    return port[u"protocol"].toString(u"TCP"_s) == "TCP"_L1;
}

// Runs on a Worker.
struct TargetSearch
{
    Result<ForwardTarget> run() const
    {
        const Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
        if (object.kind.isPods())
            return forPod(json);
        if (!json)
            return json.error();
        const Result<ResourceQuery> pods = podsOf(object, *json);
        const Result<QString> podPort = object.kind.is(u"services") ? behindService(*json) : port;
        if (!pods || !podPort)
            return pods ? podPort.error() : pods.error();
        return among(*pods, *podPort);
    }

    Result<ForwardTarget> forPod(const Result<QJsonObject> &json) const
    {
        // A role may allow forwarding without allowing to read pods.
        if (!json && json.error().kind == Error::Kind::Forbidden && port.toUShort() > 0)
            return ForwardTarget{object.name, {}, port.toUShort(), {}};
        if (!json && (json.error().kind != Error::Kind::NotFound || earlier.pod.isEmpty()))
            return json.error();
        if (const Pod pod = json ? Pod::fromJson(*json) : Pod(); pod.phase == "Running"_L1 && !pod.isLeaving)
            return targetIn(*json, port, earlier.pod.isEmpty() ? siblingsOf(*json) : earlier.siblings);
        return earlier.siblings ? among(*earlier.siblings, port) : noPod();
    }

    std::optional<ResourceQuery> siblingsOf(const QJsonObject &pod) const
    {
        const auto siblings = worker.await(fetchSiblingsOf(object.cluster, pod, nullptr));
        return siblings ? *siblings : std::nullopt;
    }

    // Clients of a headless service connect straight to its pods, so its targetPort plays no part.
    Result<QString> behindService(const QJsonObject &service) const
    {
        const bool isHeadless = service[u"spec"][u"clusterIP"] == "None"_L1;
        for (const QJsonValue entry : service[u"spec"][u"ports"].toArray()) {
            if (isTcp(entry) && (entry[u"name"] == port || entry[u"port"] == int(port.toUShort())))
                return entry[isHeadless || entry[u"targetPort"].isUndefined() ? u"port"_s : u"targetPort"_s]
                    .toVariant()
                    .toString();
        }
        return noPort(object.text(), port);
    }

    Result<ForwardTarget> among(const ResourceQuery &query, const QString &podPort) const
    {
        const Result<QJsonObject> pod = worker.await(fetchBestPod(object.cluster, query, earlier.uid, nullptr));
        if (!pod)
            return pod.error();
        return pod->isEmpty() ? noPod() : targetIn(*pod, podPort, query);
    }

    static Result<ForwardTarget> targetIn(const QJsonObject &json, const QString &podPort,
                                          const std::optional<ResourceQuery> &siblings)
    {
        const Pod pod = Pod::fromJson(json);
        ForwardTarget target{pod.name, pod.uid, podPort.toUShort(), siblings};
        for (const auto &[number, name] : declaredPorts(json))
            target.port = name == podPort ? number : target.port;
        return target.port > 0 ? Result(target) : noPort(printable(pod.name), podPort);
    }

    static Error noPort(const QString &where, const QString &name)
    {
        return {Error::Kind::Invalid, Tr::tr("%1 has no TCP port \"%2\".").arg(where, printable(name))};
    }

    // Transient, as one may start at any moment.
    Error noPod() const
    {
        return {Error::Kind::Expired,
                (object.kind.isPods() ? Tr::tr("%1 is not running.") : Tr::tr("%1 has no running pod."))
                    .arg(object.text())};
    }

    ObjectRef object;
    QString port;
    ForwardTarget earlier;
    const Worker &worker;
};

} // namespace

Job<ForwardTarget> *ForwardTarget::find(const ObjectRef &object, const QString &port, const ForwardTarget &earlier,
                                        QObject *owner)
{
    return runOnWorker<ForwardTarget>(owner, [=](Worker &worker) {
        return TargetSearch{object, port, earlier, worker}.run();
    });
}

QList<std::pair<quint16, QString>> declaredPorts(const QJsonObject &object)
{
    QJsonValue spec = object[u"spec"];
    for (const QString &key : {u"jobTemplate"_s, u"template"_s}) {
        if (spec[key].isObject())
            spec = spec[key][u"spec"];
    }
    QJsonArray holders{spec};
    for (const QString &key : {u"containers"_s, u"initContainers"_s}) {
        for (const auto &container : spec[key].toArray())
            holders.append(container);
    }
    QList<std::pair<quint16, QString>> ports;
    for (const QJsonValue holder : holders) {
        for (const QJsonValue port : holder[u"ports"].toArray()) {
            if (isTcp(port))
                ports.emplaceBack(quint16(port[u"containerPort"].toInt(port[u"port"].toInt())),
                                  port[u"name"].toString());
        }
    }
    return ports;
}

} // namespace Podhatch
