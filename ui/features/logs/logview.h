#pragma once

#include "ui/features/logs/logrow.h"

#include <QAbstractScrollArea>
#include <QCache>
#include <QTimer>

namespace Podhatch {

class AccessibleText;
class LogHeader;

// Shows a LogDocument. Only the lines on screen are laid out, so the length of the log costs nothing.
// The scroll bar counts lines; the wheel and the keys go by the strips that a line is drawn in. A line has several
// if it wraps or shows its fields. The further pieces of a long line of fields have none.
class LogView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit LogView(const LogDocument &document, QWidget *parent = nullptr);
    ~LogView() override;

    void setWrapping(bool wraps);
    void setRaw(bool isRaw);
    void setFollowing(bool follows); // It stays at the end.
    void setHighlight(const LogPattern &pattern);
    void setClusterColours(const QList<QColor> &colours); // By source.
    void toggleColumn(const QByteArray &key);
    void toggleFields();           // Of the current line.
    void showMatch(qint64 number); // -1 for none.
    void goTo(qint64 number);      // It becomes the current line, in the middle of the screen.
    void setMarked(qint64 number); // The line whose context is shown, or -1.
    void selectAll();

    qint64 topRow() const { return m_document.rowOf(m_top.number); }
    qint64 bottomRow() const;
    qint64 match() const { return m_match; }
    qint64 marked() const { return m_marked; }
    qint64 caret() const;     // The line with the caret, even off screen. -1 if there is none.
    qint64 current() const;   // The same, but -1 if it is not on screen.
    qint64 likeliest() const; // That one, or else the last on screen. -1 if there is none.
    std::optional<LogRow::Field> currentField() const;
    QByteArrayList columns() const;
    QByteArrayList keysOnScreen() const;
    // A line of fields is given as it was written, unless only a part of it is selected.
    QString selectedText() const;
    QString copiedText() const; // Without a selection: the current field's value, or the current line.
    QString visibleText() const;

signals:
    void followingChanged(bool follows);
    void placeChanged();                   // It has scrolled, or the caret has moved.
    void commandRequested(const char *id); // By a button on the current line.

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    friend class LogReading;

    static constexpr int margin = 6 * Metric::step;

    // A line's number, and a strip or a character in it.
    struct Spot
    {
        qint64 number = 0;
        int offset = 0;
        auto operator<=>(const Spot &) const = default; // NOLINT(modernize-use-nullptr): clang 14 misreads <=>
    };
    struct Laid
    {
        LogRow row;
        QTextLayout layout;
    };
    using LaidPtr = std::shared_ptr<const Laid>;
    struct Placed
    {
        qint64 number;
        int top;
        LaidPtr laid;
    };
    struct Button
    {
        QRect area;
        const char *icon;
        const char *command;
        QString text;
    };

    bool isShownAsWritten(qint64 number) const;
    bool isFolded(qint64 number) const;
    qint64 shownLineOf(qint64 number) const;
    QString writtenText(qint64 number) const;
    LaidPtr layOut(qint64 number) const;
    std::vector<Placed> visibleLines() const;
    int stripHeight() const { return fontMetrics().height() + 1; }
    int stripsOnScreen() const { return std::max(viewport()->height() / stripHeight(), 1); }
    int textLeft() const;
    Spot moved(Spot from, int strips) const;
    Spot lastTop() const;
    Spot spotAt(QPoint position) const;
    Spot stripOf(Spot character) const;
    QRect rectOf(Spot character) const; // Empty if its line is not on screen.
    QList<Button> buttonsAt(int y) const;
    std::optional<Button> buttonAt(QPoint position) const;
    void scrollTo(Spot top);
    void moveCaret(int strips, bool selects);
    void setCaret(Spot character, bool selects = false);
    void renumber(const LogDocument::Renumbering &newNumberOf);
    void fitColumns();
    void restyle();
    void refresh();
    void paintGround(QPainter &painter, const Placed &line) const;
    void paintButtons(QPainter &painter, int y) const;

    const LogDocument &m_document;
    AccessibleText *m_reading;
    LogHeader *m_header;
    LogLook m_look;
    LogDocument::Prefix m_laidPrefix;
    mutable QCache<qint64, LaidPtr> m_laid; // The cost is in characters.
    mutable bool m_isLaidDark = false;
    Spot m_top;
    Spot m_anchor{-1, 0};
    Spot m_cursor{-1, 0};
    std::optional<QPoint> m_pointer;
    std::optional<Spot>
        m_beforeClick; // The top before a click opened or closed a line. A double click takes that back.
    int m_wheelRest = 0;
    qint64 m_match = -1;
    qint64 m_marked = -1;
    QTimer m_refreshTimer;
    bool m_wraps = false;
    bool m_follows = true;
    bool m_isSettingBar = false;
    bool m_isClick = false; // The button is down, and has selected nothing yet.
    bool m_isSelecting = false;
};

} // namespace Podhatch
