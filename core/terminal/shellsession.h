#pragma once

#include "core/shell/shell.h"

namespace Podhatch {

class Screen;

// A Shell on a Screen.
class ShellSession : public Shell
{
    Q_OBJECT

public:
    ShellSession(ClusterPtr cluster, const ShellLaunch &launch, Screen &screen, QObject *parent = nullptr);

    // Both are paths as the shell sees them, so in a node's shell they are the node's.
    Job<QByteArray> *currentFolder(QObject *owner); // Of the program in the foreground.
    QByteArray lastKnownFolder() const;             // Without asking the container. It may be empty.
    // False if it is certain, without asking the container, that ending the shell would end no work.
    bool mayRunProgram() const;
    // The name of a program that ending the shell would end, printable. Empty for a shell that idles at its prompt.
    Job<QString> *runningProgram(QObject *owner) const;

private:
    void feedScreen();

    Screen &m_screen;
    const bool m_attaches;
    bool m_mayRunProgram;
    QByteArray m_folder;         // As the container last said it.
    QByteArray m_reportedBefore; // What the screen had as its folder then.
    QByteArray m_unshown;
    bool m_feeding = false;
};

} // namespace Podhatch
