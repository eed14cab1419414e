#pragma once

#include "ui/features/browser/explorer.h"

namespace Podhatch {

// The layout and the context that the window closed with.
class WindowMemory
{
public:
    explicit WindowMemory(Workspace &workspace)
        : m_workspace(workspace)
    {
    }

    void restore(QWidget &window, Explorer &explorer) const;
    void store(const QWidget &window, const Explorer &explorer, const QStringList &waitingContexts);
    QStringList openContexts() const; // The keys of those that were connected, or were still waiting.
    // The one that was on show, unless the kubeconfig has another current context by now.
    Result<Context> context() const;

private:
    Workspace &m_workspace;
};

} // namespace Podhatch
