#pragma once

#include "core/terminal/grid.h"
#include "core/terminal/outputfilter.h"

#include <QObject>

struct VTerm;
struct VTermState;

namespace Podhatch {

// A place in the terminal. Lines are numbered from the first ever shown, so scrolling does not move it.
struct CellPosition
{
    qint64 line = 0;
    int column = 0;

    auto operator<=>(const CellPosition &) const = default; // NOLINT(modernize-use-nullptr): clang 14 misreads <=>
};

// A terminal without a widget, over libvterm: bytes in, cells out; keys in, bytes out.
class Screen : public QObject
{
    Q_OBJECT

public:
    enum class CursorShape { Block, Underline, Bar };
    static constexpr size_t scrollbackLimit = 10'000;

    explicit Screen(QObject *parent = nullptr);
    ~Screen() override;

    void feed(QByteArrayView output);
    void resize(QSize cells);
    void reset(); // Leaves the modes of a program that died, and keeps the text.
    // Leaves the alternate screen, and adds its rows to the ordinary text. The cursor is then on a fresh line.
    void keepAlternate();
    void setDefaultColours(quint32 foreground, quint32 background); // For programs that ask. As 0xRRGGBB.
    QSize size() const { return m_primary.area().size(); }

    qint64 firstLine() const { return m_topLine - qint64(m_scrollback.size()); }
    qint64 topLine() const { return m_topLine; } // The first that is not scrollback.
    qint64 endLine() const { return m_topLine + size().height(); }
    Line line(qint64 number) const;
    bool wraps(qint64 number) const;
    QString text(CellPosition from, CellPosition to) const; // A wrapped line reads as one.
    QString allText() const;

    CellPosition cursor() const;
    bool isCursorVisible() const { return m_cursorVisible; }
    CursorShape cursorShape() const { return m_cursorShape; }
    bool isAlternate() const { return m_grid == &m_alternate; }
    bool isReversed() const { return m_reversed; }
    bool wantsMouse() const { return m_wantsMouse; }
    bool bracketsPaste();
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
    void changed(int firstRow, int endRow); // Rows of the screen, the cursor's included.
    void titleChanged();
    void input(const QByteArray &bytes); // For the program.

private:
    struct Callbacks;

    void write(QByteArrayView safe);
    qsizetype appendPlainLines(QByteArrayView safe);
    void obey(const QByteArray &command);
    void scroll(QRect part, QPoint by);
    Line &keepAnother(); // The scrollback's new last line, to be written over. It reuses the oldest one's memory.
    void touch(int firstRow, int endRow);
    void showChanges();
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
    int m_lastGlyphEnd = -1; // Its column, unless the cursor has been moved since.
    int m_lastGlyphRow = 0;
    bool m_hasScrolledAll = false;
    int m_primaryCursorRow = 0; // While the alternate screen shows.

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
