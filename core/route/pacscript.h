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

constexpr qsizetype mostChoices = 8;

using Choices = QList<std::optional<ProxyServer>>; // Nothing stands for DIRECT, which can only be the last.

// Blocks. The choices in the script's answer that Podhatch can use, in order. There is at least one.
Result<Choices> choicesFor(const QByteArray &script, const QUrl &target, std::chrono::seconds timeout);

} // namespace PacScript

} // namespace Podhatch
