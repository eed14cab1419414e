#include "tests/support/sandbox.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"

#include <QtWidgets>

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The tokens and the style by themselves, in both themes.
class LookTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("dark");
        QTest::newRow("light") << false;
        QTest::newRow("dark") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, dark);
        applyAppearance(dark ? Appearance::Dark : Appearance::Light);
        QCOMPARE(isDark(), dark);
    }

    void theMeasureIsWcags()
    {
        QCOMPARE(contrast(Qt::black, Qt::white), 21.0);
        QCOMPARE(qRound(contrast(QColor(0x76, 0x76, 0x76), Qt::white) * 100), 454);
    }

    void textIsReadableOnEveryGround()
    {
        QList<QColor> grounds = surfaces() << colourOf(Token::Selection);
        for (const Token ground : {Token::Page, Token::Panel, Token::Sidebar})
            grounds << over(colourOf(ground), colourOf(Token::Hover));
        QList<QColor> inks{QApplication::palette().color(QPalette::PlaceholderText),
                           QApplication::palette().color(QPalette::Link)};
        for (const Tone tone : tones())
            inks << colourOf(tone);
        QCOMPARE(below(4.5, inks, grounds), QString());

        QList<QColor> pressed;
        for (const QColor &ground : surfaces())
            pressed << over(ground, colourOf(Token::Pressed));
        QCOMPARE(below(4.5, {colourOf(Token::Text)}, pressed), QString());
    }

    void selectedAndFoundTextIsReadable()
    {
        const QPalette palette = QApplication::palette();
        QCOMPARE(below(4.5, {palette.color(QPalette::HighlightedText)}, {palette.color(QPalette::Highlight)}),
                 QString());
        QCOMPARE(below(4.5, {palette.color(QPalette::ToolTipText)}, {palette.color(QPalette::ToolTipBase)}), QString());
        QCOMPARE(below(4.5, {colourOf(Token::OnMatch)}, {colourOf(Token::Match), colourOf(Token::CurrentMatch)}),
                 QString());
    }

    void terminalsAndLogsAreReadable()
    {
        QList<QColor> inks{colourOf(Token::Text)};
        for (int index = 0; index < 16; ++index) {
            if (isDark() ? index != 0 : index % 8 != 7) // Those are the screen's own end of the scale.
                inks << terminalColour(index, isDark());
        }
        QCOMPARE(below(4.5, inks, {colourOf(Token::Screen), colourOf(Token::Page)}), QString());
        QCOMPARE(below(4.5, {colourOf(Token::Text)}, {over(colourOf(Token::Screen), colourOf(Token::ScreenSelection))}),
                 QString());
        inks.clear();
        for (int source = 0; source < 360; ++source)
            inks << seriesColour(source);
        QCOMPARE(below(4.5, inks, {colourOf(Token::Page)}), QString());
    }

    void outlinesAndFocusStandOut()
    {
        QCOMPARE(below(3, {colourOf(Token::Outline)}, surfaces()), QString());
        QCOMPARE(below(3, {colourOf(Token::Accent)}, surfaces() << colourOf(Token::Selection)), QString());
    }

    void filledButtonsAreReadableInEveryState()
    {
        QPushButton primary;
        makePrimary(primary);
        QPushButton destructive;
        makeDestructive(destructive);
        QList<QColor> fills;
        for (const QPushButton *button : {&primary, &destructive}) {
            for (const QStyle::State state : {QStyle::State_None, QStyle::State_MouseOver, QStyle::State_Sunken}) {
                QStyleOptionButton option;
                option.rect = {0, 0, 40, Metric::control};
                option.state = state | QStyle::State_Enabled;
                QImage picture(option.rect.size(), QImage::Format_RGB32);
                picture.fill(colourOf(Token::Page));
                QPainter painter(&picture);
                button->style()->drawControl(QStyle::CE_PushButton, &option, &painter, button);
                fills << picture.pixelColor(option.rect.center());
            }
        }
        QCOMPARE(fills[0], colourOf(Token::Accent));
        QCOMPARE(fills[3], colourOf(Token::Fault));
        QCOMPARE(below(4.5, {colourOf(Token::OnFill)}, fills), QString());
    }

    void aFieldShowsOnEveryBanner()
    {
        for (const Tone tone : tones()) {
            Notice banner(Notice::Form::Banner);
            banner.present("lock", tone, u"The proxy wants a login"_s);
            auto *field = new QLineEdit;
            field->setFocusPolicy(Qt::NoFocus);
            banner.setExtra(field);
            field->show();
            const QImage picture = banner.grab().toImage();
            const QPoint edge = field->mapTo(&banner, QPoint(field->width() / 2, 0));
            QCOMPARE(picture.pixelColor(edge - QPoint(0, 1)), tintOf(tone));
            QCOMPARE(below(3, {picture.pixelColor(edge)}, {tintOf(tone), picture.pixelColor(edge + QPoint(0, 2))}),
                     QString());
        }
    }

    void onlyTheFirstRealButtonOfANoticeIsFilled()
    {
        const auto isFilled = [](QPushButton *button) {
            return button->grab().toImage().pixelColor(4, button->height() / 2) == colourOf(Token::Accent);
        };
        Notice banner(Notice::Form::Banner);
        banner.present("failed", Tone::Bad, u"Failed"_s);
        QVERIFY(isFilled(banner.addButton(u"Retry"_s, "first", [] {})));
        QVERIFY(!isFilled(banner.addButton(u"Examine"_s, "second", [] {})));
        banner.present("failed", Tone::Bad, u"Failed"_s);
        QVERIFY(!isFilled(banner.addDismissButton()));

        banner.present("lock", Tone::Warning, u"The proxy wants a login"_s);
        auto *form = new QWidget;
        auto *submit = new QPushButton(u"Log in"_s, form);
        banner.setExtra(form);
        QVERIFY(!isFilled(banner.addButton(u"Examine"_s, "first", [] {})));
        QVERIFY(isFilled(submit));
    }

    void tabShowsTheFocusOnEveryControl()
    {
        QWidget window;
        auto *tool = new QToolButton;
        auto *primary = new QPushButton(u"Go"_s);
        makePrimary(*primary);
        auto *list = new QListWidget;
        list->addItem(u"Row"_s);
        auto *table = new QTreeWidget;
        styleAsTable(table);
        table->addTopLevelItem(new QTreeWidgetItem(QStringList{u"Row"_s}));
        auto *tabs = new QTabBar;
        tabs->addTab(u"Tab"_s);
        const QList<QWidget *> controls{new QPushButton(u"Go"_s),
                                        primary,
                                        tool,
                                        new QLineEdit,
                                        new QSpinBox,
                                        new QComboBox,
                                        new QCheckBox(u"Box"_s),
                                        new QRadioButton(u"One"_s),
                                        list,
                                        table,
                                        new QListWidget,
                                        new QScrollArea,
                                        tabs};
        auto *layout = new QVBoxLayout(&window);
        auto *start = new QLineEdit;
        layout->addWidget(start);
        for (QWidget *control : controls)
            layout->addWidget(control);
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window, patience));
        start->setFocus();
        for (QWidget *control : controls) {
            const QImage before = control->grab().toImage();
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QVERIFY2(control->hasFocus(), control->metaObject()->className());
            const QImage after = control->grab().toImage();
            int changed = 0;
            for (int at = 0; at < after.width() * after.height(); ++at) {
                const QPoint pixel(at % after.width(), at / after.width());
                changed += contrast(before.pixelColor(pixel), after.pixelColor(pixel)) >= 3 ? 1 : 0;
            }
            QVERIFY2(changed >= 60, control->metaObject()->className());
        }
    }

    void aScrollBarCanBePagedAndDraggedToItsEnd()
    {
        QScrollBar bar(Qt::Vertical);
        bar.setRange(0, 200'000);
        bar.setPageStep(20);
        bar.resize(bar.sizeHint().width(), 300);
        bar.show();
        QVERIFY(QTest::qWaitForWindowExposed(&bar, patience));
        QTest::mouseClick(&bar, Qt::LeftButton, {}, {5, 200});
        QCOMPARE(bar.value(), 20);
        QTest::mousePress(&bar, Qt::LeftButton, {}, {5, 20});
        QTest::mouseMove(&bar, {5, 299});
        QTest::mouseRelease(&bar, Qt::LeftButton, {}, {5, 299});
        QCOMPARE(bar.value(), bar.maximum());
    }

    void aSplitterIsThinButEasyToGrip()
    {
        QSplitter splitter;
        splitter.addWidget(new QWidget);
        splitter.addWidget(new QWidget);
        splitter.resize(300, 100);
        splitter.show();
        QVERIFY(QTest::qWaitForWindowExposed(&splitter, patience));
        const int line = splitter.widget(0)->width();
        QCOMPARE(splitter.widget(1)->x(), line + 1);
        for (const int x : {line - 2, line + 2})
            QVERIFY(splitter.handle(1)->geometry().contains(x, 50));
    }

    void controlsAreOfOneHeight()
    {
        QCOMPARE(QPushButton(icon("run"), u"Go"_s).sizeHint().height(), Metric::control);
        QCOMPARE(QToolButton().sizeHint().height(), Metric::control);
        QCOMPARE(QLineEdit().sizeHint().height(), Metric::control);
        QCOMPARE(QComboBox().sizeHint().height(), Metric::control);
        QCOMPARE(QSpinBox().sizeHint().height(), Metric::control);
        QListWidget list;
        list.addItem(u"Row"_s);
        QCOMPARE(list.sizeHintForRow(0), Metric::row);
    }

    void digitsLineUp()
    {
        const auto drawn = [](const QString &text) {
            QImage picture(120, Metric::row, QImage::Format_RGB32);
            picture.fill(Qt::white);
            QPainter painter(&picture);
            paintNumber(painter, picture.rect(), text);
            return picture;
        };
        // The first digit is in the same place, whatever follows it.
        const QRect first(0, 0, 120 - numberWidth(QApplication::font(), u"000Mi"_s) - 2, Metric::row);
        QCOMPARE(drawn(u"7111Mi"_s).copy(first), drawn(u"7000Mi"_s).copy(first));
        QVERIFY(drawn(u"7111Mi"_s).copy(first) != drawn(u"111Mi"_s).copy(first));
    }

    void namesAreDrawnLetterForLetter()
    {
        for (const QFont &font : {QApplication::font(), fixedFont()}) {
            const QString name = u"web-5x9->a!=b"_s;
            QTextLayout layout(name, font);
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            const QGlyphRun run = layout.glyphRuns().value(0);
            QCOMPARE(run.glyphIndexes(), run.rawFont().glyphIndexesForString(name));
        }
    }

private:
    static QList<Tone> tones() { return {Tone::Text, Tone::Muted, Tone::Accent, Tone::Good, Tone::Warning, Tone::Bad}; }

    // Whatever a control may stand on. Pills have the tints too.
    static QList<QColor> surfaces()
    {
        QList<QColor> grounds{colourOf(Token::Page), colourOf(Token::Sidebar), colourOf(Token::Panel)};
        for (const Tone tone : tones())
            grounds << tintOf(tone);
        return grounds;
    }

    static QColor over(const QColor &ground, const QColor &wash) { return blend(ground, wash, wash.alphaF()); }

    // https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio
    static double contrast(const QColor &one, const QColor &other)
    {
        const auto luminance = [](const QColor &colour) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
        };
        const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return std::max(ratio, 1 / ratio);
    }

    static QString below(double least, const QList<QColor> &inks, const QList<QColor> &grounds)
    {
        QStringList failures;
        for (const QColor &ink : inks) {
            for (const QColor &ground : grounds) {
                if (const double ratio = contrast(ink, ground); ratio < least)
                    failures << u"%1 on %2: %3"_s.arg(ink.name(), ground.name()).arg(ratio, 0, 'f', 2);
            }
        }
        return failures.join(", "_L1);
    }
};

const Suite<LookTest> lookSuite;

} // namespace Podhatch

#include "looktest.moc"
