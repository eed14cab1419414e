#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/health.h"

namespace Podhatch {

// The page of one object: what there is to know, in the order in which to read it. All text is printable.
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
        // Makes the text printable and cuts it to size. An empty value adds nothing.
        void add(const QString &label, const QString &value, Health healthOfFact = Health::Unknown);

        QString title;
        QList<Fact> facts = {};
        Health health = Health::Unknown;
        QString container = {}; // Its name, if the section is about one.
        bool isRunning = false;
        bool hasRestarted = false;
    };

    static constexpr qsizetype mostFacts = 100; // In a section. The YAML has them all.

    // A summary, the sections that its kind describes, its conditions and its labels.
    static ObjectReport of(const QJsonObject &object);

    Health health = Health::Unknown;
    QStringList troubles; // Why it is not ready, in plain words.
    QList<Section> sections;
};

} // namespace Podhatch
