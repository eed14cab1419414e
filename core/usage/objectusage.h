#pragma once

#include "core/usage/prometheus.h"
#include "core/usage/usagereport.h"
#include "core/usage/usagewatch.h"

#include <QTimer>

namespace Podhatch {

// Keeps the usage of one object current, with its history, on the main thread. It asks nothing while it is paused.
class ObjectUsage : public QObject
{
    Q_OBJECT

public:
    // What the charts cover.
    struct Period
    {
        qint64 end = 0; // Seconds since the epoch.
        int length = 0;
        int step = 0;
        bool isFromPrometheus = false;
    };

    explicit ObjectUsage(ObjectRef object, QObject *parent = nullptr);

    // None of these emits changed().
    void setObject(const QJsonObject &json, const std::optional<ObjectReport::OwnPods> &own);
    void setPrometheus(const std::optional<Prometheus> &prometheus, HistoryRange range);
    void setPaused(bool isPaused);
    void retry();

    bool applies() const { return wantedQuery().has_value(); } // Not to other kinds, nor to what uses nothing.
    bool hasPrometheus() const { return m_prometheus.has_value(); }
    HistoryRange range() const { return m_range; }
    UsageReport report() const;
    Period period() const;
    const UsageWatch &watch() const { return m_watch; }
    const std::optional<Error> &historyFailure() const
    {
        return m_historyFailure;
    } // The charts then show what was seen.

signals:
    void changed();

private:
    bool isClaim() const { return m_object.kind.is(u"persistentvolumeclaims"); }
    std::optional<UsageQuery> wantedQuery() const;
    void follow();
    void rememberSum();
    QString historyKey() const;
    void askForHistory();
    void askForCurves(QStringList expressions, const QList<QList<QPointF>> &curves);
    void takeCurves(const Result<QList<QList<QPointF>>> &curves);

    const ObjectRef m_object;
    QJsonObject m_json;
    std::optional<ObjectReport::OwnPods> m_own;
    std::optional<Prometheus> m_prometheus;
    HistoryRange m_range;
    bool m_isPaused = false;
    UsageWatch m_watch;

    bool m_wantsHistory = true;
    QList<QList<QPointF>> m_curves; // From Prometheus, one for each measure.
    HistoryRange m_rangeOfCurves;
    std::optional<Error> m_historyFailure;
    QPointer<QObject> m_asking;
    QTimer m_historyTimer;
};

} // namespace Podhatch
