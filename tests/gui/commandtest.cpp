#include "tests/support/suite.h"
#include "ui/screen/terminalview.h"
#include "ui/window/commandlist.h"

#include <QFile>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The registry of commands by itself. finishtest looks for each command in a real window.
class CommandTest : public QObject
{
    Q_OBJECT

private slots:
    void noKeysClash() { QCOMPARE(clashesIn(all()), QStringList()); }

    void aClashIsFound_data()
    {
        QTest::addColumn<int>("scope");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QString>("other");
        QTest::newRow("in one tool") << int(Scope::Files) << "F5"_ba
                                     << "files.send";
        QTest::newRow("a second key") << int(Scope::Files) << "F12; Backspace"_ba
                                      << "files.up";
        QTest::newRow("a tool and the window") << int(Scope::Logs) << "Ctrl+Shift+K"_ba
                                               << "context.switch";
        QTest::newRow("a tool and a key that follows the focus") << int(Scope::Editor) << "Ctrl+Shift+T"_ba
                                                                 << "pod.shell";
        QTest::newRow("a row and its table") << int(Scope::Objects) << "Alt+Left"_ba
                                             << "table.back";
        QTest::newRow("two rows of one kind") << int(Scope::Objects) << "Ctrl+L"_ba
                                              << "pod.logs";
        QTest::newRow("a terminal hides a key") << int(Scope::Terminal) << "Ctrl+Shift+W"_ba
                                                << "tab.close";
    }

    void aClashIsFound()
    {
        QFETCH(int, scope);
        QFETCH(QByteArray, keys);
        QFETCH(QString, other);
        const Command added{.id = "added",
                            .scope = Scope(scope),
                            .text = u"Added"_s,
                            .keys = keys.constData(),
                            .appliesTo = Applies::toPods};
        QCOMPARE(clashesIn(all() << added), QStringList{other + " and added"_L1});
    }

    void eachCommandIsComplete()
    {
        QSet<QString> seen;
        for (const Command &command : all()) {
            const QString place = u"%1 in scope %2"_s.arg(QLatin1String(command.id)).arg(int(command.scope));
            QVERIFY2(!seen.contains(place), command.id);
            seen.insert(place);
            QVERIFY2(!command.text.isEmpty(), command.id);
            QVERIFY2(bool(command.run) != command.changes.has_value(), command.id);
            QVERIFY2(command.isInMenu || command.button || *command.keys, command.id);
            QVERIFY2(!command.icon || QFile::exists(u":/icons/%1.svg"_s.arg(QLatin1String(command.icon))), command.id);
            QVERIFY2((command.scope == Scope::Objects) == (command.appliesTo != nullptr), command.id);
            QVERIFY2(command.scope == Scope::Objects || !command.changes, command.id);
            for (const QKeySequence &keys : command.keySequences())
                QVERIFY2(keys.count() == 1 && keys[0].key() != Qt::Key_unknown, command.id);
        }
    }

    void keysThatFollowTheFocusPassATerminal()
    {
        for (const Command &command : all()) {
            for (const QKeySequence &keys : command.keySequences())
                QVERIFY2(!command.followsFocus || TerminalView::leavesToWindow(keys[0]), command.id);
        }
    }

private:
    static CommandGroup all() { return flattened(allCommands()); }

    static bool shareAKind(const Command &one, const Command &other)
    {
        ResourceKinds kinds = kindsForPods();
        kinds << ResourceKind::namespaces() << ResourceKind::events();
        for (ResourceKind &kind : kinds)
            kind.isScalable = kind.group == "apps"_L1;
        return std::ranges::any_of(
            kinds, [&](const ResourceKind &kind) { return one.appliesTo(kind) && other.appliesTo(kind); });
    }

    static bool workInOnePlace(const Command &one, const Command &other)
    {
        const auto either = [&](const auto &holds) { return holds(one, other) || holds(other, one); };
        // In a terminal, this key is meant to search the terminal.
        if (either([](const Command &a, const Command &b) {
                return a.id == "window.filter"_ba && b.id == "terminal.find"_ba;
            }))
            return false;
        if (one.scope == Scope::Objects && other.scope == Scope::Objects)
            return shareAKind(one, other);
        return one.scope == other.scope || either([](const Command &a, const Command &b) {
                   return a.scope == Scope::Window || a.followsFocus
                       || (a.scope == Scope::Objects && b.scope == Scope::Table);
               });
    }

    static QStringList clashesIn(const CommandGroup &commands)
    {
        QStringList clashes;
        for (qsizetype index = 0; index < commands.size(); ++index) {
            const Command &one = commands[index];
            for (const Command &other : commands.sliced(index + 1)) {
                const bool shareKeys = std::ranges::any_of(one.keySequences(), [&other](const QKeySequence &keys) {
                    return other.keySequences().contains(keys);
                });
                if (shareKeys && workInOnePlace(one, other))
                    clashes.append(u"%1 and %2"_s.arg(QLatin1String(one.id), QLatin1String(other.id)));
            }
        }
        return clashes;
    }
};

const Suite<CommandTest> commandSuite;

} // namespace Podhatch

#include "commandtest.moc"
