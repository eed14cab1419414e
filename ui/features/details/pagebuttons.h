#pragma once

#include "ui/commands/actionset.h"

class QToolButton;

namespace Podhatch {

// The row of buttons under an object's name, and the menu with its other commands.
class PageButtons : public QWidget
{
    Q_OBJECT

public:
    // The commands' keys work while the focus is inside `owner`.
    PageButtons(Desk &desk, QWidget *owner, const ActionSet::Source &source);

    // The command that the kind most likely wants comes first. It is filled, unless `filled` names another.
    void offer(const ResourceKind &kind, qsizetype selected, QByteArrayView first, QByteArrayView filled);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void arrange();

    ActionSet *m_actions;
    QList<QToolButton *> m_buttons; // In the registry's order.
    QList<QToolButton *> m_shown;
    QToolButton *m_forward;
    QToolButton *m_more;
};

} // namespace Podhatch
