#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/health.h"

namespace Podhatch {

// What there is to know about one object, in the order in which to read it. All text is printable.
struct ObjectReport
{
    struct Fact
    {
        QString label;
        QString value;
        Health health = Health::Unknown;
        std::optional<ObjectRef> source = {}; // The ConfigMap or Secret that it names, without its namespace.
    };
    struct Section
    {
        QString title;
        QList<Fact> facts = {};
        Health health = Health::Unknown;
        QString container = {}; // Its name, if the section is about one.
        bool isRunning = false;
        bool hasRestarted = false;
    };

    static ObjectReport of(const QJsonObject &object);

    Health health = Health::Unknown;
    QStringList troubles; // Why it is not ready, in plain words.
    QList<Section> sections;
};

// Empty for a pod that is ready.
QStringList whyNotReady(const QJsonObject &pod);
QString describeTermination(const QJsonValue &terminated); // "exit status 137 (OOMKilled), 5m ago"
QString ageOf(const QJsonValue &timestamp);

} // namespace Podhatch
