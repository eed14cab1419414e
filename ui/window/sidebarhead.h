#pragma once

#include <QWidget>

class QAction;

namespace Podhatch {

// The top of the sidebar: the way to the palette, the main menu, and the rail of clusters under its heading.
class SidebarHead : public QWidget
{
    Q_OBJECT

public:
    SidebarHead(QAction *palette, QAction *menu, QAction *switchContext, QWidget *rail, QWidget *parent = nullptr);

    QPoint menuPosition() const;

private:
    QWidget *m_menuButton;
};

} // namespace Podhatch
