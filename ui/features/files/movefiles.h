#pragma once

#include "ui/kit/filedrag.h"

namespace Podhatch {

class Desk;
class FilePane;

// Renames what it can. The rest is copied through the queue, and deleted at the source once that copy is whole.
// Questions and refusals appear in `pane`.
void moveFiles(Desk &desk, FilePane &pane, const FileSelection &files, const FileSystemPtr &to,
               const QByteArray &folder);

} // namespace Podhatch
