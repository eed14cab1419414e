#pragma once

#include "core/cluster/cluster.h"

#include <QPointF>

namespace Podhatch {

class Settings;

// A Prometheus inside the cluster. The API server passes requests on to its Service, so they take the context's route.
struct Prometheus
{
    static constexpr QStringView settingsKey = u"prometheus";

    // NAMESPACE/SERVICE:PORT, with "https:" before SERVICE and "/PATH" after PORT if it needs them.
    static Result<Prometheus> parse(const QString &text);
    static std::optional<Prometheus> of(const Settings &settings, const ContextId &context);
    static QString storedText(const Settings &settings, const ContextId &context);
    static void store(Settings &settings, const ContextId &context, const QString &text); // Empty removes it.

    QString text() const;
    bool operator==(const Prometheus &) const = default;

    QString namespaceName;
    QString service; // As the proxy takes it: [https:]NAME:PORT.
    QStringList path;
};

// The last `length` seconds, with a value every step().
struct HistoryRange
{
    int step() const { return std::max(length / 240, 15); }

    int length = 3600;
};

// These work from any thread. The expression must give one series, and the answer has no points if it gives none.
Job<QList<QPointF>> *askPrometheus(const ClusterPtr &cluster, const Prometheus &prometheus, const QString &expression,
                                   HistoryRange range, QObject *owner);
// Fails, and says what is wrong, unless it answers and has figures of containers.
Job<Done> *checkPrometheus(const ClusterPtr &cluster, const Prometheus &prometheus, QObject *owner);

// The times and values of the first series in an answer. Values that are not finite, or are negative, are left out.
Result<QList<QPointF>> parsePrometheusAnswer(const QByteArray &json);

} // namespace Podhatch
