#pragma once

#include "core/route/proxyserver.h"

// The text of a tunnel command. No shell ever reads it: quotes and backslashes group words as they do in one, and
// nothing else is special but %h, %p and %%.
namespace Podhatch::TunnelCommand {

// The words with their placeholders. An error never quotes the text, which may hold a secret.
Result<QStringList> split(const QString &text);
// The same, for one connection. It refuses a host that a program could take for anything but a host.
Result<QStringList> wordsFor(const QString &text, const Endpoint &target);

} // namespace Podhatch::TunnelCommand
