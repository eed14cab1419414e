#pragma once

#include <QByteArrayList>

// Each end of the agent's protocol, fed whatever the other end might send.
namespace Podhatch {

bool agentSideHolds(const QByteArray &input);
QByteArrayList agentSideSamples();

bool podhatchSideHolds(const QByteArray &input);
QByteArrayList podhatchSideSamples();

} // namespace Podhatch
