#pragma once

#include <QRect>
#include <QString>

#include <functional>
#include <optional>

class QWidget;

// Keys and clicks through xdotool, for User. Nothing here goes by the clock, so a stall of any program changes nothing.
// Each function returns once the window has handled its input.
namespace Podhatch::Input {

struct Spot
{
    const QWidget *widget;
    QPoint point; // On the screen.
};
using Aim = std::function<std::optional<Spot>()>; // Where something is now, if it is there.

[[noreturn]] void giveUp(const QString &what); // Ends the test, with a picture of the screen.
void await(const QString &what, const std::function<bool()> &hasCome);
void settle(); // Handles all that the X server has sent, and the layouts and moves of the focus that follow from it.

void press(const QString &keys);
void type(const QString &text);
void run(const QString &script);

// Waits for another program's window, by a pattern for its title. Until it has come, it may cover ours at any moment.
void placeOtherWindow(const QString &title, QRect place);

void click(QPoint at, int times);
void click(const QString &what, const Aim &aim, int times); // It lands there, even if the place moves meanwhile.
void clickToOpenList(const QString &what, const Aim &aim);  // Of a combo box.
void drag(QPoint from, QPoint to);
void dragAndHold(QPoint from, QPoint to, const std::function<bool()> &mayLetGo);
void dropFromAnotherProgram(QPoint from, QPoint to);

} // namespace Podhatch::Input
