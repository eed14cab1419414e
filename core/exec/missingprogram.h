#pragma once

#include <QByteArray>
#include <QString>

namespace Podhatch {

// Runtimes say only in words that a container lacks the program of an exec.

// containerd and Docker fail the exec, with this as the message of its Status.
bool statusSaysProgramIsMissing(const QString &message);

// CRI-O passes on the complaint of crun or runc as if the command had written it, and then an exit status of 1 or 255.
// `output` is all that the exec has written, with or without a terminal.
bool outputSaysProgramIsMissing(const QByteArray &output, const QByteArray &program);

} // namespace Podhatch
