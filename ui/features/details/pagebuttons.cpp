#include "ui/features/details/pagebuttons.h"

#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/details/pagelayout.h"
#include "ui/kit/painting.h"
#include "ui/kit/widgets.h"

#include <QMenu>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int betweenButtons = Metric::step;

// The table has these keys throughout the window, and a key that two actions have works for neither.
CommandList commandsForPage(const Desk &desk)
{
    CommandList groups = desk.commandsIn(Scope::Objects);
    for (CommandGroup &group : groups) {
        for (Command &command : group) {
            if (command.followsFocus)
                command.keys = "";
        }
    }
    return groups;
}

bool isButtonFor(const QToolButton &button, QByteArrayView id)
{
    return button.defaultAction()->objectName() == QLatin1String(id.data(), id.size());
}

} // namespace

PageButtons::PageButtons(Desk &desk, QWidget *owner, const ActionSet::Source &source)
    : QWidget(owner)
    , m_actions(new ActionSet(desk, commandsForPage(desk), owner, source))
    , m_forward(toolButton(m_actions->action(CommandId::forward), "forwardPortButton"))
{
    m_forward->defaultAction()->setIconText(tr("Forward"));
    for (const ActionSet::Button &button : m_actions->buttons()) {
        m_buttons.append(toolButton(button.action, button.name));
        if (const QKeySequence keys = desk.command(button.action->objectName().toLatin1()).keySequences().value(0);
            !keys.isEmpty())
            button.action->setToolTip(
                u"%1 (%2)"_s.arg(button.action->iconText(), keys.toString(QKeySequence::NativeText)));
    }
    m_buttons.append(m_forward);
    auto *menu = new QMenu(this);
    menu->setObjectName("detailsMenu");
    m_actions->addTo(*menu);
    m_more = menuButton("more", tr("More actions"), "detailsMoreButton", menu);
    for (QToolButton *button : m_buttons + QList{m_more}) {
        button->setParent(this);
        button->setAutoRaise(false);
        button->setIconSize({16, 16});
        button->setFocusPolicy(Qt::TabFocus);
        button->hide();
    }
    setFixedHeight(Metric::control);
}

void PageButtons::offer(const ResourceKind &kind, qsizetype selected, QByteArrayView first, QByteArrayView filled)
{
    m_actions->update(needsMetBy(selected), kind);
    QList<QToolButton *> shown;
    for (QToolButton *button : std::as_const(m_buttons)) {
        const bool isFirst = isButtonFor(*button, first);
        const bool shows =
            !kind.kind.isEmpty() && button->defaultAction()->isVisible() && (button != m_forward || isFirst);
        if (shows)
            shown.insert(isFirst ? 0 : shown.size(), button);
        button->setVisible(shows);
        makePrimary(*button, isButtonFor(*button, filled) && button->isEnabled());
    }
    m_more->setVisible(!shown.isEmpty());
    m_more->setEnabled(selected > 0);
    if (std::exchange(m_shown, shown) == shown)
        return;
    const QList<QToolButton *> all = m_shown + QList{m_more};
    for (qsizetype index = 1; index < all.size(); ++index)
        setTabOrder(all[index - 1], all[index]);
    arrange();
}

void PageButtons::resizeEvent(QResizeEvent *)
{
    arrange();
}

// The last buttons give up their words until all fit.
void PageButtons::arrange()
{
    const auto widthOf = [](const QToolButton *button) {
        const int bare = Metric::control;
        return button->toolButtonStyle() == Qt::ToolButtonIconOnly ? bare : button->sizeHint().width();
    };
    const QList<QToolButton *> all = m_shown + QList{m_more};
    for (qsizetype labelled = m_shown.size(); labelled >= 0; --labelled) {
        int x = PageLayout::margin;
        for (qsizetype index = 0; index < all.size(); ++index) {
            all[index]->setToolButtonStyle(index < labelled ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
            all[index]->setGeometry(x, 0, widthOf(all[index]), height());
            x += all[index]->width() + betweenButtons;
        }
        if (x - betweenButtons <= width() - PageLayout::margin)
            return;
    }
}

} // namespace Podhatch
