#include "core/usage/prometheus.h"

#include "core/base/tr.h"
#include "core/cluster/apitarget.h"
#include "core/config/settings.h"
#include "core/threads/threads.h"
#include "core/usage/boundedrequest.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Error aboutPrometheus(Error error, const Prometheus &prometheus)
{
    if (concernsWholeCluster(error))
        return error;
    error.advice.clear();
    if (error.kind == Error::Kind::Forbidden) {
        error.message = Tr::tr("Your role may not reach Prometheus: that needs \"get\" on services/proxy in %1.")
                            .arg(prometheus.namespaceName);
    } else if (error.status.reason == "NotFound"_L1) {
        error.message = Tr::tr("There is no service %1 for Prometheus.").arg(prometheus.text());
    } else if (error.kind == Error::Kind::NotFound) {
        error.message = Tr::tr("%1 answers, but not with the API of Prometheus.").arg(prometheus.text());
        error.advice = Tr::tr("Check the port, or add the path at which it is served.");
    } else {
        error.message = Tr::tr("Prometheus at %1 fails. %2").arg(prometheus.text(), error.message);
    }
    return error;
}

} // namespace

Result<Prometheus> Prometheus::parse(const QString &text)
{
    // No segment is "." or "..", so that a request cannot leave the service's proxy.
    static const QRegularExpression form(QRegularExpression::anchoredPattern(
        uR"(([a-z0-9-]{1,63})/((?:https?:)?[a-z0-9-]{1,63}:[a-z0-9-]{1,63})((?:/\w[\w.:~-]{0,99}){0,10})/?)"_s));
    const QRegularExpressionMatch match = form.match(text.trimmed());
    if (!match.hasMatch())
        return Error(Error::Kind::Invalid,
                     Tr::tr("Write it as NAMESPACE/SERVICE:PORT, for example monitoring/prometheus:9090."));
    return Prometheus{match.captured(1), match.captured(2), match.captured(3).split(u'/', Qt::SkipEmptyParts)};
}

std::optional<Prometheus> Prometheus::of(const Settings &settings, const ContextId &context)
{
    const Result<Prometheus> stored = parse(storedText(settings, context));
    return stored ? std::optional(*stored) : std::nullopt;
}

QString Prometheus::storedText(const Settings &settings, const ContextId &context)
{
    return settings.value(settingsKey)[context.key()].toString();
}

void Prometheus::store(Settings &settings, const ContextId &context, const QString &text)
{
    if (text != storedText(settings, context))
        settings.setEntry(settingsKey.toString(), context.key(),
                          text.isEmpty() ? QJsonValue(QJsonValue::Undefined) : QJsonValue(text));
}

QString Prometheus::text() const
{
    return (QStringList{namespaceName, service} + path).join(u'/');
}

Job<QList<QPointF>> *askPrometheus(const ClusterPtr &cluster, const Prometheus &prometheus, const QString &expression,
                                   HistoryRange range, QObject *owner)
{
    // On whole steps, so that the line keeps its shape from one answer to the next.
    const qint64 end = QDateTime::currentSecsSinceEpoch() / range.step() * range.step();
    const QStringList proxy{u"api"_s,           u"v1"_s,   u"namespaces"_s, prometheus.namespaceName, u"services"_s,
                            prometheus.service, u"proxy"_s};
    const QByteArray target = apiTarget(proxy + prometheus.path + QStringList{u"api"_s, u"v1"_s, u"query_range"_s},
                                        {{"query", expression.toUtf8()},
                                         {"start", QByteArray::number(end - range.length)},
                                         {"end", QByteArray::number(end)},
                                         {"step", QByteArray::number(range.step())}});
    return runOnIoThread<QList<QPointF>>(owner, [cluster, prometheus, target](QObject *scope) {
        auto *job = new Job<QList<QPointF>>(scope);
        requestWithinBounds(cluster, target, std::chrono::seconds(20), 1, job)
            ->then([job, prometheus](const Result<QByteArray> &body) {
                const Result<QList<QPointF>> points = body ? parsePrometheusAnswer(*body) : body.error();
                job->finish(points ? points : aboutPrometheus(points.error(), prometheus));
            });
        return job;
    });
}

Job<Done> *checkPrometheus(const ClusterPtr &cluster, const Prometheus &prometheus, QObject *owner)
{
    auto *job = new Job<Done>(owner);
    const QString expression = uR"(count(container_memory_working_set_bytes{namespace!="",pod!="",container!=""}))"_s;
    askPrometheus(cluster, prometheus, expression, {15}, job)->thenOrFail(job, [job](const QList<QPointF> &points) {
        if (points.isEmpty())
            job->finish(Error(Error::Kind::NotFound, Tr::tr("Prometheus answers, but has no figures of containers."),
                              Tr::tr("It must scrape container_memory_working_set_bytes from the kubelets.")));
        else
            job->finish(Done());
    });
    return job;
}

Result<QList<QPointF>> parsePrometheusAnswer(const QByteArray &json)
{
    const QJsonDocument answer = QJsonDocument::fromJson(json);
    if (answer[u"status"] != "success"_L1 || answer[u"data"][u"resultType"] != "matrix"_L1)
        return Error(Error::Kind::Server, Tr::tr("Its answer is not that of a Prometheus."));
    QList<QPointF> points;
    for (const QJsonValue pair : answer[u"data"][u"result"][0][u"values"].toArray()) {
        bool isNumber = false;
        const QPointF point(pair[0].toDouble(), pair[1].toString().toDouble(&isNumber));
        const bool isInOrder = point.x() > (points.isEmpty() ? 0 : points.last().x()) && point.x() < 1e11;
        if (isNumber && isInOrder && point.y() >= 0 && point.y() < 4e18)
            points.append(point);
    }
    return points;
}

} // namespace Podhatch
