#pragma once

#include "core/terminal/selection.h"
#include "ui/commands/actionset.h"
#include "ui/screen/terminalpainter.h"

#include <QAbstractScrollArea>
#include <QClipboard>
#include <QElapsedTimer>
#include <QTimer>

namespace Podhatch {

class AccessibleText;
class TerminalMouse;

// Shows a Screen, and gives it the keyboard. Its actions make its context menu, and their keys come
// before both the program and the window.
class TerminalView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    // Something that the user did, in a form that any screen can take.
    using Input = std::function<void(Screen &)>;

    static CommandGroup commands(); // Those that any terminal has.
    // The keys that the window keeps. No shell can tell them from others, or uses them.
    static bool leavesToWindow(QKeyCombination keys);

    TerminalView(Screen &screen, Desk &desk, const CommandList &offered, QWidget *parent = nullptr);
    ~TerminalView() override;

    const ActionSet &actionSet() const { return *m_actions; }
    const Screen &terminal() const { return m_screen; }
    void setLook(const TerminalLook &look);
    void zoom(int steps); // 0 goes back to the usual size.

    const Selection &selection() const { return m_selection; }
    void select(const Selection &selection);
    void scrollTo(qint64 line);
    void copy(QClipboard::Mode mode) const;
    void paste(QClipboard::Mode mode);
    void enter(const Input &input);   // As if typed here.
    void receive(const Input &input); // From another view.
    // Without one, every paste goes straight in. It returns false to hold a paste back.
    void setPasteGuard(std::function<bool(const QString &)> guard) { m_pasteGuard = std::move(guard); }

    QRect cellRect(CellPosition cell) const;
    QPoint cellAt(QPointF point) const; // On the screen, as a program counts.
    CellPosition positionAt(QPointF point, bool nearestEdge) const;

    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;
    QSize minimumSizeHint() const override { return {160, 60}; }

signals:
    void resized(QSize cells); // At a prompt, not until the size has settled or there is input.
    void entered(const Podhatch::TerminalView::Input &input);
    void focused();

protected:
    bool event(QEvent *event) override;
    bool focusNextPrevChild(bool) override { return false; } // Tab belongs to the shell.
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    static constexpr auto copyId = "terminal.copy";

    void selectAll();
    QAction *commandFor(const QKeyEvent &event) const;
    void applyLook();
    void fitScreen();
    void announceSize();
    void followText(const Screen::Relocation &relocate);
    void screenChanged(int firstRow, int endRow);
    void repaintDamage();

    Screen &m_screen;
    AccessibleText *m_reading;
    TerminalLook m_look;
    int m_zoom = 0;
    TerminalPainter m_painter;
    TerminalMouse *m_mouse;
    qint64 m_viewTop = 0;
    bool m_following = true; // The view is at the end, and stays there.
    bool m_syncingScrollBar = false;
    QRect m_damage;
    QTimer m_frame;
    QTimer m_settling; // Runs while a new size has not been announced.
    QElapsedTimer m_sinceFrame;
    Selection m_selection;
    QString m_composition;
    std::function<bool(const QString &)> m_pasteGuard;
    ActionSet *m_actions;
};

} // namespace Podhatch
