#pragma once

#include "core/hops/finding.h"

#include <QJsonObject>
#include <QList>

namespace Podhatch {

// What the doctor has found so far. It holds no secret.
struct Report
{
    static QString formatTime(const Finding &finding); // Empty for a step that did not run.

    QString title(const Finding &finding) const; // "Tunnel", or "Tunnel 2" in a chain of hops.
    const Finding *firstFailure() const;
    QString toText() const;
    QJsonObject toJson() const;

    QString context;
    QString server;
    QString route;
    qsizetype hopCount = 0;
    QList<Finding> findings;
    bool finished = false;
};

} // namespace Podhatch
