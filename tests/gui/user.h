#pragma once

#include "tests/support/lab.h"
#include "ui/features/files/filepane.h"
#include "ui/window/mainwindow.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>

namespace Podhatch {

// Waits until a label, a notice or a terminal of that name holds the text.
#define QTRY_SHOWS(user, name, text)                                                                                   \
    QTRY_VERIFY2_WITH_TIMEOUT((user).textOf(name).contains(text), qPrintable((user).textOf(name)), patience)

// A window, and someone in front of it. Input goes through the X server, by xdotool, and the window has handled it by
// the time that a function returns. A click waits until its target is enabled and uncovered.
class User
{
public:
    explicit User(const Sandbox &sandbox, const StartPlace &start = {});

    // Waits until a widget of that name is on the screen. Ends the test if none comes.
    template<typename T = QWidget>
    T *see(const char *name, QWidget *within = nullptr) const
    {
        return static_cast<T *>(waitFor(name, within));
    }
    // Null if none is on the screen. Unlike see(), it lets nothing happen meanwhile.
    template<typename T>
    static T *peek(const char *name, const QWidget *within = nullptr)
    {
        return qobject_cast<T *>(find(name, within));
    }
    bool sees(const char *name) const { return find(name, nullptr) != nullptr; }
    QString textOf(const char *name) const; // Of any widget with text; empty if not shown.
    QStringList rowsOf(const char *view, QWidget *within = nullptr) const;

    QPoint centreOf(const char *name, QWidget *within = nullptr) const;
    QPoint rowIn(const char *view, const QString &text, QWidget *within = nullptr) const;
    QPoint onPage(const QString &text) const; // Of the details. It scrolls there.
    QPoint blankIn(const char *view, QWidget *within) const;

    void click(const char *name, QWidget *within = nullptr) const;
    static void click(QPoint at, int times = 1);
    static void drag(QPoint from, QPoint to);
    static void dropFromDesktop(const QString &file, QPoint to);
    static void type(const QString &text);
    static void xdo(const QString &script); // Any other input.
    static void press(const QString &keys);
    void fill(const char *name, const QString &text, QWidget *within = nullptr) const;
    void choose(const char *chooser, const QString &text) const;

    void chooseFromMenu(const char *menu, const QString &text) const;
    void goTo(const QString &words) const; // By the command palette.
    FilePane *enter(const QString &folder, const char *pane = "podPane") const;

    const std::unique_ptr<Workspace> workspace;
    MainWindow window;

private:
    static QWidget *find(const char *name, const QWidget *within);
    QWidget *waitFor(const char *name, QWidget *within) const;
};

} // namespace Podhatch
