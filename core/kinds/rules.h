#pragma once

#include "core/kinds/observed.h"

namespace Podhatch {

// Each has a file of its own, and a place in the list in KindRule::of().
QList<KindRule> podRules();
QList<KindRule> nodeRules();
QList<KindRule> workloadRules();
QList<KindRule> jobRules();
QList<KindRule> scalingRules();
QList<KindRule> storageRules();
QList<KindRule> networkRules();
QList<KindRule> controlPlaneRules();
KindRule customResourceRule();

} // namespace Podhatch
