#pragma once

#include "ui/commands/toolrequest.h"
#include "ui/commands/toolsubject.h"

#include <QTabWidget>

namespace Podhatch {

// The shells, file panes and login terminals under the table. It hides while it is empty.
class ToolTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit ToolTabs(QWidget *parent = nullptr);

    // Takes the widget, unless it is a tab already, and brings it to the front. From then on the tab
    // follows its windowTitle and windowModified, and goes when the widget closes.
    void open(QWidget *tool, const char *iconName, const QString &title, const QString &toolTip = {});
    static void setColour(QWidget *tool, const QColor &colour);     // Its context's.
    static void setDescription(QWidget *tool, const QString &text); // The tab's tool tip.
    void closeCurrent() { closeTab(currentIndex()); }
    void moveCurrent(); // To a window of its own, or back from there.
    void step(int by);
    bool showUnsaved(); // Brings a tab with unsaved changes to the front, if there is one.

    ToolSubject focusedSubject() const;
    QList<QAction *> commands() const { return m_commands; } // They act on the tool that has the focus.

signals:
    void toolRequested(Podhatch::Tool tool, const Podhatch::ToolSubject &subject);
    void emptied();

protected:
    void closeEvent(QCloseEvent *event) override;
    void tabRemoved(int index) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void place(QWidget *tool, const QIcon &tabIcon);
    void label(const QWidget *tool);
    void closeTab(int index);
    ToolTabs *newWindow();

    QList<QAction *> m_commands;
};

} // namespace Podhatch
