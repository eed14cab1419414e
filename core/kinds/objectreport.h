#pragma once

#include "core/kinds/page/pageparts.h"

namespace Podhatch {

struct Related;

// The page of one object: what there is to know, in the order in which to read it. All text is printable and bounded.
struct ObjectReport
{
    using Fact = PageFact;
    using Section = PageSection;

    // The pods of a workload, whose usage its page adds up.
    struct OwnPods
    {
        QString labelSelector;
        QList<QJsonObject> pods;
        bool areAll = false;
    };

    static constexpr qsizetype mostFacts = 100; // In a section. The YAML has them all.
    // Folds whose names start with this stay open from one object to the next.
    static constexpr QLatin1String lastingFold{"section/"};

    // A summary, the sections that its kind describes, and its events, conditions, labels and annotations.
    static ObjectReport of(const QJsonObject &object, Related &related);
    static ObjectReport of(const QJsonObject &object);                   // Without what needs other objects.
    static ObjectReport ofFailure(const Error &error, Related &related); // For an object that could not be read.

    Health health = Health::Unknown;
    PageSpan owner = {};
    std::optional<PageLink::Action> likelyAction = {}; // If its state calls for another than its kind's.

    // What is wrong, in plain words, and what to do next. The fault may lie in a related object.
    Health alarm = Health::Unknown;
    QString headline = {};
    QStringList troubles = {};
    Phrase steps = {};

    QList<Section> sections = {};
    std::optional<OwnPods> ownPods = {}; // As the cluster sent them.
};

} // namespace Podhatch
