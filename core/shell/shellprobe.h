#pragma once

#include "core/kinds/pod.h"

namespace Podhatch {

// Reaches a shell that Podhatch has started through an exec of its own, so it needs no connection to that shell. A
// read-only context allows all of these.
struct ShellProbe
{
    Job<QByteArray> *folder(QObject *owner) const; // Of the program in the foreground.
    // The name of a program that ending the shell would end, printable. Empty for a shell that idles at its prompt.
    Job<QString> *program(QObject *owner) const;

    enum class Standing { Gone, Exited, Runs };
    Job<Standing> *standing(QObject *owner) const; // Of one that the agent keeps.

    // Each says whether there was such a shell.
    Job<bool> *hangUp(QObject *owner) const;  // One without the agent.
    Job<bool> *endKept(QObject *owner) const; // Its children end too, and the agent removes itself.

    ClusterPtr cluster;
    ContainerRef host;
    QByteArray id;
};

// For a destructor: runs the job on a worker, which the program waits for as it ends. `then` runs there too.
void finishInBackground(const std::function<Job<bool> *(QObject *)> &start, int tries,
                        const std::function<void(const Result<bool> &)> &then = {});

} // namespace Podhatch
