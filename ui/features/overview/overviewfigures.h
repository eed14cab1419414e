#pragma once

#include "core/problems/survey.h"
#include "core/usage/usagewatch.h"
#include "ui/features/overview/figurecard.h"

// What the overview's four cards say.
namespace Podhatch {

enum class Measure { Cpu, Memory };

Figure nodesUsageFigure(Measure measure, const UsageWatch &usage, const Survey &survey);
Figure podsUsageFigure(Measure measure, const UsageWatch &usage); // For a role that may not see the nodes.
Figure podsFigure(const Survey &survey);
Figure nodesFigure(const Survey &survey);

} // namespace Podhatch
