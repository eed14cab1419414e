#include "core/terminal/selection.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Faint text, joined emoji, and what a screen keeps for the next shell.
class ScreenTextTest : public QObject
{
    Q_OBJECT

private slots:
    void followsFaintText_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<bool>("isFaint");
        const auto row = [](const char *name, const QByteArray &output, bool isFaint) {
            QTest::newRow(name) << output << isFaint;
        };
        row("alone", "\x1b[2m", true);
        row("among others", "\x1b[0;38;5;0;02;48;2;0;0;22m", true);
        row("ended by 22", "\x1b[2m\x1b[22m", false);
        row("ended by 0", "\x1b[2;0m", false);
        row("ended by nothing", "\x1b[2m\x1b[m", false);
        row("ended by a last nothing", "\x1b[2;m", false);
        row("ended by a reset", "\x1b[2m\033c", false);
        row("ended by a soft reset", "\x1b[2m\x1b[!p", false);
        row("true colour", "\x1b[38;2;2;2;2m", false);
        row("indexed colour", "\x1b[48;5;2m", false);
        row("colons", "\x1b[38:2::2:2:2;4:2m", false);
        row("after colons", "\x1b[38:5:1;2m", true);
        row("a keyboard setting", "\x1b[>4;2m", false);
        row("saved", "\x1b[2m\0337\x1b[m\0338", true);
        row("saved without it", "\0337\x1b[2m\0338", false);
        row("saved for a full screen", "\x1b[2m\x1b[?1049h\x1b[m\x1b[?1049l", true);
    }

    void followsFaintText()
    {
        QFETCH(QByteArray, output);
        Screen screen;
        for (const char byte : QByteArray(output + 'x'))
            screen.feed({&byte, 1});
        QTEST(bool(screen.line(0).styleAt(0).faint), "isFaint");
    }

    void aFloodCanBeFaint()
    {
        Screen screen;
        screen.feed("a\x1b[2mb\x1b[22mc\x1b[2m");
        screen.feed(QByteArray("\r\nline").repeated(3000));
        QVERIFY(!screen.line(0).styleAt(0).faint && screen.line(0).styleAt(1).faint
                && !screen.line(0).styleAt(2).faint);
        QVERIFY(screen.line(2000).styleAt(0).faint);
    }

    // The widths are those of glibc's wcswidth().
    void joinsEmoji_data()
    {
        QTest::addColumn<QString>("emoji");
        QTest::addColumn<int>("width");
        QTest::newRow("family") << u"👨\u200d👩\u200d👧"_s << 6;
        QTest::newRow("skin tone") << u"👍🏽"_s << 4;
        QTest::newRow("both") << u"🧑🏿\u200d⚕\ufe0f"_s << 5;
        QTest::newRow("flag") << u"🇳🇴"_s << 2;
        QTest::newRow("flag by tags") << u"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"_s << 2;
        QTest::newRow("selector") << u"❤\ufe0f"_s << 1;
        QTest::newRow("keycap") << u"1\ufe0f\u20e3"_s << 1;
        QTest::newRow("recent") << u"\U0001fa77"_s << 2;
    }

    void joinsEmoji()
    {
        QFETCH(QString, emoji);
        QFETCH(int, width);
        Screen screen;
        screen.resize({4 + 2 * width, 5}); // The second one ends the row.
        for (const char byte : u"abc %1%1z"_s.arg(emoji).toUtf8())
            screen.feed({&byte, 1});
        QCOMPARE(screen.allText().trimmed(), u"abc %1%1z"_s.arg(emoji));
        QVERIFY(screen.cursor() == (CellPosition{1, 1}));
        for (int column = 0; column < 2 * width; ++column) {
            const int start = 4 + column / width * width;
            QCOMPARE(screen.line(0).clusterAt(4 + column), std::pair(start, start + width));
        }
        for (const Selection::Unit unit : {Selection::Unit::Character, Selection::Unit::Block}) {
            Selection selection(screen, unit, {0, 4});
            selection.extend(screen, {0, 5});
            QCOMPARE(selection.text(screen), emoji);
        }
    }

    void aControlOfTwoBytesIsOnlyShown()
    {
        Screen screen;
        screen.feed("a\xc2\x9b"
                    "2Jb");
        QCOMPARE(screen.allText().trimmed(), u"a\ufffd2Jb"_s);
    }

    void takesTheReportedFolder()
    {
        Screen screen;
        const auto after = [&screen](const QByteArray &address) {
            screen.feed(QByteArray("\x1b]7;" + address + "\x1b\\"));
            return screen.reportedFolder();
        };
        QCOMPARE(after("file://web-0/srv/a%20b%ff?#"), QByteArray("/srv/a b\xff?#"));
        screen.reset();
        QCOMPARE(screen.reportedFolder(), QByteArray("/srv/a b\xff?#"));
        QCOMPARE(after("file:///"), QByteArray("/"));
        for (const char *address : {"file://host", "https://host/path", "file:///a%00b", ""})
            QCOMPARE(after(address), QByteArray());
        QCOMPARE(after("file:///" + QByteArray(5000, 'a')), QByteArray());
    }

    void keepsTheAlternateScreenAsText()
    {
        Screen screen;
        screen.resize({20, 4});
        screen.feed("one\r\n$ vim\r\n");
        screen.keepAlternate();
        screen.feed("\x1b[?1049h\x1b[H\x1b[31mred\r\n\r\n~\x1b[2;3r\x1b[1");
        screen.keepAlternate();
        QVERIFY(!screen.isAlternate());
        screen.feed("new\r\nshell");
        QCOMPARE(screen.allText().trimmed(), u"one\n$ vim\nred\n\n~\nnew\nshell"_s);
        QCOMPARE(screen.line(2).styleAt(0).foreground, CellStyle::indexed | 1);
        QVERIFY(screen.line(5).styleAt(0) == CellStyle());
    }
};

const Suite<ScreenTextTest> screenTextSuite;

} // namespace Podhatch

#include "screentexttest.moc"
