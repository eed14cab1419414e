#pragma once

#include "tests/support/lab.h"

namespace Podhatch::Lab {

// Everything in a pod but its first process and this look at it: other processes, zombies too, and the agent's folders.
inline QString tracesIn(const QString &pod)
{
    return QString::fromUtf8(inPod(pod, QStringLiteral(R"sh(for process in /proc/[0-9]*; do
        case ${process#/proc/} in 1 | $$) ;; *) read -r status <$process/stat && echo "${status%) *})" ;; esac
    done 2>/dev/null
    for folder in /.podhatch-* /*/.podhatch-*; do [ ! -e $folder ] || echo $folder; done; echo end)sh")))
        .trimmed();
}

#define QTRY_LEAVES_NOTHING(pod) QTRY_COMPARE_WITH_TIMEOUT(Lab::tracesIn(pod), QStringLiteral("end"), patience)

} // namespace Podhatch::Lab
