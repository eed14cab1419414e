#pragma once

#include "core/base/result.h"
#include "core/route/proxyserver.h"

#include <chrono>

namespace Podhatch {

// Proxy auto-configuration: JavaScript that names the proxy for a URL. It runs in the program podhatch-pac,
// where it can look up names and do nothing else.
namespace PacScript {

constexpr qsizetype maximumSize = qsizetype(4) << 20;
constexpr size_t maximumMemory = size_t(128) << 20;

// Blocks. The first choice in the script's answer that Podhatch can use, or nothing for DIRECT.
Result<std::optional<ProxyServer>> proxyFor(const QByteArray &script, const QUrl &target, std::chrono::seconds timeout);

} // namespace PacScript

} // namespace Podhatch
