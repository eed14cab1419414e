#pragma once

#include <QLockFile>

#include <memory>

namespace Podhatch {

// Marks a stored record as one program's own. Null if a running program holds the lock, or it cannot be made.
inline std::unique_ptr<QLockFile> lockRecord(const QString &lockPath)
{
    auto lock = std::make_unique<QLockFile>(lockPath);
    lock->setStaleLockTime(0); // Only the end of its holder frees it.
    return lock->tryLock() ? std::move(lock) : nullptr;
}

} // namespace Podhatch
