#pragma once

#include "core/terminal/grid.h"
#include "core/terminal/outputfilter.h"

#include <QObject>

#include <functional>
#include <optional>

struct VTerm;
struct VTermState;

namespace Podhatch {

// A terminal without a widget, over libvterm: bytes in, cells out; keys in, bytes out.
class Screen : public QObject
{
    Q_OBJECT

public:
    enum class CursorShape { Block, Underline, Bar };
    using Relocation = std::function<CellPosition(CellPosition)>;
    static constexpr size_t scrollbackLimit = 10'000;
    static constexpr size_t narrowedScrollbackLimit = 100'000; // Rows that the same text may take after a reflow.

    explicit Screen(QObject *parent = nullptr);
    ~Screen() override;

    void feed(QByteArrayView output);
    void resize(QSize cells); // The primary screen and the scrollback reflow.
    void reset();             // Leaves the modes of a program that died, and keeps the text.
    // Leaves the alternate screen, and adds its rows to the ordinary text. The cursor is then on a fresh line.
    void keepAlternate();
    void setDefaultColours(quint32 foreground, quint32 background); // For programs that ask. As 0xRRGGBB.
    QSize size() const { return m_primary.area().size(); }

    qint64 firstLine() const { return m_topLine - qint64(m_scrollback.size()); }
    qint64 topLine() const { return m_topLine; } // The first that is not scrollback.
    qint64 endLine() const { return m_topLine + size().height(); }
    Line line(qint64 number) const;
    bool wraps(qint64 number) const;
    std::pair<qint64, qint64> rowsOfLine(qint64 number) const; // The first, and one past the last.
    QString text(CellPosition from, CellPosition to) const;    // A wrapped line reads as one.
    QString allText() const;

    CellPosition cursor() const;
    bool isCursorVisible() const { return m_cursorVisible; }
    CursorShape cursorShape() const { return m_cursorShape; }
    bool isAlternate() const { return m_grid == &m_alternate; }
    bool isReversed() const { return m_reversed; }
    bool wantsMouse() const { return m_wantsMouse; }
    bool bracketsPaste();
    // The width has changed since the last output, so a shell may be about to draw its prompt again.
    bool expectsRedraw() const { return m_drawnLine.has_value(); }
    const QString &title() const { return m_title; } // Printable.
    // The absolute path that the shell last reported with OSC 7, or nothing. It is untrusted, and not printable.
    const QByteArray &reportedFolder() const { return m_folder; }

    static bool isMeaningful(int key, Qt::KeyboardModifiers modifiers, const QString &text);
    void pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text);
    void type(const QString &text);
    void paste(const QString &text);
    void moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers);
    void pressMouse(int button, bool pressed, Qt::KeyboardModifiers modifiers); // 4 and 5 are the wheel.
    void setFocused(bool focused);

signals:
    void changed(int firstRow, int endRow);                        // Rows of the screen, the cursor's included.
    void rearranged(const Podhatch::Screen::Relocation &relocate); // By a resize. It serves only during the signal.
    void titleChanged();
    void input(const QByteArray &bytes); // For the program.

private:
    struct Callbacks;

    // The last character written, unless the cursor has been moved since.
    struct Glyph
    {
        int row = -1;
        int start = -1;
        int end = -1;
    };

    // The cursor's line as the program drew it, before the width changed.
    struct DrawnLine
    {
        std::vector<Line> rows;
        QPoint caret; // Within those.
        int width = 0;
        int fullRowsAbove = 0;
    };

    static constexpr QSize largestSize{1000, 500};

    qsizetype appendPlainLines(QByteArrayView safe);
    void obey(const QByteArray &command);
    void scroll(QRect part, QPoint by);
    void erase(QRect part);
    Line &keepAnother(); // The scrollback's new last line, to be written over. It reuses the oldest one's memory.
    void touch(int firstRow, int endRow);
    void showChanges();

    // screenemulator.cpp
    void write(QByteArrayView safe);
    void carryOut(OutputFilter::Aside aside);
    void resizeEmulator();
    void correctRowSizes();
    QPoint caret() const; // The cursor on the screen. While a wrap is pending, it is one past the last column.
    void placeCaret(QPoint to);

    // screenlayout.cpp
    bool liftRows(int cursorRow);
    void lowerRows(qint64 top, qint64 cursorLine, bool wasFull);
    void replaceLines(qint64 from, qint64 to, const std::vector<Line> &rows, QPoint newCaret);
    void noteDrawnLine();
    qsizetype prepareForRedraw(QByteArrayView safe);

    // screeninput.cpp
    void sendInput();

    OutputFilter m_filter;
    Grid m_primary{{80, 24}};
    Grid m_alternate{{80, 24}};
    Grid *m_grid = &m_primary;
    VTerm *m_terminal;
    VTermState *m_state;
    std::deque<Line> m_scrollback;
    qint64 m_topLine = 0;
    CellStyle m_pen;
    Glyph m_lastGlyph;
    quint32 m_standsFor = 0;     // The character that is meant by the one that libvterm is writing.
    bool m_isPretending = false; // What libvterm is writing only moves its cursor.
    bool m_hasScrolledAll = false;
    bool m_hasHadDoubleRows = false;
    QPoint m_primaryCaret; // While the alternate screen shows.
    std::optional<QPoint> m_savedInPrimary;
    std::optional<QPoint> m_savedInAlternate;
    std::optional<DrawnLine> m_drawnLine;

    QByteArray m_input;
    QString m_title;
    QByteArray m_folder;
    std::array<quint32, 2> m_defaultColours{0xffffff, 0};
    int m_firstTouched = 0;
    int m_endTouched = 0;
    int m_cursorRow = 0;
    bool m_cursorVisible = true;
    CursorShape m_cursorShape = CursorShape::Block;
    bool m_reversed = false;
    bool m_wantsMouse = false;
};

} // namespace Podhatch
