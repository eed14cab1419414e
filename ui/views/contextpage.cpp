#include "ui/views/contextpage.h"

#include "ui/commands/desk.h"

namespace Podhatch {

void ContextPage::setNamespaces(const QStringList &names)
{
    if (std::exchange(m_namespaces, names) != names && m_isStarted) {
        stop();
        start();
    }
}

void ContextPage::setBadge(const PageBadge &badge)
{
    if (std::exchange(m_badge, badge) != badge)
        emit badgeChanged();
}

void ContextPage::showEvent(QShowEvent *)
{
    if (!std::exchange(m_isStarted, true))
        start();
}

// It also comes when the window is minimised.
void ContextPage::hideEvent(QHideEvent *)
{
    if (std::exchange(m_isStarted, false))
        stop();
}

Navigator &Navigator::of(Desk &desk)
{
    return dynamic_cast<Navigator &>(*desk.windowFor({}));
}

} // namespace Podhatch
