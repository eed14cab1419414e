#pragma once

#include "core/kinds/objectreport.h"
#include "core/kinds/observed.h"
#include "core/kinds/podselection.h"

#include <functional>

namespace Podhatch {

class PageDraft;

// Where a controller makes the pod that takes the place of one that has gone.
enum class Replacement { Anywhere, OnSameNode, Never };

// What Podhatch knows of one kind. Each has a file in builtin/ and a line in kindlist.cpp, and sets only the fields
// in which it differs from an unknown kind: that has a neutral health, no pods and the general page.
struct KindDescription
{
    using Cells = std::function<QStringView(QStringView column)>;

    // A custom resource that is not described is judged by the conventions of kstatus.
    static const KindDescription &of(QStringView group, QStringView kind);
    static const KindDescription &of(const ResourceKind &kind);
    static const KindDescription &forVersion(const QString &apiVersion, QStringView kind);

    Verdict verdictOn(const QJsonObject &object) const; // The table's dot, its filter and the details all ask here.

    QStringView group = {};
    QStringView kind = {};
    bool standsForPod = false;  // The command line takes KIND/NAME in the place of a pod.
    QStringView shortName = {}; // Which it takes as KIND too.
    bool isRestartable = false; // A change to its pod template replaces its pods.

    // Its health. In a table, `judge` gets the object without its bulky fields: see forJudging() in table.cpp.
    Verdict (*judge)(const Observed &object) = nullptr;
    QList<ConditionMeaning> meanings = {};
    // For kinds with very many objects, whose cells say enough: their tables do without the objects.
    Health (*judgeRow)(const Cells &cell) = nullptr;
    // What is wrong, printable. Without this, the verdict and the unhealthy conditions say it.
    QStringList (*troubles)(const QJsonObject &object) = nullptr;

    // Its relations. Every kind names its owner in the same way: see ownerOf().
    PodSelection (*pods)(const QJsonObject &object) = nullptr;
    Replacement replacesPods = Replacement::Anywhere;
    bool hasEventsByName = false;                             // Not all of its events carry its UID.
    QString (*otherUid)(const QJsonObject &object) = nullptr; // One that its events may carry instead, or empty.

    // Its page. This adds to the summary, and writes the sections that come before the events.
    void (*page)(PageDraft &page) = nullptr;
    PageLink::Action likelyAction = PageLink::Action::Yaml; // The filled button.
    bool holdsSecrets = false;                              // Tools copy them into its annotations.
};

bool hasPods(const ResourceKind &kind);
bool isRestartable(const ResourceKind &kind);
// Pods, and the workloads and services that can stand for one. They are known without discovery, at version v1.
const ResourceKinds &kindsForPods();

} // namespace Podhatch
