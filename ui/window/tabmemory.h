#pragma once

#include "ui/commands/savedtab.h"

namespace Podhatch {

class ToolTabs;

QList<TabKind> allTabKinds(); // The tools that return.

// The tabs that the window closed with.
class TabMemory
{
public:
    static constexpr qsizetype maximumTabs = 50;

    TabMemory(Desk &desk, ToolTabs &tabs)
        : m_desk(desk)
        , m_tabs(tabs)
    {
    }

    // Each returns as a WaitingTab. If a flag is about to open a tab, that one takes the place of its like.
    void restore(bool expectsTab);
    void store() const;
    void setContextOnShow(const ContextId &id, bool hasLoaded);

private:
    void closeLikeOf(const QWidget *tool);

    Desk &m_desk;
    ToolTabs &m_tabs;
    std::pair<ContextId, bool> m_onShow;
};

} // namespace Podhatch
