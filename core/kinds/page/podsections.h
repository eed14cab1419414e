#pragma once

#include "core/kinds/page/pagedraft.h"

namespace Podhatch {

// How pods appear on the pages of other objects.

bool isReadyPod(const QJsonObject &pod);
PageFact podFact(const PageDraft &page, const QJsonObject &pod); // Its dot, its name as a link, and its state.
// Lists them, the unwell first, and counts the ready ones.
void listPods(PageDraft &page, PageSection &section, QList<QJsonObject> pods);
// Offers the first pod that is not well as the next step, and shows the events of such pods.
void followUnwellPods(PageDraft &page, const QList<QJsonObject> &pods);

// The pods that its kind selects for it.
void addOwnPods(PageDraft &page);
// The workloads and pods of the namespace that refer to this ConfigMap, Secret, claim or ServiceAccount.
PageSection usersSection(PageDraft &page);

} // namespace Podhatch
