#pragma once

#include "core/base/job.h"

// The operating system's password store. There is no plain-text fallback, and PODHATCH_KEYCHAIN=off
// turns it off. Call these from the main thread.
namespace Podhatch::Keychain {

Job<QString> *read(const QString &key, QObject *owner);
Job<Done> *write(const QString &key, const QString &password, QObject *owner);
Job<Done> *remove(const QString &key, QObject *owner);

} // namespace Podhatch::Keychain
