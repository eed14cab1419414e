#include "core/terminal/screen.h"
#include "core/terminal/screensearch.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ScreenTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsColoursAndAttributes()
    {
        Screen screen;
        screen.feed("a\x1b[1;31mb\x1b[0;4;48;2;1;2;3mc");
        const Line line = screen.line(0);
        QVERIFY(line.styleAt(0) == CellStyle());
        QVERIFY(line.styleAt(1).bold);
        QCOMPARE(line.styleAt(1).foreground, CellStyle::indexed | 1);
        QVERIFY(line.styleAt(2).underline);
        QCOMPARE(line.styleAt(2).background, CellStyle::rgb | 0x010203);
    }

    void decodesAcrossMessages()
    {
        Screen screen;
        for (const char *piece : {"a\xe2\x82", "\xac", "\xff", "中e\xcc\x81!"})
            screen.feed(piece);
        QCOMPARE(screen.allText().trimmed(), u"a€\ufffd中e\u0301!"_s);
        QCOMPARE(screen.cursor().column, 7);
    }

    void keepsBoundedScrollbackAndGivesItBackOnResize()
    {
        Screen screen;
        for (int number = 0; number < 10'100; ++number)
            screen.feed(QByteArray(QByteArray::number(number) + "\r\n"));
        QCOMPARE(screen.topLine() - screen.firstLine(), qint64(Screen::scrollbackLimit));
        QCOMPARE(screen.line(5000).text(0, 80), u"5000"_s);

        const QString before = screen.allText();
        screen.resize({60, 40});
        QCOMPARE(screen.allText(), before);
        QCOMPARE(screen.line(screen.topLine()).text(0, 80), u"10061"_s);
    }

    void fullScreenProgramsLeaveTheScreenAsItWas()
    {
        Screen screen;
        screen.feed("before\x1b[?1049h\x1b[2J\x1b[Hinside\x1b[?1000h");
        QVERIFY(screen.isAlternate() && screen.wantsMouse());
        QCOMPARE(screen.allText().trimmed(), u"inside"_s);
        screen.reset();
        QVERIFY(!screen.isAlternate() && !screen.wantsMouse());
        QCOMPARE(screen.allText().trimmed(), u"before"_s);
    }

    void wrappedLinesCopyAsOne()
    {
        Screen screen;
        screen.feed(QByteArray(QByteArray(100, 'x') + "\r\nnext"));
        QCOMPARE(screen.text({0, 0}, {2, 4}), QString(100, u'x') + "\nnext"_L1);
    }

    void aFullLineThatEndsIsNotWrapped()
    {
        Screen screen;
        const QByteArray full(80, 'x');
        for (const QByteArray &piece : {full, QByteArray("\r\n"), full, QByteArray("\x1b[1m"), QByteArray("on\r\n"),
                                        QByteArray(79, 'y'), QByteArray("中")})
            screen.feed(piece);
        QCOMPARE(screen.allText().trimmed(),
                 QString::fromUtf8(full + '\n' + full + "on\n" + QByteArray(79, 'y') + "中"));
    }

    void aNarrowerScreenLosesNoText()
    {
        Screen screen;
        screen.feed(QByteArray(QByteArray(70, 'x') + "\r\n"));
        screen.resize({20, 5});
        screen.resize({80, 24});
        QCOMPARE(screen.allText().trimmed(), QString(70, u'x'));
    }

    // A flood takes a shortcut past libvterm, and a trickle never does.
    void aFloodLooksLikeATrickle()
    {
        const QByteArrayList oddities{"\x1b[31;44m",
                                      "\x1b[1;32m",
                                      "\r\n",
                                      "\x1b[m",
                                      "\x1b[3;9r",
                                      "\x1b[r",
                                      "\x1b(0",
                                      "\x1b(B",
                                      "\x1b)0\x0e",
                                      "\x0f",
                                      "\x1b[4h",
                                      "\x1b[4l",
                                      "\x1b[H",
                                      "\x1b[?1049h",
                                      "\x1b[?1049l",
                                      "\x1b[99B",
                                      "\n",
                                      "\r",
                                      "\t",
                                      "ü",
                                      QByteArray(80, 'w'),
                                      QByteArray(200, 'w'),
                                      "\x1b#6"};
        for (quint32 seed = 0; seed < 60; ++seed) {
            QRandomGenerator random(seed);
            Screen flood;
            Screen trickle;
            for (int round = 0; round < 30; ++round) {
                QByteArray bytes;
                for (int line = 0; line < 60; ++line)
                    bytes += "line " + QByteArray::number(line)
                           + (random.bounded(40) == 0 ? oddities.at(random.bounded(int(oddities.size()))) : "")
                           + "\r\n";
                flood.feed(bytes);
                for (qsizetype at = 0; at < bytes.size(); at += 100)
                    trickle.feed(bytes.mid(at, 100));
            }
            QCOMPARE(flood.allText(), trickle.allText());
            QVERIFY(flood.cursor() == trickle.cursor());
            for (qint64 number = flood.firstLine(); number < flood.endLine(); ++number) {
                QVERIFY(flood.line(number).styleAt(0) == trickle.line(number).styleAt(0));
                QCOMPARE(flood.wraps(number), trickle.wraps(number));
            }
        }
    }

    void takesTitlesAndAnswersAboutColours()
    {
        Screen screen;
        screen.setDefaultColours(0, 0x16181c);
        screen.feed("\x1b]0;<b>wo");
        screen.feed("rk\xe2\x80\xae\a\x1b_hidden\x1b\\");
        QCOMPARE(screen.title(), uR"(<b>work\u202e)"_s);
        QCOMPARE(screen.allText().trimmed(), QString());
        QCOMPARE(inputOf(screen, [&] { screen.feed("\x1b]11;?\a"); }), QByteArray("\x1b]11;rgb:1616/1818/1c1c\x1b\\"));
    }

    void savesTheCharacterSetWithTheCursor()
    {
        Screen screen;
        screen.feed("\x1b(0q\0337\x1b(B\x1b[9Cq\0338q");
        QCOMPARE(screen.line(0).text(0, 80), u"──        q"_s);
    }

    void reportsTheMouse()
    {
        Screen screen;
        screen.feed("\x1b[?1002h\x1b[?1006h");
        QCOMPARE(inputOf(screen,
                         [&] {
                             screen.moveMouse({4, 2}, {});
                             screen.pressMouse(1, true, {});
                             screen.moveMouse({5, 2}, {});
                             screen.pressMouse(1, false, {});
                         }),
                 QByteArray("\x1b[<0;5;3M\x1b[<32;6;3M\x1b[<0;6;3m"));
    }

    void selectsByWordLineAndBlock()
    {
        Screen screen;
        screen.resize({10, 5});
        screen.feed("ab /var/log/x cd\r\nef 中 gh");
        QCOMPARE(Selection(screen, Selection::Unit::Word, {1, 1}).text(screen), u"/var/log/x"_s);
        QCOMPARE(Selection(screen, Selection::Unit::Line, {1, 1}).text(screen), u"ab /var/log/x cd"_s);
        Selection words(screen, Selection::Unit::Word, {2, 3});
        words.extend(screen, {1, 5});
        QCOMPARE(words.text(screen), u"cd\nef 中"_s);
        Selection block(screen, Selection::Unit::Block, {2, 0});
        block.extend(screen, {0, 2});
        QCOMPARE(block.text(screen), u"ab\ng/\nef"_s);
    }

    void findsTextAndLinksAcrossWraps()
    {
        Screen screen;
        screen.resize({20, 3});
        screen.feed("中 first needle\r\n(see https://a.test/Needle?x=1).\r\nfile:///etc/passwd\r\n\r\n\r\n");
        const Selection newest = findInScreen(screen, u"/needle"_s, Qt::CaseInsensitive, {screen.endLine(), 0}, false);
        QCOMPARE(newest.text(screen), u"/Needle"_s);
        QVERIFY(findInScreen(screen, u"needle"_s, Qt::CaseSensitive, newest.from(), true).from()
                == (CellPosition{0, 9}));
        QCOMPARE(linkAt(screen, {2, 1})->url, QUrl(u"https://a.test/Needle?x=1"_s));
        QVERIFY(!linkAt(screen, {1, 1}) && !linkAt(screen, {3, 5}));
    }

    void sendsKeys_data()
    {
        QTest::addColumn<QByteArray>("mode");
        QTest::addColumn<int>("keys");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char *name, QKeyCombination keys, const char *text, const QByteArray &bytes,
                            const QByteArray &mode = {}) {
            QTest::newRow(name) << mode << keys.toCombined() << text << bytes;
        };
        row("Ctrl+C", Qt::CTRL | Qt::Key_C, "\x03", "\x03");
        row("Ctrl+I", Qt::CTRL | Qt::Key_I, "\t", "\t");
        row("Ctrl+Space", Qt::CTRL | Qt::Key_Space, " ", QByteArray(1, '\0'));
        row("Shift+Return", Qt::SHIFT | Qt::Key_Return, "\r", "\r");
        row("Alt+F", Qt::ALT | Qt::Key_F, "f", "\033f");
        row("AltGr", Qt::CTRL | Qt::ALT | Qt::Key_Q, "@", "@");
        row("Up", Qt::Key_Up, "", "\x1b[A");
        row("application Up", Qt::Key_Up, "", "\x1bOA", "\x1b[?1h");
    }

    void sendsKeys()
    {
        QFETCH(QByteArray, mode);
        QFETCH(int, keys);
        QFETCH(QString, text);
        Screen screen;
        screen.feed(mode);
        const QKeyCombination combination = QKeyCombination::fromCombined(keys);
        QTEST(inputOf(screen, [&] { screen.pressKey(combination.key(), combination.keyboardModifiers(), text); }),
              "bytes");
    }

    void pastedTextCannotEndThePaste()
    {
        Screen screen;
        screen.feed("\x1b[?2004h");
        QCOMPARE(inputOf(screen, [&] { screen.paste(u"a\r\nb\x1b[201~rm\n"_s); }),
                 QByteArray("\x1b[200~a\rb[201~rm\r\x1b[201~"));
    }

    void neverAnswersAClipboardRead()
    {
        Screen screen;
        QCOMPARE(inputOf(screen, [&] { screen.feed("\x1b]52;c;?\a"); }), QByteArray());
    }

    void survivesWhatCrashesLibvterm_data()
    {
        QTest::addColumn<QByteArray>("beforeShrinking");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("saved cursor") << QByteArray("\x1b[24;80H\0337") << QByteArray("\0338x");
        QTest::newRow("text below the cursor") << QByteArray("\x1b#8") << QByteArray("x");
        QTest::newRow("margins") << QByteArray("\x1b[10;20r\x1b[?6h") << QByteArray("\033Dx");
        QTest::newRow("status request") << QByteArray() << QByteArray("\x1bP$qa\x1b\\x");
        QTest::newRow("parameters") << QByteArray() << "\x1b[" + QByteArray(5000, ';') + "mx";
        QTest::newRow("repeat") << QByteArray() << QByteArray("\x1b[5bx");
    }

    void survivesWhatCrashesLibvterm()
    {
        QFETCH(QByteArray, beforeShrinking);
        QFETCH(QByteArray, after);
        Screen screen;
        screen.feed(beforeShrinking);
        screen.resize({40, 4});
        screen.feed(after);
        QVERIFY_CONTAINS(screen.line(screen.cursor().line).text(0, 40), u'x');
    }

    void survivesRandomOutput()
    {
        const QByteArrayList pieces{"\x1b[",
                                    "\x1b[",
                                    "\x1b[?",
                                    "\x1b]",
                                    "\x1bP",
                                    "\x1b",
                                    "\x1b#",
                                    "\x1b(",
                                    "\x1b\\",
                                    "\a",
                                    ";",
                                    ";",
                                    ":",
                                    "0",
                                    "1",
                                    "2",
                                    "6",
                                    "38",
                                    "69",
                                    "99999999999",
                                    "1049",
                                    " ",
                                    "\r\n",
                                    "\t",
                                    "\b",
                                    "中",
                                    "\xcc\x81",
                                    "\xc2\x9b",
                                    "\xf0\x9f\x98\x80",
                                    "\xe2\x80\x8b",
                                    "h",
                                    "l",
                                    "m",
                                    "r",
                                    "s",
                                    "b",
                                    "H",
                                    "@",
                                    "'",
                                    "7",
                                    "8",
                                    "$"};
        for (quint32 seed = 0; seed < 300; ++seed) {
            QRandomGenerator random(seed);
            Screen screen;
            for (int step = 0; step < 2000; ++step) {
                screen.feed(random.bounded(5) == 0 ? QByteArray(1, char(random.bounded(128)))
                                                   : pieces.at(random.bounded(int(pieces.size()))));
                if (random.bounded(200) == 0)
                    screen.resize({random.bounded(1, 120), random.bounded(1, 50)});
            }
            screen.feed("\x18\033cok");
            QCOMPARE(screen.line(screen.cursor().line).text(0, 2), u"ok"_s);
        }
    }

private:
    static QByteArray inputOf(Screen &screen, const std::function<void()> &action)
    {
        QByteArray sent;
        const QObject scope;
        connect(&screen, &Screen::input, &scope, [&sent](const QByteArray &bytes) { sent += bytes; });
        action();
        return sent;
    }
};

const Suite<ScreenTest> screenSuite;

} // namespace Podhatch

#include "screentest.moc"
