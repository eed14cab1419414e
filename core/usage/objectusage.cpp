#include "core/usage/objectusage.h"

#include "core/kinds/page/pagedraft.h"
#include "core/kinds/pod.h"
#include "core/usage/promql.h"
#include "core/usage/usagehistory.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

ObjectUsage::ObjectUsage(ObjectRef object, QObject *parent)
    : QObject(parent)
    , m_object(std::move(object))
{
    connect(&m_watch, &UsageWatch::changed, this, [this] {
        rememberSum();
        emit changed();
    });
    m_historyTimer.setSingleShot(true);
    m_historyTimer.callOnTimeout(this, &ObjectUsage::askForHistory);
}

void ObjectUsage::setObject(const QJsonObject &json, const std::optional<ObjectReport::OwnPods> &own)
{
    m_json = json;
    m_own = own;
    follow();
}

void ObjectUsage::setPrometheus(const std::optional<Prometheus> &prometheus, HistoryRange range)
{
    if (prometheus == m_prometheus && range.length == m_range.length)
        return;
    if (std::exchange(m_prometheus, prometheus) != prometheus) {
        m_curves.clear();
        m_historyFailure.reset();
    }
    m_range = range;
    m_wantsHistory = true;
    follow();
}

void ObjectUsage::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    follow();
}

void ObjectUsage::retry()
{
    m_watch.refresh();
    m_wantsHistory = true;
    follow();
}

// What has ended uses nothing, but Prometheus may know what it used.
std::optional<UsageQuery> ObjectUsage::wantedQuery() const
{
    const auto isLiving = [](const QJsonObject &pod) {
        const QString phase = pod[u"status"][u"phase"].toString();
        return !pod[u"spec"][u"nodeName"].toString().isEmpty() && !Pod::isFinalPhase(phase);
    };
    if (m_json.isEmpty())
        return {};
    if (m_object.kind.is(u"nodes"))
        return UsageQuery::node(m_object.name);
    if (isClaim() && m_json[u"status"][u"phase"] == "Bound"_L1)
        return UsageQuery::claims({m_object.namespaceName});
    if (m_object.kind.isPods() && (isLiving(m_json) || (m_prometheus && m_json[u"spec"][u"nodeName"].isString())))
        return UsageQuery::pod(m_object.namespaceName, m_object.name);
    if (m_own && (m_prometheus || std::ranges::any_of(m_own->pods, isLiving)))
        return UsageQuery{UsageQuery::Of::Pods, {m_object.namespaceName}, {}, m_own->labelSelector};
    return {};
}

void ObjectUsage::follow()
{
    const std::optional<UsageQuery> query = m_isPaused ? std::nullopt : wantedQuery();
    if (query) {
        const bool wasStopped = m_watch.state() == UsageWatch::State::Stopped;
        m_watch.start(m_object.cluster, *query);
        if (wasStopped) // Another view may have figures already.
            rememberSum();
    } else {
        m_watch.stop();
        m_wantsHistory = true;
    }
    if (!query || !m_prometheus) {
        m_historyTimer.stop();
        delete m_asking;
    } else if (std::exchange(m_wantsHistory, false)) {
        askForHistory();
    }
}

void ObjectUsage::rememberSum()
{
    if (!m_own || m_watch.state() != UsageWatch::State::Live)
        return;
    const QList<UsageReport::Measure> sums = UsageReport::of(m_object, m_json, *m_own, m_watch.figures()).measures;
    if (sums.first().used)
        m_watch.remember(historyKey(), {*sums.first().used, *sums.last().used});
}

QString ObjectUsage::historyKey() const
{
    if (m_object.kind.isPods())
        return UsageHistory::podKey({m_object.namespaceName, m_object.name});
    if (isClaim())
        return UsageHistory::claimKey({m_object.namespaceName, m_object.name});
    return m_own ? u"%1/%2/%3"_s.arg(m_object.kind.id(), m_object.namespaceName, m_object.name)
                 : UsageHistory::nodeKey(m_object.name);
}

void ObjectUsage::askForHistory()
{
    m_historyTimer.stop();
    delete m_asking;
    QStringList podNames;
    for (const QJsonObject &pod : m_own ? m_own->pods : QList<QJsonObject>())
        podNames.append(nameOf(pod));
    askForCurves(expressionsFor(m_object, podNames, m_range), {});
}

void ObjectUsage::askForCurves(QStringList expressions, const QList<QList<QPointF>> &curves)
{
    if (expressions.isEmpty()) {
        takeCurves(curves);
        return;
    }
    const QString expression = expressions.takeFirst();
    m_asking = askPrometheus(m_object.cluster, *m_prometheus, expression, m_range, this)
                   ->then([this, expressions, curves](const Result<QList<QPointF>> &points) {
                       m_asking.clear();
                       if (points)
                           askForCurves(expressions, curves + QList<QList<QPointF>>{*points});
                       else
                           takeCurves(points.error());
                   });
}

void ObjectUsage::takeCurves(const Result<QList<QList<QPointF>>> &curves)
{
    m_curves.clear();
    m_historyFailure.reset();
    if (!curves) {
        m_historyFailure = curves.error();
    } else if (std::ranges::all_of(*curves, [](const QList<QPointF> &points) { return points.isEmpty(); })) {
        m_historyFailure = Error(Error::Kind::NotFound, tr("Prometheus has no figures for it."));
    } else {
        m_curves = *curves;
        m_rangeOfCurves = m_range;
    }
    if (curves || curves.error().isTransient()) // Anything else waits for the user.
        m_historyTimer.start(std::chrono::seconds(std::max(m_range.step(), curves ? 30 : 60)));
    emit changed();
}

UsageReport ObjectUsage::report() const
{
    UsageReport report = UsageReport::of(m_object, m_json, m_own.value_or(ObjectReport::OwnPods()), m_watch.figures());
    if (m_watch.state() != UsageWatch::State::Live && m_watch.state() != UsageWatch::State::Stale)
        report.remark.clear();
    const UsageSamples seen = m_curves.isEmpty() ? m_watch.history(historyKey()) : UsageSamples();
    for (qsizetype index = 0; index < report.measures.size(); ++index) {
        UsageReport::Measure &measure = report.measures[index];
        measure.history = m_curves.value(index);
        if (measure.unit == UsageReport::Unit::Pieces)
            continue;
        for (const UsageSample &sample : seen)
            measure.history.emplaceBack(
                double(sample.time), measure.unit == UsageReport::Unit::Cores ? sample.usage.cpu : sample.usage.memory);
    }
    return report;
}

// It ends with the latest point while those keep coming, so that a page that is drawn again looks the same.
ObjectUsage::Period ObjectUsage::period() const
{
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    if (!m_curves.isEmpty()) {
        const int step = m_rangeOfCurves.step();
        return {now / step * step, m_rangeOfCurves.length, step, true};
    }
    const UsageSamples seen = m_watch.history(historyKey());
    const int step = m_watch.interval();
    const bool isCurrent = !seen.isEmpty() && now - seen.last().time <= 2 * step;
    Period period{isCurrent ? seen.last().time : now / step * step, 300, step};
    for (const int longer : {900, 1800, 3600}) {
        if (!seen.isEmpty() && period.end - seen.first().time > period.length)
            period.length = longer;
    }
    return period;
}

} // namespace Podhatch
