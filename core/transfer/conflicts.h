#pragma once

#include "core/transfer/copyrequest.h"

namespace Podhatch {

// Why `fresh` can never replace `old`, if so.
std::optional<QString> clashBetween(const FileEntry &fresh, const FileEntry &old, const QByteArray &path);

// "report (2).tar.gz"
QByteArray numberedName(const FileEntry &entry, int number);

// Replace, Skip or Rename, by the request, by an earlier answer, or by asking.
Result<Conflict> settleConflict(const FileEntry &fresh, const FileEntry &old, const QByteArray &path, Conflict policy,
                                CopyMemory &memory, CopyObserver &observer);

} // namespace Podhatch
