#pragma once

#include <QIcon>
#include <QTabBar>
#include <QTimer>

class QToolButton;

namespace Podhatch {

// Flat tabs that share the room there is, and shorten their names to fit.
class TabStrip : public QTabBar
{
    Q_OBJECT

public:
    struct Label
    {
        QString name;
        QString remark; // Its context, in quiet text where there is room.
        QIcon icon;
        QColor colour; // Its cluster's, if that has one.
        bool isWaiting = false;
        bool isDead = false;     // Its icon is struck through.
        bool isModified = false; // Its icon has a dot.
    };

    static void paintGround(QPainter &painter, const QRect &area); // Also for the corner beside the tabs.

    explicit TabStrip(QWidget *parent = nullptr);

    void setLabels(const QList<Label> &labels); // One for each tab.
    QString shownName(int index) const { return m_fitted.value(index).name; }

    QSize minimumSizeHint() const override;

signals:
    void clicked(int index);                // With the left button, and not dragged.
    void draggedOff(QPoint globalPosition); // The current tab.

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override { return tabSizeHint(index); }
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    // What a tab has room for. The places are from its left edge.
    struct Fitted
    {
        QString name;
        QString remark;
        QFont font;
        int iconAt = -1;
        int nameAt = 0;
        bool hasRoomForMark = false;
    };

    int wantedWidth(const Label &label, bool withRemark) const;
    void shareWidth();
    void fitLabels();
    Fitted fitted(int index, const QStringList &names) const;
    void paintTab(QPainter &painter, int index) const;
    QToolButton *newMark(const char *objectName);
    void placeMarks();
    bool isOffStrip(QPoint position) const;

    QList<Label> m_labels;
    QList<int> m_widths;
    QList<Fitted> m_fitted;
    QToolButton *m_currentMark;
    QToolButton *m_hoverMark;
    QTimer m_marksDue;
    int m_hovered = -1;
    std::optional<QPoint> m_pressedAt;
    bool m_isCrowded = false;
    bool m_isDragging = false;
};

} // namespace Podhatch
