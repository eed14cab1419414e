#include "tests/gui/user.h"
#include "ui/screen/terminalview.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTreeView>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The pod table, and a first shell.
class ToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void theTableIsLiveSortsAndFilters()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"viewer"_s});
        User::click(user.rowIn("resourceTable", u"web"_s));
        const Lab::PendingPod pending;
        user.rowIn("resourceTable", pending.name);
        const auto *table = user.see<QTreeView>("resourceTable");
        QCOMPARE(table->selectionModel()->selectedRows().value(0).data().toString(), u"web"_s);

        const QHeaderView *header = table->header();
        QCOMPARE(header->model()->headerData(4, Qt::Horizontal).toString(), u"Age"_s);
        User::click(header->mapToGlobal(QPoint(header->sectionPosition(4) + 20, 8)));
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").first(), pending.name, patience);
        user.fill("resourceFilter", u"running 2/2"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"web"_s}, patience);
        User::press(u"Escape"_s);

        // This user may not list namespaces, so types one; forbidden must not look like empty.
        user.fill("namespaceChooser", u"kube-system\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("resourcePage").contains("403 Forbidden"_L1), patience);
        user.choose("contextChooser", u"direct"_s);
        user.rowIn("resourceTable", u"web"_s);
        user.choose("namespaceChooser", u"kube-system"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("resourcePage").contains("No pods in \"kube-system\""_L1), patience);
    }

    void asksWhichContainer()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"web"_s), 2);
        user.see("containerMenu");
        User::press(u"Up Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("terminal").contains("bash-"_L1), patience);
        User::type(u"echo $ROLE; exit 3\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("shellNotice").contains("exited with status 3"_L1), patience);
        user.click("retryButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("terminal").count("bash-"_L1), 2, patience);
        QTRY_SHOWS(user, "terminal", "\nsidecar\n"_L1);
    }

    void theTerminalIsARealOne()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, {}, false, u"busybox"_s});
        auto *view = user.see<TerminalView>("terminal");
        const Screen &screen = view->terminal();
        const auto shows = [&screen](const QString &text) { return screen.allText().contains(text); };
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"#"_s), patience);

        User::type(u"clear; printf '\\033[48;2;10;200;30m  \\033[m copy-me\\n'\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(
            view->viewport()->grab().toImage().pixelColor(view->cellRect({screen.topLine(), 0}).center()),
            QColor(10, 200, 30), patience);
        User::click(view->viewport()->mapToGlobal(view->cellRect({screen.topLine(), 5}).center()), 2);
        User::press(u"ctrl+shift+c"_s);
        User::type(u"echo got-"_s);
        User::press(u"ctrl+shift+v Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"\ngot-copy-me\n"_s), patience);

        User::type(u"vi /tmp/note-$$\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(screen.isAlternate(), patience);
        User::type(u"iwritten in vi"_s);
        // vi takes a key that comes with an Escape for part of a sequence, so each waits for its mode to show.
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"written in vi"_s) && shows(u"\nI /tmp/note"_s), patience);
        User::press(u"Escape"_s);
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"\n- /tmp/note"_s), patience);
        User::type(u":wq\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!screen.isAlternate(), patience);
        User::type(u"cat /tmp/note-$$; seq 30000; sleep 600\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"\n30000\n"_s), patience);
        User::press(u"ctrl+c"_s);

        const QSize before = screen.size();
        user.window.resize(900, 600);
        QTRY_VERIFY_WITH_TIMEOUT(screen.size() != before, patience);
        QTRY_VERIFY_WITH_TIMEOUT(screen.line(screen.cursor().line).text(0, 99).contains(u'#'), patience);
        // The size and the keys reach the container by different streams.
        user.see("terminal");
        const QString size = u"%1 %2"_s.arg(screen.size().height()).arg(screen.size().width());
        User::type(u"until stty size | grep -qx '%1'; do sleep 0.1; done; cat /tmp/note-$$; stty size\n"_s.arg(size));
        QTRY_VERIFY_WITH_TIMEOUT(shows(u"\nwritten in vi\n%1\n"_s.arg(size)), patience);
        User::press(u"shift+Prior"_s);
        QTRY_COMPARE_WITH_TIMEOUT(view->verticalScrollBar()->value(),
                                  view->verticalScrollBar()->maximum() - screen.size().height(), patience);
    }
};

const Suite<ToolsTest> toolsSuite;

} // namespace Podhatch

#include "toolstest.moc"
