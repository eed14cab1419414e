#include "core/terminal/screen.h"
#include "core/terminal/screensearch.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ReflowTest : public QObject
{
    Q_OBJECT

private slots:
    void wrapsAndJoinsLinesInTheScrollbackToo()
    {
        Screen screen;
        screen.resize({10, 3});
        screen.feed("0123456789abcde\r\nshort\r\n\r\n$ ");
        screen.resize({6, 3});
        QCOMPARE(rowsOf(screen), u"012345|6789ab|cde|short||$"_s);
        QCOMPARE(screen.topLine(), 3);
        screen.resize({20, 3});
        QCOMPARE(rowsOf(screen), u"0123456789abcde|short||$"_s);
        QVERIFY(screen.cursor() == (CellPosition{3, 2}));
    }

    void neverSplitsAWideCharacterOrAnEmoji()
    {
        Screen screen;
        screen.feed("abcd中e\u0301f👍🏽\r\n");
        screen.resize({5, 24});
        QCOMPARE(rowsOf(screen), u"abcd|中e\u0301f|👍🏽"_s);
        screen.resize({80, 24});
        QCOMPARE(rowsOf(screen), u"abcd中e\u0301f👍🏽"_s);
    }

    void aColouredEndTakesNoRowsOfItsOwn()
    {
        Screen screen;
        screen.feed("\x1b[44mbar   \x1b[K\x1b[m\r\nnext");
        screen.resize({4, 24});
        QCOMPARE(rowsOf(screen), u"bar|next"_s);
        screen.resize({80, 24});
        QCOMPARE(screen.line(0).styleAt(79).background, CellStyle::indexed | 4);
    }

    void aColouredEndIsCutWhereNoScreenReaches()
    {
        Screen screen;
        screen.feed(QByteArray("\x1b[41m \x1b[42m ").repeated(2000) + "\x1b[m\r\nnext");
        screen.resize({70, 24});
        QCOMPARE(screen.line(0).size(), 1000);
        QCOMPARE(screen.line(0).styleAt(998).background, CellStyle::indexed | 1);
        QCOMPARE(screen.line(0).styleAt(999).background, CellStyle::indexed | 2);
        QCOMPARE(screen.allText().trimmed(), u"next"_s);
    }

    void linesOfDoubleSizeKeepIt()
    {
        Screen screen;
        screen.feed("0123456789ab\r\n\x1b#3big text\r\n\x1b#4big text\r\n\x1b#6wide text\r\n");
        screen.resize({10, 24});
        QCOMPARE(rowsOf(screen), u"0123456789|ab|big text|big text|wide|text"_s);
        QVERIFY(screen.line(3).scale == Line::Scale::DoubleBottom && screen.line(5).scale == Line::Scale::DoubleWidth);
        // libvterm knows where they are now.
        screen.feed("\x1b[2;10H");
        QCOMPARE(screen.cursor().column, 9);
        screen.feed("\x1b[6;10H");
        QCOMPARE(screen.cursor().column, 4);
        screen.resize({80, 24});
        QCOMPARE(rowsOf(screen), u"0123456789ab|big text|big text|wide text"_s);
    }

    void aPendingWrapStaysPending()
    {
        for (const int width : {5, 10, 7, 20}) {
            Screen screen;
            screen.resize({10, 5});
            screen.feed("01234567中");
            screen.resize({width, 6});
            screen.feed("x\r\ny");
            QCOMPARE(screen.allText().trimmed(), u"01234567中x\ny"_s);
        }
        Screen screen;
        screen.feed("0123456789");
        screen.resize({5, 24});
        screen.feed("\r\nnext");
        QCOMPARE(rowsOf(screen), u"01234|56789|next"_s);
    }

    void theSavedCursorFollowsItsText()
    {
        Screen screen;
        screen.feed("0123456789ab\0337cdef\r\nlast");
        screen.resize({5, 24});
        screen.feed("\0338C");
        QCOMPARE(screen.allText().trimmed(), u"0123456789abCdef\nlast"_s);
    }

    void onlyThePrimaryScreenReflows()
    {
        Screen screen;
        screen.feed("0123456789\r\n$ vim\x1b[?1049h\x1b[Habcdefghij\r\nk\0337");
        screen.resize({4, 24});
        QCOMPARE(screen.line(screen.topLine() + 1).text(0, 4), u"k"_s);
        QVERIFY(screen.cursor() == (CellPosition{screen.topLine() + 1, 1}));
        screen.feed("\x1b[?1049l!");
        QCOMPARE(rowsOf(screen), u"0123|4567|89|$ vi|m!"_s);
    }

    void aClearedScreenStaysClear()
    {
        Screen screen;
        screen.resize({5, 2});
        screen.feed("0123456789abcde\x1b[H\x1b[2J$ ");
        screen.resize({20, 2});
        QCOMPARE(screen.line(screen.topLine()).text(0, 20), u"$ "_s);
        screen.feed("\r\n\r\n\r\n\x1b[3J");
        QCOMPARE(screen.firstLine(), screen.topLine());
    }

    void aSelectionKeepsItsText()
    {
        Screen screen;
        screen.feed(QByteArray(QByteArray(70, '-') + " 中 a needle\r\n").repeated(40));
        Selection found = findInScreen(screen, u"中 a needle"_s, Qt::CaseSensitive, {9, 0}, true);
        Selection block(screen, Selection::Unit::Block, {0, 2});
        block.extend(screen, {2, 5});
        connect(&screen, &Screen::rearranged, &screen, [&](const Screen::Relocation &relocate) {
            found = found.relocated(relocate);
            block = block.relocated(relocate);
        });
        for (const int width : {36, 9, 72, 200}) {
            screen.resize({width, 10});
            QCOMPARE(found.text(screen), u"中 a needle"_s);
        }
        QCOMPARE(found.from().line, 5);
        QVERIFY(block.isEmpty());
    }

    void aFullScrollbackSurvivesANarrowPaneWithinItsBound()
    {
        Screen screen;
        QByteArray lines;
        for (int number = 0; number < 10'100; ++number)
            lines += QByteArray::number(number).leftJustified(50, '.') + "\r\n";
        screen.feed(lines);
        const QString before = screen.allText();
        const auto kept = [&screen] { return size_t(screen.topLine() - screen.firstLine()); };
        screen.resize({20, 24});
        screen.resize({80, 24});
        QCOMPARE(screen.allText(), before);

        screen.resize({4, 24});
        QCOMPARE(kept(), Screen::narrowedScrollbackLimit);
        screen.resize({40, 24});
        QVERIFY(kept() > Screen::scrollbackLimit);
        screen.feed(QByteArray("new\r\n").repeated(10'000));
        QCOMPARE(kept(), Screen::scrollbackLimit);
    }

    // What bash 5.2 and BusyBox 1.35 send, for a line of 12 cells.
    void aPromptThatIsDrawnAgainReplacesItself_data()
    {
        QTest::addColumn<int>("before");
        QTest::addColumn<QByteArray>("drawn");
        QTest::addColumn<int>("after");
        QTest::addColumn<QByteArray>("redrawn");
        const auto row = [](const char *name, int before, const QByteArray &drawn, int after,
                            const QByteArray &redrawn) { QTest::newRow(name) << before << drawn << after << redrawn; };
        row("bash, narrower", 20, "$ 0123456789", 5, "\r\x1b[K\r$ 0123456789");
        row("bash, wider", 5, "$ 0123456789", 20, "\r\x1b[K\r\x1b[A\x1b[K\r\x1b[A\x1b[K\r$ 0123456789");
        row("bash, on a fresh row", 6, "$ 0123456789 \r\x1b[K", 20,
            "\r\x1b[K\r\x1b[A\x1b[K\r\x1b[A\x1b[K\r$ 0123456789");
        row("bash, in the middle", 10, "$ 0123456789\x1b[A", 20, "\r\r\n\x1b[K\r\x1b[A\x1b[K\r$ 0123456789");
        row("bash, after a deletion", 10, "$ x0123456789\x1b[A\b\x1b[P\x1b[10G7\r\n89\x1b[K", 5,
            "\r\x1b[K\r\x1b[A\x1b[K\r$ 0123456789");
        row("ash, narrower", 10, "$ 01234567\r\r\n89", 7, "\x1b[1A\r$ 01234\r\r\n56789\x1b[J");
        row("ash, much narrower", 10, "$ 01234567\r\r\n89", 5, "\x1b[2A\r$ 012\r\r\n34567\r\r\n89\x1b[J");
        row("ash, wider", 5, "$ 012\r\r\n34567\r\r\n89", 20, "\x1b[2A\r$ 0123456789\x1b[J");
    }

    void aPromptThatIsDrawnAgainReplacesItself()
    {
        QFETCH(int, before);
        QFETCH(QByteArray, drawn);
        QFETCH(int, after);
        QFETCH(QByteArray, redrawn);
        for (const int height : {4, 24}) {
            Screen screen;
            screen.resize({before, height});
            const QByteArray above = "one\r\ntwo\r\n" + QByteArray(before, '=') + "\r\n";
            screen.feed(QByteArray(above + drawn));
            screen.resize({13, height});
            screen.resize({after, height});
            screen.feed(redrawn);
            QCOMPARE(screen.allText().remove(u'\n'), u"onetwo%1$ 0123456789"_s.arg(QString(before, u'=')));
        }
    }

    // One screen is resized at random while the text arrives. The other is too wide for anything to wrap.
    void resizingNeverChangesTheText()
    {
        const QByteArrayList pieces{"a",  "word ", "0123456789", "  ",       "中",       "e\u0301", "👍🏽",
                                    "🇳🇴", "🥰",  "❤️",     "\x1b[31m", "\x1b[44m", "\x1b[2m", "\x1b[m"};
        for (quint32 seed = 0; seed < 60; ++seed) {
            QRandomGenerator random(seed);
            Screen resized;
            Screen wide;
            wide.resize({1000, 24});
            for (int step = 1; step < 400; ++step) {
                const bool endsLine = step % 80 == 0 || random.bounded(12) == 0;
                const QByteArray piece = endsLine ? "\r\n" : pieces.at(random.bounded(int(pieces.size())));
                wide.feed(piece);
                const int cut = endsLine ? 0 : random.bounded(int(piece.size()));
                resized.feed(piece.first(cut));
                if (random.bounded(8) == 0)
                    resized.resize({random.bounded(4, 60), random.bounded(2, 12)});
                resized.feed(piece.sliced(cut));
            }
            QCOMPARE(resized.allText().trimmed(), wide.allText().trimmed());
            QCOMPARE(stylesOf(resized), stylesOf(wide));
            resized.resize(wide.size());
            QVERIFY2(resized.cursor() == wide.cursor(), QByteArray::number(seed));
        }
    }

private:
    static QString rowsOf(const Screen &screen)
    {
        QStringList rows;
        for (qint64 number = screen.firstLine(); number < screen.endLine(); ++number)
            rows.append(screen.line(number).text(0, screen.line(number).textEnd()));
        while (rows.last().isEmpty())
            rows.removeLast();
        return rows.join(u'|');
    }

    // Of each cell that has been written.
    static QList<quint32> stylesOf(const Screen &screen)
    {
        QList<quint32> styles;
        for (qint64 number = screen.firstLine(); number < screen.endLine(); ++number) {
            const Line line = screen.line(number);
            for (int column = 0; column < line.size(); ++column) {
                if (const CellStyle style = line.styleAt(column); line.at(column) > U' ')
                    styles << style.foreground << style.background << quint32(style.faint);
            }
        }
        return styles;
    }
};

const Suite<ReflowTest> reflowSuite;

} // namespace Podhatch

#include "reflowtest.moc"
