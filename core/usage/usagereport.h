#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/objectreport.h"
#include "core/usage/figures.h"

#include <QPointF>

namespace Podhatch {

// What one object uses, for its page. All text is printable.
struct UsageReport
{
    enum class Unit { Cores, Bytes, Pieces };

    struct Measure
    {
        QString text() const; // "120Mi · 47% of 256Mi limit"

        QString name; // "CPU"
        Unit unit = Unit::Cores;
        std::optional<double> used = {};
        double request = 0; // 0 for none.
        double limit = 0;
        QString limitName = {};      // "limit", "allocatable" or "capacity".
        QList<QPointF> history = {}; // Seconds since the epoch, and values.
    };

    struct Container
    {
        QString name;
        QList<Measure> measures;
    };

    // The present figures, without history. For a workload, `own` has its pods.
    static UsageReport of(const ObjectRef &object, const QJsonObject &json, const ObjectReport::OwnPods &own,
                          const UsageFigures &figures);
    static QString amountText(double amount, Unit unit);

    QList<Measure> measures = {};     // CPU and memory, or a claim's space and inodes.
    QList<Container> containers = {}; // Of a pod that has several.
    QString remark = {};              // What the figures leave out, or why there are none.
};

} // namespace Podhatch
