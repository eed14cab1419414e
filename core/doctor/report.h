#pragma once

#include "core/hops/finding.h"

#include <QJsonObject>
#include <QList>

namespace Podhatch {

// What the doctor has found so far. It holds no secret.
struct Report
{
    static QString title(Hop::Step step);
    static QString formatTime(const Hop &hop); // Empty for a hop that did not run.

    const Hop *firstFailure() const;
    QString toText() const;
    QJsonObject toJson() const;

    QString context;
    QString server;
    QString route;
    QList<Hop> hops;
    bool finished = false;
};

} // namespace Podhatch
