#pragma once

#include "ui/commands/actionset.h"

#include <QTabWidget>
#include <QTimer>

class QBoxLayout;
class QToolButton;

namespace Podhatch {

class TabStrip;

// The shells, file panes and other tools under the table. It hides while it is empty.
class ToolTabs : public QTabWidget
{
    Q_OBJECT

public:
    static CommandGroup commands();

    explicit ToolTabs(Desk &desk, QWidget *parent = nullptr);

    void open(QWidget *tool, const char *iconName); // As Desk::openTab() describes.
    // These two leave the focus where it is.
    void addQuietly(QWidget *tool, const char *iconName);
    void showQuietly(QWidget *tool);
    void replace(QWidget *old, QWidget *tool); // In the same place, also in a detached window. The old one is deleted.
    QList<QWidget *> allTools() const;         // Those of detached windows come last.
    void addCornerButton(QToolButton *button);
    bool showUnsaved(); // Brings a tab with unsaved changes to the front, if there is one.

    Subject focusedSubject() const;
    QList<QAction *> usableActions() const; // For the tool that has the focus.

signals:
    void emptied();

protected:
    void closeEvent(QCloseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void tabInserted(int index) override;
    void tabRemoved(int index) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    static constexpr auto detachId = "tab.detach";
    static constexpr auto listId = "tab.list";
    static constexpr auto closeId = "tab.close";

    QWidget *focusedWidget() const;
    Result<Subject> podsInFocus() const;
    void showMenu(QPoint at);
    void showList();
    void visit(int index);
    void adopt(QWidget *tool, int index);
    void relabel();
    void dropCurrentAt(QPoint globalPosition);
    void closeTab(int index);
    void closeCurrent() { closeTab(currentIndex()); }
    // To a window of its own, or back from there.
    void moveCurrent(std::optional<QPoint> windowPosition = {});
    void step(int by);
    ToolTabs *newWindow();

    Desk &m_desk;
    ActionSet *m_podActions;
    TabStrip *m_strip;
    QBoxLayout *m_corner;
    QToolButton *m_listButton;
    QToolButton *m_detachButton;
    QTimer m_labelsDue;
    bool m_isQuiet = false;
};

} // namespace Podhatch
