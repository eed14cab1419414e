#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The table's bar, columns, history and pins, and the palette's search for objects.
class TableTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_space.emplace();
        const QString pod = u"{apiVersion: v1, kind: Pod, metadata: {name: %1, labels: {rank: '%2'}}, spec: {nodeName: "
                            u"%3, terminationGracePeriodSeconds: 0, containers: [{name: main, image: none}]}}"_s;
        const QString event = u"{apiVersion: v1, kind: Event, metadata: {name: %1}, reason: Test, message: %1, count: "
                              u"%2, firstTimestamp: '%2-01-01T00:00:00Z', lastTimestamp: '%2-01-01T00:00:00Z', "
                              u"involvedObject: {kind: ConfigMap, namespace: %3, name: %4}}"_s;
        m_space->create({pod.arg(u"cart"_s, u"10"_s, u"north"_s), pod.arg(u"storefront"_s, u"9"_s, u"south"_s),
                         u"{apiVersion: v1, kind: ConfigMap, metadata: {name: prices}}"_s,
                         u"{apiVersion: v1, kind: Secret, metadata: {name: prices-key}}"_s,
                         event.arg(u"earlier"_s, u"2020"_s, m_space->name, u"gone"_s),
                         event.arg(u"later"_s, u"2022"_s, m_space->name, u"prices"_s)});
    }

    void cleanupTestCase() { m_space.reset(); }

    void aFilterWithoutMatchesKeepsTheKeys()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        user.rowIn("resourceTable", u"cart"_s);
        mistypeAndMend(user, "resourceFilter", u"sto"_s, u"ref"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"storefront"_s}, patience);
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("resourceTable")->hasFocus(), patience);
        QTRY_SHOWS(user, "placeCount", "1 of 2"_L1);

        // A kind without rows hides the table that had the focus.
        user.goTo(u"daemonsets"_s);
        QTRY_SHOWS(user, "resourcePage", "No daemonsets"_L1);
        QVERIFY(QApplication::focusWidget()->isVisible());
        User::press(u"alt+Left"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("resourceTable")->hasFocus(), patience);
        user.fill("resourceFilter", u"nothing"_s);
        user.click("clearFilterButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").size(), 2, patience);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("resourceTable")->hasFocus(), patience);
    }

    void soDoTheFiltersOfTheTools()
    {
        const Sandbox sandbox;
        sandbox.write(u"notes"_s, {});
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"ctrl+l"_s);
        mistypeAndMend(user, "logFilter", u"no such "_s, u"line"_s);

        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"ctrl+shift+e"_s);
        QWidget *pane = user.see("localPane");
        user.rowIn("fileList", u"notes"_s, pane);
        mistypeAndMend(user, "fileFilter", u"not"_s, u"es"_s, pane);
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("fileList", pane)->hasFocus(), patience);

        user.click("systemButton", pane);
        user.chooseFromMenu("systemMenu", u"Another container"_s);
        user.rowIn("pickerTable", u"busybox"_s);
        mistypeAndMend(user, "pickerFilter", u"busy"_s, u"box"_s);
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see("pickerTable")->hasFocus(), patience);
    }

    void columnsAreArrangedByKeyAndByMouseAndRemembered()
    {
        const Sandbox sandbox;
        {
            const User user(sandbox, {{}, m_space->name});
            User::click(user.rowIn("resourceTable", u"cart"_s));
            QCOMPARE(headings(user), u"Name|Status|Ready|Restarts|CPU|Memory|Age"_s);
            User::press(u"alt+c"_s);
            user.see("columnsDialog")->activateWindow();
            QTRY_VERIFY_WITH_TIMEOUT(user.see("columnList")->hasFocus(), patience);
            User::press(u"Down Down space Down space Down space Down space Down Tab space space space space space"_s);
            QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Age|Status"_s, patience);
            user.fill("columnExpression", u"rank\n"_s);
            QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Age|Status|Rank"_s, patience);
            User::press(u"shift+Tab Down Tab"_s);
            User::type(u".spec.containers[x]\n"_s);
            QTRY_SHOWS(user, "columnCause", "cannot be read at \"x\""_L1);
            user.fill("columnExpression", u".spec.nodeName\n"_s);
            QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Age|Status|Rank|NodeName"_s, patience);
            User::press(u"Escape"_s);
            user.fill("resourceFilter", u"south"_s);
            QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"storefront"_s}, patience);
            User::press(u"Escape"_s);

            user.goTo(u"show details"_s);
            QTest::qWait(200); // For the columns to share the new room.
            User::click(headingArea(user, u"label:rank").center());
            QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").first(), u"storefront"_s, patience);
            User::drag(headingArea(user, u"label:rank").center(), headingArea(user, u"Age").center() - QPoint(10, 0));
            QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Rank|Age|Status|NodeName"_s, patience);
            const QRect name = headingArea(user, u"Name");
            User::drag(name.topRight() + QPoint(0, 10), name.topLeft() + QPoint(149, 10));
            QTRY_COMPARE_WITH_TIMEOUT(headingArea(user, u"Name").width(), 150, patience);
        }
        const User user(sandbox, {{}, m_space->name});
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), (QStringList{u"storefront"_s, u"cart"_s}), patience);
        QCOMPARE(headings(user), u"Name|Rank|Age|Status|NodeName"_s);
        QTRY_COMPARE_WITH_TIMEOUT(headingArea(user, u"Name").width(), 150, patience);
        user.goTo(u"configmaps"_s);
        QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Data|Age"_s, patience);
        User::press(u"alt+Left"_s);
        user.rowIn("resourceTable", u"cart"_s);
        user.goTo(u"reset the columns"_s);
        QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Name|Status|Ready|Restarts|CPU|Memory|Age"_s, patience);
        QVERIFY(user.workspace->settings().value(u"tableColumns").toObject().isEmpty());
    }

    void oddStoredValuesAreLeftOut()
    {
        const Sandbox sandbox;
        const QByteArray odd = "{'version':1,'pins':[7,{'kind':'unknown'}],'tableColumns':{'pods':{'order':3,'shown':{"
                               "'Name':false,'Age':false},'widths':{'Ready':-5,'Status':99999},'added':[null,{'path':'"
                               "['},{'label':'rank'},{'label':'rank'}]}}}";
        sandbox.write(u".config/podhatch/settings.json"_s, QByteArray(odd).replace('\'', '"'));
        const User user(sandbox, {{}, m_space->name});
        QCOMPARE(headings(user), u"Name|Status|Ready|Restarts|CPU|Memory|rank"_s);
        QTRY_COMPARE_WITH_TIMEOUT(headingArea(user, u"Status").width(), ColumnLayout::widest, patience);
    }

    void historyAndPinsBringBackTheFilter()
    {
        const Sandbox sandbox;
        {
            const User user(sandbox, {{}, m_space->name});
            user.rowIn("resourceTable", u"cart"_s);
            QVERIFY(!user.see("backButton")->isEnabled());
            user.click("problemsButton");
            user.fill("resourceFilter", u"rank=9\n"_s);
            User::press(u"ctrl+d"_s);
            user.goTo(u"configmaps"_s);
            const QPoint row = user.rowIn("resourceTable", u"prices"_s);
            User::xdo(u"mousemove %1 %2 click 8"_s.arg(row.x()).arg(row.y()));
            QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"storefront"_s}, patience);
            QVERIFY(user.see("problemsButton")->property("checked").toBool());
            User::xdo(u"click 9"_s);
            user.rowIn("resourceTable", u"prices"_s);
            user.click("backButton");
            user.rowIn("resourceTable", u"storefront"_s);
            User::press(u"alt+Right"_s);
            user.rowIn("resourceTable", u"prices"_s);
            QVERIFY(!user.see("forwardButton")->isEnabled());
        }
        const User user(sandbox);
        user.goTo(u"pinned rank"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"storefront"_s}, patience);
        QCOMPARE(user.textOf("resourceFilter"), u"rank=9"_s);
        user.goTo(u"secrets"_s);
        User::press(u"ctrl+d"_s);
        const auto *sidebar = user.see<QTreeWidget>("sidebar");
        QTRY_COMPARE_WITH_TIMEOUT(sidebar->topLevelItem(1)->childCount(), 2, patience);
        User::click(
            sidebar->viewport()->mapToGlobal(sidebar->visualItemRect(sidebar->topLevelItem(1)->child(0)).center()));
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"storefront"_s}, patience);
        User::xdo(u"click 3"_s);
        user.chooseFromMenu("pinMenu", u"Unpin"_s);
        QTRY_COMPARE_WITH_TIMEOUT(Pin::all(user.workspace->settings()), QList{Pin{u"secrets"_s}}, patience);
    }

    void eventsComeNewestFirstAndLeadToTheirObject()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        user.goTo(u"events"_s);
        QTRY_COMPARE_WITH_TIMEOUT(headings(user), u"Last seen|Type|Reason|Object|Count|Message"_s, patience);
        user.fill("resourceFilter", u"configmap/\n"_s);
        const ResourceModel &rows = user.see<ResourceTable>("resourceTable")->rows();
        QTRY_COMPARE_WITH_TIMEOUT(rows.rowCount(), 2, patience);
        QCOMPARE(rows.index(0, rows.columnNamed(u"Count")).data().toString(), u"2022"_s);
        User::press(u"Down Return"_s);
        QTRY_SHOWS(user, "windowWarning", "no longer exists"_L1);
        User::press(u"Up Return"_s);
        QTRY_SHOWS(user, "placeTitle", "ConfigMaps"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(selectedName(user), u"prices"_s, patience);
    }

    void thePaletteAddsObjectsBelowItsRows()
    {
        const Sandbox sandbox;
        const User user(sandbox, {{}, m_space->name});
        user.goTo(u"services"_s);
        User::press(u"ctrl+shift+p"_s);
        user.see("paletteField");
        // All at once, so that every answer comes after the last key.
        user.see<QLineEdit>("paletteField")->setText(u"pr"_s);
        const QStringList before = user.rowsOf("paletteList");
        QTRY_SHOWS(user, "paletteRemark", "Searching"_L1);
        QTRY_SHOWS(user, "paletteRemark", "Objects are from"_L1);
        const QStringList after = user.rowsOf("paletteList");
        QCOMPARE(after.mid(0, before.size()), before);
        QVERIFY(!before.contains("prices"_L1) && after.contains("prices"_L1) && after.contains("prices-key"_L1));
        QCOMPARE(user.see<QAbstractItemView>("paletteList")->currentIndex().row(), 0);

        User::type(u"qqq"_s);
        QTRY_SHOWS(user, "paletteEmpty", "Nothing matches"_L1);
        User::press(u"ctrl+a"_s);
        User::type(u"secret prices\n"_s);
        QTRY_SHOWS(user, "placeTitle", "Secrets"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(selectedName(user), u"prices-key"_s, patience);
    }

    void thePaletteSaysWhatARoleMayNotList()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"viewer"_s});
        user.goTo(u"secrets"_s);
        QTRY_SHOWS(user, "resourcePage", "You are not allowed"_L1);
        User::press(u"ctrl+shift+p"_s);
        user.see("paletteField");
        User::type(u"busybox"_s);
        QTRY_SHOWS(user, "paletteRemark", "You may not list"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("paletteList").contains("busybox"_L1), patience);
    }

    void theBarFitsANarrowTable()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.see("resourceTable");
        QWidget *bar = user.see("tableBar");
        for (const int width : {520, 660, 800, 1100}) {
            bar->resize(width, bar->height());
            QRegion taken;
            for (const QWidget *part : bar->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
                if (!part->isVisible())
                    continue;
                QVERIFY2(bar->rect().contains(part->geometry()) && !taken.intersects(part->geometry()),
                         qPrintable(u"%1 at %2"_s.arg(part->objectName()).arg(width)));
                taken += part->geometry();
            }
        }
        QCOMPARE(bar->height(), 48);
    }

private:
    // Enter must not take the focus from a filter that matches nothing.
    static void mistypeAndMend(const User &user, const char *filter, const QString &start, const QString &end,
                               QWidget *within = nullptr)
    {
        user.fill(filter, start + "z\n"_L1, within);
        User::press(u"BackSpace"_s);
        User::type(end);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<QLineEdit>(filter, within)->text(), QString(start + end), patience);
    }

    static QString headings(const User &user)
    {
        const QHeaderView *header = user.see<ResourceTable>("resourceTable")->header();
        QStringList shown;
        for (int position = 0; position < header->count(); ++position) {
            if (const int column = header->logicalIndex(position); !header->isSectionHidden(column))
                shown.append(header->model()->headerData(column, Qt::Horizontal).toString());
        }
        return shown.join(u'|');
    }

    // On the screen.
    static QRect headingArea(const User &user, QStringView id)
    {
        const auto *table = user.see<ResourceTable>("resourceTable");
        const int column = table->rows().columnNamed(id);
        return {table->header()->mapToGlobal(QPoint(table->columnViewportPosition(column), 0)),
                QSize(table->columnWidth(column), table->header()->height())};
    }

    static QString selectedName(const User &user)
    {
        const auto *table = user.see<ResourceTable>("resourceTable");
        return table->selectedRows().isEmpty() ? QString() : table->rows().row(table->selectedRows().first()).name;
    }

    std::optional<Lab::OwnNamespace> m_space;
};

const Suite<TableTest> tableSuite;

} // namespace Podhatch

#include "tabletest.moc"
