#pragma once

#include "core/base/timestamp.h"
#include "core/problems/problem.h"
#include "core/problems/source.h"
#include "core/resources/controller.h"

#include <limits>
#include <variant>

namespace Podhatch {

// Something that is wrong with one pod, or that will be if it lasts. Times are in seconds since the epoch.
struct Ailment
{
    bool operator==(const Ailment &) const = default;

    QString reason;
    QString text; // What follows "3 pods" or "1 pod": "cannot be placed: …". It is not printable yet.
    Problem::Severity severity = Problem::Severity::Fault;
    Problem::Step::Action action = Problem::Step::Action::Open;
    QString container = {};
    qint64 since = 0;
    qint64 from = 0; // It counts between these two times.
    qint64 until = std::numeric_limits<qint64>::max();
    int restarts = 0;
    bool mayBeProbe = false;     // The container ended as one does that a liveness or startup probe stops.
    bool hasJustEnded = false;   // Its current run is the one that crashed.
    bool isFinal = false;        // The container will not be started again.
    bool isExplained = true;     // Otherwise an event may add why.
    QStringList configMaps = {}; // What the volumes of a pod that is being set up cannot do without.
    QStringList secrets = {};
};

struct PodFacts
{
    bool operator==(const PodFacts &) const = default;

    QString node;
    Health health = Health::Unknown;
    bool hasEnded = false;
    QStringList claims;
    QList<Ailment> ailments;
};

struct WarningFacts
{
    bool operator==(const WarningFacts &) const = default;

    QString reason;
    QString message; // Neither is printable yet.
    qint64 count = 0;
    qint64 last = 0;
};

struct TemplateFacts
{
    bool operator==(const TemplateFacts &) const = default;

    QString podLabels;
    qint64 revision = 0;   // Of a ReplicaSet or a ControllerRevision.
    bool isReused = false; // A rollback has given it a new number, so it is older than its revision.
};

// The little that a survey keeps of one object.
struct Item
{
    // These are empty for an item of another kind.
    const PodFacts &pod() const { return factsOf<PodFacts>(); }
    const WarningFacts &warning() const { return factsOf<WarningFacts>(); }
    const TemplateFacts &podTemplate() const { return factsOf<TemplateFacts>(); }

    QJsonValue spec() const { return json[u"spec"]; }
    QJsonValue status() const { return json[u"status"]; }
    QStringView label(QStringView key) const;
    bool operator==(const Item &) const = default;

    Source source = Source::Pods;
    QString namespaceName;
    QString name;
    QString uid;
    qint64 created = 0;
    qint64 deleted = 0; // When it should be gone, if it is being deleted.
    QStringList finalizers;
    QString labels;   // "\nKEY=VALUE\n…\n"
    Controller owner; // For an event, the object that it is about.
    QJsonObject json; // The fields that its source names. Kinds with very many objects have only `facts`.
    std::variant<std::monostate, PodFacts, WarningFacts, TemplateFacts> facts;

private:
    template<typename Facts>
    const Facts &factsOf() const
    {
        static const Facts none;
        const Facts *found = std::get_if<Facts>(&facts);
        return found ? *found : none;
    }
};

using ItemPtr = std::shared_ptr<const Item>;

// A page of a list, or one event of a watch.
struct ItemBatch
{
    static Result<ItemBatch> fromPage(Source source, const QByteArray &json);
    static Result<ItemBatch> fromEvent(Source source, const QByteArray &json); // An ERROR event becomes the Error.

    QList<ItemPtr> items;
    bool areGone = false;
    QByteArray resourceVersion;
    QByteArray continueToken;
};

QJsonValue conditionIn(const QJsonValue &status, QStringView type);

} // namespace Podhatch
