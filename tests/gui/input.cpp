#include "tests/gui/input.h"

#include "tests/gui/xserver.h"
#include "tests/support/sandbox.h"

#include <QApplication>
#include <QDropEvent>
#include <QScopeGuard>
#include <QScreen>
#include <QScrollArea>
#include <QTimer>
#include <QWidget>
#include <QWindow>

using namespace Qt::StringLiterals;

namespace Podhatch::Input {

namespace {

// Qt tells a double click by the time between two presses. With these, that time does not matter.
constexpr int neverDouble = 0;
constexpr int alwaysDouble = 3'600'000;

[[nodiscard]] auto withDoubleClickInterval(int milliseconds)
{
    const int usual = QApplication::doubleClickInterval();
    QApplication::setDoubleClickInterval(milliseconds);
    return qScopeGuard([usual] { QApplication::setDoubleClickInterval(usual); });
}

// Shows each event to a function before its window gets it. The function returns true to withhold it.
class WindowEvents : public QObject
{
public:
    using Filter = std::function<bool(QWindow &, QEvent &)>;

    explicit WindowEvents(Filter filter)
        : m_filter(std::move(filter))
    {
        qApp->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        return watched->isWindowType() && m_filter(*static_cast<QWindow *>(watched), *event);
    }

private:
    Filter m_filter;
};

// The window stands still meanwhile, so it gets a press and its release together.
void xdotool(const QString &script, const QStringList &more = {})
{
    QProcess process;
    process.start(u"xdotool"_s, script.split(u' ', Qt::SkipEmptyParts) + more);
    if (!process.waitForFinished(4 * patience) || process.exitCode() != 0)
        qFatal("xdotool %s failed: %s", qPrintable(script), process.readAllStandardError().constData());
}

QString moveTo(QPoint at)
{
    const QPoint pixel = at * qApp->devicePixelRatio();
    return u"mousemove %1 %2 "_s.arg(pixel.x()).arg(pixel.y());
}

bool isOwnedBy(const QWidget *widget, const QWidget *owner)
{
    while (widget && widget != owner)
        widget = widget->parentWidget();
    return widget != nullptr;
}

QWidget *windowForKeys(quint32 focused)
{
    QWidgetList windows = QApplication::topLevelWidgets();
    QWidget *modal = QApplication::activeModalWidget();
    windows.removeIf([modal](const QWidget *window) {
        return !window->isVisible() || window->windowType() == Qt::ToolTip || (modal && !isOwnedBy(window, modal));
    });
    if (const auto found = std::ranges::find(windows, WId(focused), &QWidget::internalWinId); found != windows.end())
        return *found;
    if (modal)
        return modal;
    if (QWidget *pointedAt = QApplication::topLevelAt(QCursor::pos()); windows.contains(pointedAt))
        return pointedAt;
    const auto main = std::ranges::find_if(windows, [](const QWidget *window) { return !window->parentWidget(); });
    return main == windows.end() ? nullptr : *main;
}

// No window manager runs, so nothing else passes the keyboard on when a dialog comes or goes.
void giveAWindowTheKeyboard()
{
    await(u"An active window"_s, [] {
        settle();
        const quint32 focused = XServer::instance().windowWithFocus();
        QWidget *window = windowForKeys(focused);
        if (!window || QApplication::activePopupWidget()
            || (window->internalWinId() == focused && QApplication::activeWindow() == window))
            return true;
        window->activateWindow();
        return false;
    });
}

void sendKeys(const QString &script, const QStringList &more = {})
{
    giveAWindowTheKeyboard();
    xdotool(script, more);
    settle();
}

// One appears whenever the pointer rests for a while, and would take the click.
void hideToolTips()
{
    for (QWidget *window : QApplication::topLevelWidgets()) {
        if (window->windowType() == Qt::ToolTip && window->isVisible())
            window->close();
    }
}

bool takesAClick(const Spot &spot)
{
    const QWidget *window = spot.widget->window();
    const QWidget *modal = QApplication::activeModalWidget();
    if (!spot.widget->isEnabled() || (modal && modal != window && isOwnedBy(modal, window)))
        return false;
    const QWidget *hit = QApplication::widgetAt(spot.point);
    if (spot.widget->testAttribute(Qt::WA_TransparentForMouseEvents))
        return isOwnedBy(spot.widget, hit);
    return hit && spot.widget->isAncestorOf(hit);
}

void scrollTo(const Spot &spot)
{
    for (QWidget *around = spot.widget->parentWidget(); around; around = around->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(around); area && area->widget()->isAncestorOf(spot.widget)) {
            const QPoint place = area->widget()->mapFromGlobal(spot.point);
            area->ensureVisible(place.x(), place.y());
            return;
        }
    }
}

// The window gets none of it unless `isOnTarget` holds at the moment of the first press.
bool clickIf(const std::function<bool()> &isOnTarget, QPoint at, int times, int firstInterval)
{
    const auto interval = withDoubleClickInterval(firstInterval);
    std::optional<bool> lands;
    const WindowEvents events([&](QWindow &, QEvent &event) {
        const QEvent::Type type = event.type();
        if (type == QEvent::MouseButtonPress && !lands.has_value())
            lands = isOnTarget();
        if (type == QEvent::MouseButtonRelease && times > 1)
            QApplication::setDoubleClickInterval(alwaysDouble);
        return lands == false
            && (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease
                || type == QEvent::MouseButtonDblClick);
    });
    // One by one, because two presses of the same millisecond make no double click.
    for (int count = 0; count < times; ++count)
        xdotool(moveTo(at) + "click --delay 0 1"_L1);
    settle();
    return lands.value_or(false);
}

void clickAimed(const QString &what, const Aim &aim, int times, int firstInterval)
{
    await(what + ", ready for a click,"_L1, [&] {
        hideToolTips();
        settle();
        const std::optional<Spot> spot = aim();
        if (spot && !takesAClick(*spot))
            scrollTo(*spot);
        const auto isStillThere = [&] {
            const std::optional<Spot> now = aim();
            return now && now->point == spot->point && takesAClick(*now);
        };
        return spot && takesAClick(*spot) && clickIf(isStillThere, spot->point, times, firstInterval);
    });
}

// Each move waits until the one before has arrived, or Qt would merge them. A timer makes them, because a drag runs an
// event loop of its own.
void dragUntil(const std::function<bool()> &mayLetGo, QPoint from, QPoint to)
{
    constexpr int steps = 20;
    hideToolTips();
    settle();
    const auto interval = withDoubleClickInterval(neverDouble);
    const QDeadlineTimer deadline(2 * patience);
    XServer &server = XServer::instance();
    int step = 0;
    int offersOnTheWay = 0;
    bool hasLetGo = false;
    const auto nextMove = [&]() -> QString {
        if (step == 0)
            return moveTo(from) + "mousedown 1"_L1;
        if (step <= steps) {
            offersOnTheWay = server.dropsOffered();
            return moveTo(from + (to - from) * step / steps);
        }
        if (deadline.hasExpired())
            giveUp(u"A taker for the drop"_s);
        hasLetGo = mayLetGo() && (!server.isPointerOverAnotherProgram() || server.dropsOffered() > offersOnTheWay);
        return hasLetGo ? u"mouseup 1"_s : moveTo(to + QPoint(step % 2, 0));
    };
    QTimer hand;
    hand.callOnTimeout([&] {
        if (hasLetGo || !server.hasMarkReturned())
            return;
        xdotool(nextMove());
        ++step;
        server.sendMark();
    });
    hand.start(10);
    while (!hasLetGo)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    settle();
}

} // namespace

void giveUp(const QString &what)
{
    const QString picture = QCoreApplication::applicationDirPath() + "/../gui-failure.png"_L1;
    QApplication::primaryScreen()->grabWindow().save(picture);
    qFatal("%s did not appear; see %s", qPrintable(what), qPrintable(picture));
}

void await(const QString &what, const std::function<bool()> &hasCome)
{
    for (Pauses pauses(patience); !hasCome();) {
        if (!pauses.next())
            giveUp(what);
    }
}

void settle()
{
    // The input; a window that it opens, and that window's focus; the layouts that follow.
    constexpr int rounds = 4;
    XServer &server = XServer::instance();
    for (int round = 0; round < rounds; ++round) {
        server.sendMark();
        while (!server.hasMarkReturned())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void press(const QString &keys)
{
    for (const QString &chord : keys.split(u' ', Qt::SkipEmptyParts))
        sendKeys("key --delay 0 "_L1 + chord);
}

void type(const QString &text)
{
    // A piece ends with a key that may move the focus.
    static const QRegularExpression pieces(uR"([ -~]+[\n\t]?|(?s:.))"_s);
    for (const QRegularExpressionMatch &piece : pieces.globalMatch(text)) {
        // xdotool would change the key map only for a moment, and a window that reads it late loses the key.
        if (const char32_t first = piece.captured().toUcs4().first(); first > 0x7f)
            XServer::instance().putOnAKey(first);
        sendKeys(u"type --delay 0 --"_s, {piece.captured().replace(u'\n', u'\r')});
    }
}

void run(const QString &script)
{
    const auto interval = withDoubleClickInterval(script.contains("--repeat"_L1) ? alwaysDouble : neverDouble);
    hideToolTips();
    settle();
    // One key at a time: Qt hands on a composed letter ahead of the keys that came with it.
    for (const QString &part : script.split(QRegularExpression(u" (?=key)"_s))) {
        if (part.startsWith("key"_L1))
            giveAWindowTheKeyboard();
        xdotool(part);
        settle();
    }
}

void placeOtherWindow(const QString &title, QRect place)
{
    xdotool(u"search --sync --onlyvisible --name %1 windowsize %2 %3 windowmove %4 %5"_s.arg(title)
                .arg(place.width())
                .arg(place.height())
                .arg(place.x())
                .arg(place.y()));
    settle();
}

void click(QPoint at, int times)
{
    hideToolTips();
    settle();
    clickIf([] { return true; }, at, times, neverDouble);
}

void click(const QString &what, const Aim &aim, int times)
{
    clickAimed(what, aim, times, neverDouble);
}

// For as long as a double click may take, the list ignores the release of the click that has opened it.
void clickToOpenList(const QString &what, const Aim &aim)
{
    clickAimed(what, aim, 1, alwaysDouble);
}

void drag(QPoint from, QPoint to)
{
    dragUntil([] { return true; }, from, to);
}

void dragAndHold(QPoint from, QPoint to, const std::function<bool()> &mayLetGo)
{
    dragUntil(mayLetGo, from, to);
}

void dropFromAnotherProgram(QPoint from, QPoint to)
{
    bool hasArrived = false;
    bool hasEnded = false;
    const WindowEvents events([&](QWindow &window, QEvent &event) {
        if (event.type() == QEvent::DragMove) {
            const QPoint at = window.mapToGlobal(static_cast<QDropEvent &>(event).position().toPoint());
            hasArrived = (at - to).manhattanLength() <= 2;
        }
        hasEnded = hasEnded || (hasArrived && (event.type() == QEvent::Drop || event.type() == QEvent::DragLeave));
        return false;
    });
    dragUntil([&hasArrived] { return hasArrived; }, from, to);
    await(u"The drop"_s, [&hasEnded] { return hasEnded; });
    settle();
}

} // namespace Podhatch::Input
