#include "core/base/boundedtext.h"
#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

#include <QClipboard>
#include <QPlainTextEdit>
#include <QScreen>
#include <QStyledItemDelegate>
#include <QTabBar>
#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Text from a cluster that would freeze or stretch the window if it were laid out as it is.
class HugeTextTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_space.emplace(); }
    void cleanupTestCase() { m_space.reset(); }

    void anEventWithEndlessAccents()
    {
        m_space->create({u"{apiVersion: v1, kind: Event, metadata: {name: noisy}, type: %1, reason: %1, message: %1, "
                         u"involvedObject: {kind: Pod, namespace: %2, name: %1}}"_s.arg(m_accents, m_space->name)});
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        user.goTo(u"events"_s);
        QTRY_SHOWS(user, "placeTitle", "Events"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").size(), 1, patience);
        User::click(user.rowIn("resourceTable", user.rowsOf("resourceTable").first()));
        QTRY_SHOWS(user, "detailsPane", "Message"_L1);
        user.click("yamlButton");
        QTRY_SHOWS(user, "editor", "involvedObject"_L1);
        user.click("statusButton");
        user.see("statusMenu");
        QCOMPARE(unbounded(), QStringList());
    }

    void aLongNameLeavesTheButtonsOnTheScreen_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("one word") << QString(20'000, u'W');
        QTest::newRow("many words") << u"WWW "_s.repeated(5000).trimmed();
        QTest::newRow("wide letters") << QString(5000, QChar(0xfdfd));
    }

    void aLongNameLeavesTheButtonsOnTheScreen()
    {
        QFETCH(const QString, name);
        m_space->create({u"{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: %1}}"_s.arg(name)});
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        const QSize size = user.window.size();
        user.goTo(u"roles"_s);
        User::click(user.rowIn("resourceTable", name));
        User::press(u"ctrl+c"_s);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text() == name, patience);
        User::press(u"ctrl+e"_s);
        QTRY_SHOWS(user, "editor", "kind: Role"_L1);
        User::click(user.rowIn("resourceTable", name));
        User::press(u"Delete"_s);
        const QWidget *dialog = user.see("confirmDialog");
        QVERIFY(dialog->screen()->geometry().contains(dialog->frameGeometry()));
        QCOMPARE(user.window.size(), size);
        QCOMPARE(unbounded(), QStringList());
        user.click("confirmButton");
        QTRY_COMPARE_WITH_TIMEOUT(m_space->kubectl(u"get roles -o name"_s), QString(), patience);
    }

    void anEditKeepsWhatTheEditorHadToFold()
    {
        m_space->create(
            {u"{apiVersion: v1, kind: ConfigMap, metadata: {name: large}, data: {a: %1, b: %2, c: before}}"_s.arg(
                m_accents, u"one line "_s.repeated(30'000).trimmed())});
        const QString before = m_space->kubectl(u"get cm large -o jsonpath={.data.a}{.data.b}"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        user.goTo(u"cm"_s);
        User::click(user.rowIn("resourceTable", u"large"_s), 2);
        QTRY_SHOWS(user, "editor", "c: before"_L1);
        auto *editor = user.see<QPlainTextEdit>("editor");
        QVERIFY(editor->find(u"before"_s));
        User::type(u"after"_s);
        User::press(u"ctrl+s"_s);
        QTRY_SHOWS(user, "diffView", "c: after"_L1);
        QCOMPARE(unbounded(), QStringList());
        user.click("applyButton");
        QTRY_SHOWS(user, "manifestNotice", "Applied"_L1);
        QVERIFY(m_space->kubectl(u"get cm large -o jsonpath={.data.a}{.data.b}{.data.c}"_s) == before + "after"_L1);
    }

    void aLogAndAFileWithEndlessAccents()
    {
        const QString line = m_accents.left(5000);
        const Lab::OwnPod pod(u"gnu"_s, u"command: [sh, -c, 'echo %1 | tee /tmp/text; touch /tmp/%2; sleep 999']"_s.arg(
                                            line, line.left(120)));
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::logs});
        QTRY_SHOWS(user, "logView", line.left(5));
        QVERIFY(!hasExcessAccents(user.textOf("logView")));
        user.click("logView");
        User::press(u"ctrl+a ctrl+c"_s);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text() == line + u'\n', patience);
        User::press(u"ctrl+shift+e"_s);
        FilePane *pane = user.enter(u"/tmp"_s);
        const QPoint text = user.rowIn("fileList", u"text"_s, pane);
        QCOMPARE(unbounded(), QStringList());
        User::click(text, 2);
        QTRY_SHOWS(user, "editorPage", "more accents than"_L1);
    }

private:
    static QStringList cellsOf(const QAbstractItemView &view)
    {
        QStringList cells;
        const auto *delegate = qobject_cast<const QStyledItemDelegate *>(view.itemDelegate());
        for (int row = 0; delegate && row < view.model()->rowCount(); ++row) {
            for (int column = 0; column < view.model()->columnCount(); ++column) {
                const QModelIndex cell = view.model()->index(row, column);
                cells << delegate->displayText(cell.data(), {}) << cell.data(Qt::ToolTipRole).toString();
            }
        }
        return cells;
    }

    // The widgets that would lay out too much.
    static QStringList unbounded()
    {
        QStringList found;
        for (const QWidget *widget : QApplication::allWidgets()) {
            QStringList texts{widget->property("text").toString(), widget->toolTip(),
                              widget->isWindow() ? widget->windowTitle() : QString()};
            texts += widget->property("plainText").toString().split(u'\n');
            if (const auto *view = qobject_cast<const QAbstractItemView *>(widget); view && view->isVisible())
                texts += cellsOf(*view);
            if (const auto *document = qobject_cast<const QTextEdit *>(widget))
                texts += document->toPlainText().split(u'\n');
            for (const QAction *action : widget->actions())
                texts << action->text();
            const auto *tabs = qobject_cast<const QTabBar *>(widget);
            for (int tab = 0; tabs && tab < tabs->count(); ++tab)
                texts << tabs->tabText(tab) << tabs->tabToolTip(tab);
            if (std::ranges::any_of(texts,
                                    [](const QString &text) { return text.size() > 11'000 || hasExcessAccents(text); }))
                found.append(QLatin1String(widget->metaObject()->className()) + u' ' + widget->objectName());
        }
        return found;
    }

    const QString m_accents = u'e' + QString(50'000, QChar(0x301));
    std::optional<Lab::OwnNamespace> m_space;
};

const Suite<HugeTextTest> hugeTextSuite;

} // namespace Podhatch

#include "hugetexttest.moc"
