#include "tests/gui/user.h"

#include "ui/features/logs/logview.h"
#include "ui/kit/notice.h"
#include "ui/screen/terminalview.h"

#include <QComboBox>
#include <QMenu>
#include <QScreen>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void xdotool(const QString &script, const QStringList &more = {})
{
    QProcess process;
    process.start(u"xdotool"_s, script.split(u' ', Qt::SkipEmptyParts) + more);
    if (finish(process).status != 0)
        qFatal("xdotool %s failed", qPrintable(script));
    QTest::qWait(60); // For the X server to deliver what it was sent.
}

QString moveTo(QPoint at)
{
    const QPoint pixel = at * qApp->devicePixelRatio();
    return u"mousemove %1 %2 "_s.arg(pixel.x()).arg(pixel.y());
}

[[noreturn]] void giveUp(const QString &what)
{
    const QString picture = QCoreApplication::applicationDirPath() + "/../gui-failure.png"_L1;
    QApplication::primaryScreen()->grabWindow().save(picture);
    qFatal("%s did not appear; see %s", qPrintable(what), qPrintable(picture));
}

std::unique_ptr<Workspace> workspaceIn(const Sandbox &sandbox)
{
    qputenv("HOME", sandbox.path().toUtf8()); // Where the local pane starts.
    auto workspace = std::make_unique<Workspace>(
        Workspace::Options{sandbox.path(u".config/podhatch"_s), {}, {}, PluginHost::Console::Provided});
    workspace->kubeConfigs().setWatching(true);
    workspace->start(sandbox.environment);
    return workspace;
}

} // namespace

User::User(const Sandbox &sandbox, const StartPlace &start)
    : workspace(workspaceIn(sandbox))
    , window(*workspace, start)
{
    window.move(0, 0);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, patience))
        giveUp(u"The window"_s);
}

QWidget *User::find(const char *name, QWidget *within)
{
    for (QWidget *widget : QApplication::allWidgets()) {
        if (widget->objectName() == QLatin1String(name) && widget->isVisible()
            && (!within || within->isAncestorOf(widget)))
            return widget;
    }
    return nullptr;
}

QWidget *User::waitFor(const char *name, QWidget *within) const
{
    if (!QTest::qWaitFor([&] { return find(name, within) != nullptr; }, patience))
        giveUp(QLatin1String(name));
    QTest::qWait(30); // For its layout to settle.
    QWidget *widget = find(name, within);
    return widget ? widget : waitFor(name, within);
}

QString User::textOf(const char *name) const
{
    QWidget *widget = find(name, nullptr);
    if (const auto *notice = qobject_cast<Notice *>(widget))
        return notice->title() + u'\n' + notice->text();
    if (const auto *view = qobject_cast<TerminalView *>(widget))
        return view->terminal().allText();
    if (const auto *log = qobject_cast<LogView *>(widget))
        return log->visibleText();
    if (const auto *document = qobject_cast<QTextEdit *>(widget))
        return document->toPlainText();
    if (widget && widget->property("plainText").isValid())
        return widget->property("plainText").toString();
    return widget ? widget->property("text").toString() : QString();
}

QStringList User::rowsOf(const char *view, QWidget *within) const
{
    QStringList rows;
    const auto *found = qobject_cast<QAbstractItemView *>(find(view, within));
    for (int row = 0; found && row < found->model()->rowCount(); ++row)
        rows.append(found->model()->index(row, 0).data().toString());
    return rows;
}

QPoint User::onPage(const QString &text) const
{
    auto *page = see<QTextEdit>("detailsPage");
    QTextCursor cursor;
    const auto isThere = [&] {
        cursor = page->document()->find(text, 0, QTextDocument::FindCaseSensitively);
        return !cursor.isNull();
    };
    if (!QTest::qWaitFor(isThere, patience))
        giveUp(text);
    cursor.setPosition(cursor.selectionStart() + 1);
    page->setTextCursor(cursor);
    return page->viewport()->mapToGlobal(page->cursorRect().center());
}

QPoint User::centreOf(const char *name, QWidget *within) const
{
    const QWidget *widget = see(name, within);
    // A check box takes clicks only as far as its text reaches.
    return widget->mapToGlobal(widget->inherits("QCheckBox") ? QPoint(8, widget->height() / 2)
                                                             : widget->rect().center());
}

QPoint User::rowIn(const char *view, const QString &text, QWidget *within) const
{
    if (!QTest::qWaitFor([&] { return rowsOf(view, within).contains(text); }, patience))
        giveUp(text);
    const auto *found = see<QAbstractItemView>(view, within);
    return found->viewport()->mapToGlobal(
        found->visualRect(found->model()->index(int(rowsOf(view, within).indexOf(text)), 0)).center());
}

QPoint User::blankIn(const char *view, QWidget *within) const
{
    const QWidget *viewport = see<QAbstractItemView>(view, within)->viewport();
    return viewport->mapToGlobal(QPoint(viewport->width() / 2, viewport->height() - 30));
}

void User::click(const char *name, QWidget *within) const
{
    // There is no window manager to give a window the keyboard.
    see(name, within)->activateWindow();
    click(centreOf(name, within));
}

void User::click(QPoint at, int times)
{
    // On a fast machine, two clicks at one place would make a double click.
    static std::pair<QPoint, QDeadlineTimer> last;
    if (last.first == at)
        QTest::qWait(int(last.second.remainingTime()));
    xdotool(moveTo(at) + u"click --repeat %1 --delay 20 1"_s.arg(times));
    last = {at, QDeadlineTimer(QApplication::doubleClickInterval())};
}

void User::drag(QPoint from, QPoint to)
{
    QString script = moveTo(from) + "mousedown 1 "_L1;
    for (int step = 1; step <= 20; ++step)
        script += "sleep 0.04 "_L1 + moveTo(from + (to - from) * step / 20);
    xdotool(script + "sleep 0.3 mouseup 1"_L1);
}

void User::dropFromDesktop(const QString &file, QPoint to)
{
    QProcess desktop;
    desktop.start(QCoreApplication::applicationFilePath(), {u"--desktop"_s, file});
    if (!QTest::qWaitFor([&desktop] { return desktop.canReadLine(); }, patience))
        giveUp(u"The desktop"_s);
    drag({1360, 140}, to);
    QTest::qWait(500); // The receiver fetches the file's name from it after the drop.
    desktop.kill();
    desktop.waitForFinished();
}

void User::type(const QString &text)
{
    // xdotool types other characters by changing the key map for a moment, so those go slowly.
    const bool isAscii = text.toUtf8().size() == text.size();
    xdotool(isAscii ? u"type --delay 4 --"_s : u"type --delay 120 --"_s, {QString(text).replace(u'\n', u'\r')});
}

void User::xdo(const QString &script)
{
    xdotool(script);
}

void User::press(const QString &keys)
{
    xdotool("key "_L1 + keys);
}

void User::fill(const char *name, const QString &text, QWidget *within) const
{
    click(name, within);
    press(u"ctrl+a BackSpace"_s);
    type(text);
}

void User::chooseFromMenu(const char *menu, const QString &text) const
{
    const auto *shown = see<QMenu>(menu);
    const QList<QAction *> actions = shown->actions();
    const auto action =
        std::ranges::find_if(actions, [&text](const QAction *each) { return each->text().startsWith(text); });
    if (action == actions.end())
        giveUp(text);
    click(shown->mapToGlobal(shown->actionGeometry(*action).center()));
}

void User::goTo(const QString &words) const
{
    const auto hasKinds = [this] {
        const ContextView *view = window.findChild<Explorer *>()->current();
        return view && view->kinds().size() > 1;
    };
    if (!QTest::qWaitFor(hasKinds, patience))
        giveUp(u"The list of kinds"_s);
    see("routeLabel")->activateWindow();
    press(u"ctrl+shift+p"_s);
    see("paletteField");
    type(words + u'\n');
}

FilePane *User::enter(const QString &folder, const char *pane) const
{
    auto *shown = see<FilePane>(pane);
    if (!QTest::qWaitFor([shown] { return !shown->folder().isEmpty(); }, patience))
        giveUp(u"The first folder"_s);
    fill("pathField", folder + u'\n', shown);
    if (!QTest::qWaitFor([&] { return shown->folder() == folder.toUtf8(); }, patience))
        giveUp(folder);
    return shown;
}

void User::choose(const char *chooser, const QString &text) const
{
    if (auto *list = qobject_cast<QAbstractItemView *>(see(chooser))) {
        rowIn(chooser, text);
        list->scrollTo(list->model()->index(int(rowsOf(chooser).indexOf(text)), 0));
        click(rowIn(chooser, text));
        return;
    }
    const auto *box = see<QComboBox>(chooser);
    box->view()->setObjectName("choices");
    click(box->mapToGlobal(QPoint(box->width() - 8, box->height() / 2)));
    const QPoint row = rowIn("choices", text);
    QTest::qWait(QApplication::doubleClickInterval()); // The list ignores a click that comes sooner.
    click(row);
}

} // namespace Podhatch
