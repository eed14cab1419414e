#pragma once

#include "ui/commands/actionset.h"

#include <QTabWidget>

namespace Podhatch {

// The shells, file panes and other tools under the table. It hides while it is empty.
class ToolTabs : public QTabWidget
{
    Q_OBJECT

public:
    static CommandGroup commands();

    explicit ToolTabs(Desk &desk, QWidget *parent = nullptr);

    void open(QWidget *tool, const QIcon &tabIcon); // As Desk::openTab() describes.
    bool showUnsaved();                             // Brings a tab with unsaved changes to the front, if there is one.

    Subject focusedSubject() const;
    QList<QAction *> usableActions() const; // For the tool that has the focus.

signals:
    void emptied();

protected:
    void closeEvent(QCloseEvent *event) override;
    void tabRemoved(int index) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    static constexpr auto detachId = "tab.detach";
    static constexpr auto closeId = "tab.close";

    QWidget *focusedWidget() const;
    Result<Subject> podsInFocus() const;
    void showMenu(QPoint at);
    void label(const QWidget *tool);
    void stripeTabs();
    void closeTab(int index);
    void closeCurrent() { closeTab(currentIndex()); }
    void moveCurrent(); // To a window of its own, or back from there.
    void step(int by);
    ToolTabs *newWindow();

    Desk &m_desk;
    ActionSet *m_podActions;
};

} // namespace Podhatch
