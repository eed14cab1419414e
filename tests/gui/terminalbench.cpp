#include "tests/gui/figures.h"
#include "tests/gui/user.h"
#include "ui/features/shell/shellpane.h"
#include "ui/screen/terminalview.h"

#include <malloc.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

class TerminalBench : public QObject
{
    Q_OBJECT

protected:
    // Ends the wait once a frame has been painted with the awaited text in it.
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Paint && m_loop && m_isShown())
            m_loop->quit();
        return false;
    }

private slots:
    void init()
    {
        if (qEnvironmentVariableIsSet("PODHATCH_BENCH_AGENT"))
            QCOMPARE(m_sandbox.cli({u"agent"_s, u"allow"_s}).status, 0);
        m_user = std::make_unique<User>(m_sandbox, StartPlace{{}, {}, false, u"gnu"_s});
        m_pane = m_user->see<ShellPane>("shellPane");
        m_pane->view().viewport()->installEventFilter(this);
        QTRY_SHOWS(*m_user, "terminal", "#"_L1);
        QCOMPARE(m_pane->lastingShell().has_value(), qEnvironmentVariableIsSet("PODHATCH_BENCH_AGENT"));
    }

    void cleanup()
    {
        m_pane->endShell();
        m_user.reset();
    }

    // From opening the shell on, as kubectl's time includes that too.
    void flood()
    {
        QElapsedTimer timer;
        timer.start();
        m_pane->run(u"seq 1 2000000; read _"_s);
        waitUntilPainted([this] { return lineAt(-1) == "2000000"_L1; });
        printFigure("seconds", double(timer.nsecsElapsed()) / 1e9);
    }

    void echo()
    {
        QList<double> times;
        for (int count = 0; count < 200; ++count) {
            QTest::qWait(30);
            const CellPosition before = m_pane->screen().cursor();
            QElapsedTimer timer;
            timer.start();
            QTest::keyClick(&m_pane->view(), 'x');
            waitUntilPainted([&] { return m_pane->screen().cursor() != before; });
            times.append(double(timer.nsecsElapsed()) / 1e9);
        }
        std::ranges::sort(times);
        printFigure("seconds", times.at(times.size() / 2));
    }

    void interrupt()
    {
        m_pane->screen().type(u"yes\r"_s);
        QEventLoop loop;
        QTimer::singleShot(3000, &loop, &QEventLoop::quit);
        loop.exec();
        QElapsedTimer timer;
        timer.start();
        m_pane->screen().pressKey(Qt::Key_C, Qt::ControlModifier, u"\x03"_s);
        waitUntilPainted([this] { return lineAt(0).contains(u'#'); });
        printFigure("seconds", double(timer.nsecsElapsed()) / 1e9);
    }

    void scrollback()
    {
        m_pane->screen().resize({120, 40});
        const size_t before = mallinfo2().uordblks;
        m_pane->run(u"seq -f 'the %0116g' 10100; echo end; read _"_s);
        waitUntilPainted([this] { return lineAt(-1) == "end"_L1; });
        QCOMPARE(m_pane->screen().line(m_pane->screen().firstLine()).size(), 120);
        printFigure("megabytes", double(mallinfo2().uordblks - before) / 1e6);
    }

private:
    QString lineAt(int fromCursor) const
    {
        return m_pane->screen().line(m_pane->screen().cursor().line + fromCursor).text(0, 40);
    }

    void waitUntilPainted(const std::function<bool()> &isShown)
    {
        QEventLoop loop;
        m_isShown = isShown;
        m_loop = &loop;
        QTimer::singleShot(patience, &loop, [] { qFatal("Nothing was painted."); });
        loop.exec();
    }

    Sandbox m_sandbox;
    std::unique_ptr<User> m_user;
    ShellPane *m_pane = nullptr;
    QPointer<QEventLoop> m_loop;
    std::function<bool()> m_isShown;
};

const Suite<TerminalBench> terminalBench;

} // namespace Podhatch

#include "terminalbench.moc"
