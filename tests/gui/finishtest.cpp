#include "core/helm/helmrevision.h"
#include "tests/gui/user.h"
#include "ui/commands/commandids.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/help/shortcutsheet.h"
#include "ui/kit/theme.h"
#include "ui/kit/translations.h"
#include "ui/window/commandlist.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLibraryInfo>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What must hold on every screen: names for screen readers, a way by keyboard, translations, and listed keys.
class FinishTest : public QObject
{
    Q_OBJECT

private slots:
    void preferencesApplyAtOnceAndStay()
    {
        const Sandbox sandbox;
        {
            const User user(sandbox);
            User::press(u"ctrl+comma"_s);
            user.see("preferencesDialog")->activateWindow();
            user.choose("appearanceChooser", u"Dark"_s);
            QTRY_VERIFY_WITH_TIMEOUT(isDark(), patience);
            user.fill("defaultDebugImageField", u"mirror.test/busybox"_s);
        }
        applyAppearance(Appearance::Light);
        const User user(sandbox);
        QVERIFY(isDark());
        QCOMPARE(user.workspace->settings().value(u"debugImage"), u"mirror.test/busybox"_s);
    }

    void aboutCopiesTheVersions()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.goTo(u"About Podhatch"_s);
        user.click("copyDetailsButton");
        QVERIFY_CONTAINS(QApplication::clipboard()->text(),
                         u"Podhatch " PODHATCH_VERSION "\nQt: %1"_s.arg(QLatin1String(qVersion())));
    }

    void helpSavesASupportReport()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.see("resourceTable");
        user.click("menuButton");
        user.chooseFromMenu("mainMenu", u"Help"_s);
        user.chooseFromMenu("submenu", u"Save a support report…"_s);
        user.see("fileNameEdit")->activateWindow();
        user.fill("fileNameEdit", sandbox.path(u"report.txt"_s));
        User::press(u"Return"_s);
        user.see("transferDismiss", user.see("supportReport"));
        const QString report = QString::fromUtf8(contentOf(sandbox.path(u"report.txt"_s)));
        QVERIFY_CONTAINS(report, QLatin1String(PODHATCH_VERSION));
        QVERIFY_CONTAINS(report, "10.88.0.1:6443"_L1);
    }

    void everyScreenServesKeyboardAndScreenReader()
    {
        QSet<QKeySequence> working;
        QSet<QString> views;
        QStringList faults;
        visitEveryScreen([&](QWidget *window) {
            for (const QAction *action : window->findChildren<QAction *>()) {
                views += viewsOf(*action);
                for (const QKeySequence &keys : action->shortcuts())
                    working.insert(keys);
            }
            for (const QShortcut *shortcut : window->findChildren<QShortcut *>())
                working.insert(shortcut->key());
            faults += faultsOfControlsIn(window);
            faults += faultsOfEnterIn(window);
        });
        faults += unreachedCommands(views);
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));

        QSet<QKeySequence> listed{Qt::Key_Escape}; // Too usual to list.
        for (const ShortcutSheet::Section &section : ShortcutSheet::sections(allCommands())) {
            for (const ShortcutSheet::Entry &entry : section.entries)
                listed.unite({entry.keys.begin(), entry.keys.end()});
        }
        working.remove({});
        QVERIFY2(working == listed,
                 qPrintable(QKeySequence::listToString(((working | listed) - (working & listed)).values())));
    }

    // Every text that lupdate finds is put in marks, and every control must then show them.
    void everyScreenCanBeTranslated()
    {
        const Sandbox sandbox;
        const QString tools = QLibraryInfo::path(QLibraryInfo::BinariesPath);
        const Outcome extracted =
            sandbox.run(tools + "/lupdate"_L1,
                        u"-silent -I %1 %1/core %1/ui %1/app -ts podhatch_de.ts"_s.arg(QStringLiteral(PODHATCH_SOURCE))
                            .split(u' '));
        QCOMPARE(extracted.err, QString());
        QString catalogue = QString::fromUtf8(contentOf(sandbox.path(u"podhatch_de.ts"_s)));
        catalogue.replace(
            QRegularExpression(
                uR"((<source>([^<]*)</source>\s*(?:<extracomment>[^<]*</extracomment>\s*)?)<translation type="unfinished"></)"_s),
            uR"(\1<translation>\2¤</)"_s);
        sandbox.write(u"podhatch/translations/podhatch_de.ts"_s, catalogue.toUtf8());
        QCOMPARE(sandbox.run(tools + "/lrelease"_L1, {u"podhatch/translations/podhatch_de.ts"_s}).status, 0);
        qputenv("XDG_DATA_HOME", sandbox.path().toUtf8());
        QObject translators;
        QVERIFY(!installTranslations(QLocale(QLocale::French), &translators));
        QVERIFY(installTranslations(QLocale(QLocale::German), &translators));

        QStringList plain;
        visitEveryScreen([&plain](QWidget *window) {
            QStringList texts{window->windowTitle()};
            for (const QAction *action : window->findChildren<QAction *>())
                texts.append(action->text());
            for (const QWidget *widget : window->findChildren<QWidget *>()) {
                if (widget->objectName().startsWith("Scroll"_L1))
                    continue; // Qt's own, on a tab bar.
                texts << widget->accessibleName() << widget->property("placeholderText").toString();
                if (qobject_cast<const QAbstractButton *>(widget) && !widget->parent()->inherits("QDialogButtonBox"))
                    texts.append(widget->property("text").toString());
            }
            // Words of ours start with a capital, unlike the lab's names.
            plain += texts.filter(QRegularExpression(u"^&?[A-Z][^¤]*$"_s));
        });
        plain.removeDuplicates();
        plain.removeAll("Pods"_L1); // The cluster names its kinds.
        plain.removeAll("Nodes"_L1);
        QVERIFY2(plain.isEmpty(), qPrintable(plain.join(u'\n')));
    }

private:
    static void visitEveryScreen(const std::function<void(QWidget *window)> &check)
    {
        const Sandbox sandbox;
        sandbox.write(u"note.txt"_s, "text\n");
        User user(sandbox);
        const auto visit = [&](const char *name) {
            QWidget *window = user.see(name)->window();
            check(window);
            if (window != &user.window) {
                const QWidget *origin = user.window.focusWidget();
                const QPointer<QWidget> dialog = window;
                QVERIFY(getsTheKeys(window));
                User::press(u"Escape"_s);
                QTRY_VERIFY2_WITH_TIMEOUT(!dialog || !dialog->isVisible(), name, patience);
                QVERIFY(getsTheKeys(&user.window));
                QCOMPARE(QApplication::focusWidget(), origin);
            }
        };
        for (const auto &[keys, name] : {std::pair("ctrl+shift+t", "terminal"),
                                         {"ctrl+l", "logStatus"},
                                         {"ctrl+e", "reviewButton"},
                                         {"ctrl+shift+g", "commandField"},
                                         {"ctrl+t", "forwardDialog"},
                                         {"alt+c", "columnsDialog"},
                                         {"alt+k", "togetherDialog"},
                                         {"alt+d", "compareDialog"},
                                         {"Delete", "confirmButton"},
                                         {"ctrl+shift+d", "doctorDialog"},
                                         {"ctrl+comma", "preferencesDialog"},
                                         {"F1", "shortcutSheet"},
                                         {"ctrl+shift+e", "podPane"}}) {
            User::click(user.rowIn("resourceTable", u"busybox"_s));
            User::press(QLatin1String(keys));
            visit(name);
        }
        QWidget *panes = user.see("podPane")->parentWidget();
        user.rowIn("fileList", u"tmp"_s, user.see("podPane")); // A sync needs the other pane's folder.
        for (const auto &[keys, name] : {std::pair("F9", "syncDialog"),
                                         {"alt+Return", "permissionsDialog"},
                                         {"alt+o", "ownerDialog"},
                                         {"F3", "findTab"},
                                         {"alt+l", "fileLogTab"},
                                         {"F4", "editorStatus"}}) {
            User::click(user.rowIn("fileList", u"note.txt"_s, user.see("localPane")));
            User::press(QLatin1String(keys));
            visit(name);
            if (user.sees("findTab") || user.sees("fileLogTab"))
                user.window.findChild<Desk *>()->openTab(panes, "folder", panes->windowTitle());
        }
        for (const auto &[words, name] : {std::pair("Context settings", "productionBox"),
                                          {"Kubeconfig files", "kubeConfigDialog"},
                                          {"Detached shells", "detachedPage"},
                                          {"About Podhatch", "aboutDialog"}}) {
            user.goTo(QLatin1String(words));
            visit(name);
        }
        Lab::assignProxy(*user.workspace, u"direct"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        user.goTo(u"Proxy settings"_s);
        visit("proxyDialog");

        // The tab shows its controls even for a release that does not exist.
        const ObjectRef record{user.window.findChild<Explorer *>()->current()->cluster(),
                               HelmRevision::kindOf(HelmRevision::Storage::Secret), u"default"_s,
                               u"sh.helm.release.v1.none.v1"_s};
        user.window.findChild<Desk *>()->run(CommandId::release, Subject::of({record}));
        visit("releaseTab");
        user.window.findChild<Desk *>()->run(CommandId::debugCopy,
                                             Subject::of({ObjectRef::pod(record.cluster, u"default"_s, u"web"_s)}));
        QTRY_VERIFY_WITH_TIMEOUT(user.see("confirmButton")->isEnabled(), patience);
        visit("leaseDialog");
        user.goTo(u"nodes"_s);
        User::click(user.rowIn("resourceTable", u"lab"_s));
        user.click("nodeShellButton");
        visit("leaseDialog");
        user.goTo(u"Port-forwards"_s);
        visit("forwardsPage");
    }

    static QSet<QString> viewsOf(const QAction &action)
    {
        QSet<QString> views;
        for (const QObject *view : action.associatedObjects()) {
            if (qobject_cast<const QMenu *>(view))
                views.insert(action.objectName() + " in a menu"_L1);
            else if (qobject_cast<const QAbstractButton *>(view))
                views.insert(action.objectName() + " on "_L1 + view->objectName());
            else
                views.insert(action.objectName() + " in a window"_L1);
        }
        return views;
    }

    // Each command must be wherever its declaration says.
    static QStringList unreachedCommands(const QSet<QString> &views)
    {
        QStringList missing;
        for (const Command &command : flattened(allCommands())) {
            // These menus are made when they open.
            const bool hasLateMenu = QList{Scope::Terminal, Scope::Editor, Scope::Manifest}.contains(command.scope);
            QStringList places{u" in a window"_s};
            if (command.isInMenu && !hasLateMenu)
                places.append(u" in a menu"_s);
            if (command.button)
                places.append(" on "_L1 + QLatin1String(command.button));
            for (const QString &place : places) {
                if (const QString view = QLatin1String(command.id) + place; !views.contains(view))
                    missing.append("There is no "_L1 + view);
            }
        }
        return missing;
    }

    // qWaitForWindowActive() is content with an active parent.
    static bool getsTheKeys(QWidget *window)
    {
        window->activateWindow();
        return QTest::qWaitFor([window] { return QApplication::activeWindow() == window; }, patience);
    }

    // In a dialog that has just opened, Enter accepts. If it would destroy something, or there is nothing to accept,
    // it closes.
    static QStringList faultsOfEnterIn(QWidget *window)
    {
        const auto *box = qobject_cast<QDialog *>(window) ? window->findChild<QDialogButtonBox *>() : nullptr;
        if (!box)
            return {};
        if (!getsTheKeys(window) || !window->focusWidget())
            return {u"Nothing in \"%1\" has the focus"_s.arg(window->windowTitle())};
        const QList<QAbstractButton *> offered = box->buttons();
        const bool accepts =
            window->objectName() != "confirmDialog"_L1 && std::ranges::any_of(offered, [box](QAbstractButton *button) {
                return box->buttonRole(button) == QDialogButtonBox::AcceptRole;
            });
        const QList<QPushButton *> buttons = window->findChildren<QPushButton *>();
        const auto byDefault = std::ranges::find_if(buttons, &QPushButton::isDefault);
        auto *pressed = qobject_cast<QPushButton *>(window->focusWidget());
        if (!pressed && byDefault != buttons.end())
            pressed = *byDefault;
        const auto wanted = accepts ? QDialogButtonBox::AcceptRole : QDialogButtonBox::RejectRole;
        if (pressed ? box->buttonRole(pressed) == wanted : !accepts)
            return {};
        return {u"Enter presses \"%1\" in \"%2\""_s.arg(pressed ? pressed->text() : QString(), window->windowTitle())};
    }

    // Each control needs a name, and in a dialog Tab must never lead up within a column.
    static QStringList faultsOfControlsIn(QWidget *window)
    {
        QStringList faults;
        QRect previous;
        for (QWidget *widget = window->nextInFocusChain(); widget != window; widget = widget->nextInFocusChain()) {
            if (!widget->isVisible() || !widget->isEnabled() || widget->window() != window || widget->focusProxy()
                || (widget->focusPolicy() & Qt::TabFocus) == 0)
                continue;
            const QString place = u"%1 %2 in \"%3\""_s.arg(QLatin1String(widget->metaObject()->className()),
                                                           widget->objectName(), window->windowTitle());
            const QAccessibleInterface *face = QAccessible::queryAccessibleInterface(widget);
            if (face->text(QAccessible::Name).isEmpty() && face->relations(QAccessible::Label).isEmpty())
                faults.append(place + " has no name"_L1);
            const QRect area(widget->mapTo(window, QPoint()), widget->size());
            if (qobject_cast<QDialog *>(window) && area.bottom() < previous.top() && area.left() < previous.right())
                faults.append(place + " comes too late"_L1);
            previous = area;
        }
        return faults;
    }
};

const Suite<FinishTest> finishSuite;

} // namespace Podhatch

#include "finishtest.moc"
