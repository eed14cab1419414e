#include "tests/gui/user.h"
#include "ui/features/shell/shellpane.h"
#include "ui/screen/terminalcolours.h"
#include "ui/screen/terminalview.h"

#include <QScrollBar>
#include <QSplitter>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Real shells, in a pane whose width the user changes.
class ResizingTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup()
    {
        m_user.reset();
        m_sandbox.reset();
    }

    void aPromptIsNeitherDoubledNorLost_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::newRow("bash") << u"gnu"_s;
        QTest::newRow("ash") << u"busybox"_s;
    }

    void aPromptIsNeitherDoubledNorLost()
    {
        QFETCH(QString, pod);
        open(pod);
        Screen &screen = m_pane->screen();
        screen.type(uR"(PS1='> '; printf '\033[H\033[2J\033[3J%0150d\nabove\n' 7)"_s + u'\r');
        const QString output = u"7"_s.rightJustified(150, u'0') + "\nabove\n"_L1;
        const auto unbroken = [&screen] { return screen.allText().remove(u'\n').trimmed(); };
        QString expected = QString(output).remove(u'\n') + u'>';
        QTRY_COMPARE_WITH_TIMEOUT(unbroken(), expected, patience);
        const QString command = u"echo "_s + u"abcdefghi"_s.repeated(11);
        screen.type(command);
        expected += u' ' + command;
        QTRY_COMPARE_WITH_TIMEOUT(unbroken(), expected, patience);

        for (const int distance : {-250, 450, -200}) {
            const int before = screen.size().width();
            dragEdge(distance);
            QTRY_VERIFY_WITH_TIMEOUT(screen.size().width() != before && !screen.expectsRedraw(), patience);
            QTRY_COMPARE_WITH_TIMEOUT(unbroken(), expected, patience);
            QVERIFY(screen.allText().startsWith(output));
        }
    }

    void theViewStaysWithItsText()
    {
        open(u"gnu"_s);
        const Screen &screen = m_pane->screen();
        TerminalView &view = m_pane->view();
        m_pane->screen().type(u"seq -f 'row-%0140g' 200; echo done-$((6 * 7))\r"_s);
        QTRY_VERIFY_WITH_TIMEOUT(screen.allText().contains("done-42\n"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(view.verticalScrollBar()->value() > 200, patience);
        User::click(view.viewport()->mapToGlobal(view.viewport()->rect().center()));
        User::press(u"shift+Prior shift+Prior"_s);
        const auto topOfView = [&] { return screen.rowsOfLine(view.positionAt({}, false).line).first; };
        const auto textAtTop = [&] {
            return screen.text({topOfView(), 0}, {screen.endLine(), 0}).section(u'\n', 0, 0);
        };
        QTRY_VERIFY_WITH_TIMEOUT(topOfView() < screen.topLine() - screen.size().height(), patience);
        const QString top = textAtTop();
        view.select({screen, Selection::Unit::Line, {topOfView(), 0}});

        const int before = screen.size().width();
        dragEdge(-250);
        QTRY_VERIFY_WITH_TIMEOUT(screen.size().width() < before, patience);
        QCOMPARE(textAtTop(), top);
        QCOMPARE(view.selection().text(screen), top);
    }

    void faintTextIsFainterAndReadable()
    {
        for (const bool dark : {false, true}) {
            const QColor paper = colourOf(Token::Screen, dark);
            const auto distance = [&paper](const QColor &ink) {
                return std::abs(qGray(ink.rgb()) - qGray(paper.rgb()));
            };
            for (const QColor &ink : {colourOf(Token::Text, dark), terminalColour(1, dark), terminalColour(2, dark)}) {
                QVERIFY(distance(faintColour(ink, paper)) < distance(ink) * 0.85);
                QVERIFY(distance(faintColour(ink, paper)) > 60);
            }
        }
        QCOMPARE(faintColour(QColor(Qt::lightGray), QColor(Qt::white)), QColor(Qt::lightGray));
    }

private:
    // The left one of two panes.
    void open(const QString &pod)
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_user = std::make_unique<User>(*m_sandbox, StartPlace{{}, {}, false, pod});
        m_pane = m_user->see<ShellPane>("shellPane");
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        User::press(u"ctrl+shift+r"_s);
        const auto hasPrompt = [](ShellPane *pane) { return pane->screen().allText().contains(u'#'); };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::count_if(m_user->window.findChildren<ShellPane *>(), hasPrompt) == 2,
                                 patience);
        // The size and the keys reach the container by different streams.
        m_pane->screen().type(u"until stty size | grep -q ' %1$'; do sleep 0.1; done; echo is-$((6 * 7))\r"_s.arg(
            m_pane->screen().size().width()));
        QTRY_VERIFY_WITH_TIMEOUT(m_pane->screen().allText().contains("is-42\n"_L1), patience);
    }

    // In one step, so that the shell hears of one width however slow the machine is.
    void dragEdge(int distance) const
    {
        const QWidget *handle = static_cast<QSplitter *>(m_pane->parentWidget())->handle(1);
        const QPoint from = handle->mapToGlobal(handle->rect().center());
        User::xdo(u"mousemove %1 %2 mousedown 1 mousemove %3 %2 mouseup 1"_s.arg(from.x()).arg(from.y()).arg(
            from.x() + distance));
    }

    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<User> m_user;
    ShellPane *m_pane = nullptr;
};

const Suite<ResizingTest> resizingSuite;

} // namespace Podhatch

#include "resizingtest.moc"
