#pragma once

#include "core/terminal/line.h"
#include "core/terminal/outputfilter.h"

#include <QObject>
#include <QPoint>
#include <QSize>

#include <deque>

struct VTerm;
struct VTermScreen;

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
    QSize size() const { return m_size; }

    qint64 firstLine() const { return m_topLine - qint64(m_scrollback.size()); }
    qint64 topLine() const { return m_topLine; } // The first that is not scrollback.
    qint64 endLine() const { return m_topLine + m_size.height(); }
    Line line(qint64 number) const;
    QString text(CellPosition from, CellPosition to) const; // A wrapped line reads as one.
    QString allText() const;

    CellPosition cursor() const;
    bool isCursorVisible() const { return m_cursorVisible; }
    CursorShape cursorShape() const { return m_cursorShape; }
    bool isAlternate() const { return m_alternate; }
    bool wantsMouse() const { return m_wantsMouse; }

    // Returns false for a key that means nothing to a terminal.
    bool pressKey(int key, Qt::KeyboardModifiers modifiers, const QString &text);
    void type(const QString &text);
    void paste(const QString &text);
    void moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers);
    void pressMouse(int button, bool pressed, Qt::KeyboardModifiers modifiers); // 4 and 5 are the wheel.

signals:
    void changed(int firstRow, int endRow); // Rows of the screen, the cursor's included.
    void input(const QByteArray &bytes);    // For the program.

private:
    struct Callbacks;

    void touch(int firstRow, int endRow);
    void flush();

    VTerm *m_terminal;
    VTermScreen *m_screen;
    OutputFilter m_filter;
    QSize m_size{80, 24};
    std::deque<Line> m_scrollback;
    qint64 m_topLine = 0;
    QByteArray m_input;
    int m_firstTouched = 0;
    int m_endTouched = 0;
    int m_cursorRow = 0;
    bool m_cursorVisible = true;
    CursorShape m_cursorShape = CursorShape::Block;
    bool m_alternate = false;
    bool m_wantsMouse = false;
};

} // namespace Podhatch
