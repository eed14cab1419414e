#pragma once

#include "core/logs/logdocument.h"

#include <QAbstractScrollArea>
#include <QTextLayout>
#include <QTimer>

namespace Podhatch {

class AccessibleText;

// Shows a LogDocument. Only the lines on screen are laid out, so the length of the log costs nothing.
// The scroll bar counts lines; the wheel and the keys go by the strips that a wrapped line is drawn in.
class LogView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit LogView(const LogDocument &document, QWidget *parent = nullptr);
    ~LogView() override;

    void setWrapping(bool wraps);
    void setFollowing(bool follows); // It stays at the end.
    void setHighlight(const LogPattern &pattern);
    void showMatch(qint64 number); // -1 for none.
    void selectAll();

    qint64 topRow() const { return m_document.rowOf(m_top.number); }
    qint64 match() const { return m_match; }
    QString selectedText() const;
    QString visibleText() const;

signals:
    void followingChanged(bool follows);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    friend class LogReading;

    // A line's number, and a strip or a character in it.
    struct Spot
    {
        qint64 number = 0;
        int offset = 0;
        auto operator<=>(const Spot &) const = default; // NOLINT(modernize-use-nullptr): clang 14 misreads <=>
    };
    struct Placed
    {
        qint64 number;
        int top;
        std::unique_ptr<QTextLayout> layout;
    };

    QString textOf(qint64 number) const;
    std::unique_ptr<QTextLayout> layOut(qint64 number) const;
    std::vector<Placed> visibleLines() const;
    int stripHeight() const { return fontMetrics().height() + 1; }
    int stripsOnScreen() const { return std::max(viewport()->height() / stripHeight(), 1); }
    Spot moved(Spot from, int strips) const;
    Spot lastTop() const;
    Spot spotAt(QPoint position) const;
    QRect rectOf(Spot character) const; // Empty if its line is not on screen.
    void scrollTo(Spot top);
    void refresh();

    const LogDocument &m_document;
    AccessibleText *m_reading;
    LogPattern m_highlight;
    Spot m_top;
    Spot m_anchor;
    Spot m_cursor;
    qint64 m_match = -1;
    QTimer m_refreshTimer;
    bool m_wraps = false;
    bool m_follows = true;
    bool m_isSettingBar = false;
};

} // namespace Podhatch
