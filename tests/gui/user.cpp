#include "tests/gui/user.h"

#include "tests/gui/input.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/notice.h"
#include "ui/screen/terminalview.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QTextEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The place that User last named. A click there follows the row or the word, if that has moved since.
struct NamedPlace
{
    QString what;
    Input::Aim aim;
    QPoint point;
};

NamedPlace &lastNamedPlace()
{
    static NamedPlace place;
    return place;
}

QPoint placeNamed(const QString &what, const Input::Aim &aim)
{
    std::optional<Input::Spot> spot;
    Input::await(what, [&] {
        if (aim())
            Input::settle();
        spot = aim();
        return spot.has_value();
    });
    lastNamedPlace() = {what, aim, spot->point};
    return spot->point;
}

Input::Spot spotIn(const QWidget *widget, QPoint point)
{
    return {widget, widget->mapToGlobal(point)};
}

Input::Spot middleOf(const QWidget *widget)
{
    // A check box takes clicks only as far as its text reaches.
    return spotIn(widget, widget->inherits("QCheckBox") ? QPoint(8, widget->height() / 2) : widget->rect().center());
}

// Among widgets of one name, the user sees first the one in the foremost window, and there the top left one.
std::tuple<qsizetype, int, int> prominenceOf(const QWidget *widget)
{
    const QWidgetList foremost{QApplication::activePopupWidget(), QApplication::activeModalWidget(),
                               QApplication::activeWindow()};
    const QPoint corner = widget->mapToGlobal(QPoint());
    return {std::ranges::find(foremost, widget->window()) - foremost.begin(), corner.y(), corner.x()};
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
    lastNamedPlace() = {};
    window.move(0, 0);
    window.show();
    window.activateWindow();
    Input::await(u"The window"_s, [this] { return QApplication::activeWindow() == &window; });
    Input::settle();
}

QWidget *User::find(const char *name, const QWidget *within)
{
    QWidgetList found = QApplication::allWidgets();
    found.removeIf([name, within](const QWidget *widget) {
        return widget->objectName() != QLatin1String(name) || !widget->isVisible()
            || (within && !within->isAncestorOf(widget));
    });
    return found.isEmpty() ? nullptr : *std::ranges::min_element(found, {}, prominenceOf);
}

QWidget *User::waitFor(const char *name, QWidget *within) const
{
    Input::await(QLatin1String(name), [&] {
        if (find(name, within))
            Input::settle();
        return find(name, within) != nullptr;
    });
    return find(name, within);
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
    return placeNamed(text, [text]() -> std::optional<Input::Spot> {
        auto *page = peek<QTextEdit>("detailsPage");
        QTextCursor cursor = page ? page->document()->find(text, 0, QTextDocument::FindCaseSensitively) : QTextCursor();
        if (cursor.isNull())
            return {};
        cursor.setPosition(cursor.selectionStart() + 1);
        page->setTextCursor(cursor);
        return spotIn(page->viewport(), page->cursorRect().center());
    });
}

QPoint User::centreOf(const char *name, QWidget *within) const
{
    return middleOf(see(name, within)).point;
}

QPoint User::rowIn(const char *view, const QString &text, QWidget *within) const
{
    return placeNamed(text, [this, name = QByteArray(view), text, within]() -> std::optional<Input::Spot> {
        const qsizetype row = rowsOf(name.constData(), within).indexOf(text);
        if (row < 0)
            return {};
        const auto *found = peek<QAbstractItemView>(name.constData(), within);
        return spotIn(found->viewport(), found->visualRect(found->model()->index(int(row), 0)).center());
    });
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
    const auto aim = [name, within]() -> std::optional<Input::Spot> {
        const QWidget *widget = find(name, within);
        return widget ? std::optional(middleOf(widget)) : std::nullopt;
    };
    Input::click(QLatin1String(name), aim, 1);
}

void User::click(QPoint at, int times)
{
    if (const NamedPlace place = std::exchange(lastNamedPlace(), {}); place.aim && place.point == at)
        Input::click(place.what, place.aim, times);
    else
        Input::click(at, times);
}

void User::drag(QPoint from, QPoint to)
{
    Input::drag(from, to);
}

void User::dropFromDesktop(const QString &file, QPoint to)
{
    QProcess desktop;
    desktop.start(QCoreApplication::applicationFilePath(), {u"--desktop"_s, file});
    Input::await(u"The desktop"_s, [&desktop] { return desktop.canReadLine(); });
    Input::dropFromAnotherProgram({1360, 140}, to);
    QByteArray said;
    Input::await(u"The end of the desktop's drag"_s, [&] { return said.append(desktop.readAll()).contains("ended"); });
    desktop.kill();
    desktop.waitForFinished();
}

void User::type(const QString &text)
{
    Input::type(text);
}

void User::xdo(const QString &script)
{
    Input::run(script);
}

void User::press(const QString &keys)
{
    Input::press(keys);
}

void User::fill(const char *name, const QString &text, QWidget *within) const
{
    click(name, within);
    press(u"ctrl+a BackSpace"_s);
    if (!qobject_cast<QFileDialog *>(QApplication::activeWindow())) {
        type(text);
        return;
    }
    // Qt's dialog selects each folder on the way as it is typed, and keeps one if the keys are quicker than its
    // listing.
    QApplication::clipboard()->setText(text.trimmed());
    press(text.endsWith(u'\n') ? u"ctrl+v Return"_s : u"ctrl+v"_s);
}

void User::chooseFromMenu(const char *menu, const QString &text) const
{
    const auto aim = [menu, &text]() -> std::optional<Input::Spot> {
        const auto *shown = peek<QMenu>(menu);
        for (QAction *action : shown ? shown->actions() : QList<QAction *>()) {
            if (action->text().startsWith(text))
                return spotIn(shown, shown->actionGeometry(action).center());
        }
        return {};
    };
    Input::click(text, aim, 1);
}

void User::goTo(const QString &words) const
{
    Input::await(u"The list of kinds, with no dialog over it,"_s, [this] {
        const ContextView *view = window.findChild<Explorer *>()->current();
        return view && view->kinds().size() > 1 && !QApplication::activeModalWidget();
    });
    see("routeLabel")->activateWindow();
    press(u"ctrl+shift+p"_s);
    const QPointer<QWidget> field = see("paletteField");
    type(words + u'\n');
    // It stays until the search has found an object of that name.
    Input::await(words, [&field] { return !field || !field->isVisible(); });
    Input::settle();
}

FilePane *User::enter(const QString &folder, const char *pane) const
{
    auto *shown = see<FilePane>(pane);
    Input::await(u"The first folder"_s, [shown] { return !shown->folder().isEmpty(); });
    fill("pathField", folder + u'\n', shown);
    Input::await(folder, [&] { return shown->folder() == folder.toUtf8(); });
    Input::settle();
    return shown;
}

void User::choose(const char *chooser, const QString &text) const
{
    const char *listName = chooser;
    if (const auto *box = qobject_cast<QComboBox *>(see(chooser))) {
        listName = "choices";
        box->view()->setObjectName(listName);
        Input::await(text, [&] { return box->findText(text) >= 0; });
        Input::clickToOpenList(QLatin1String(chooser), [box] {
            return spotIn(box, {box->width() - 8, box->height() / 2});
        });
    }
    rowIn(listName, text);
    auto *list = peek<QAbstractItemView>(listName);
    list->scrollTo(list->model()->index(int(rowsOf(listName).indexOf(text)), 0));
    click(rowIn(listName, text));
}

} // namespace Podhatch
