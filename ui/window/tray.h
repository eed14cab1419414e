#pragma once

#include "ui/features/transfers/transferlist.h"

#include <QTimer>

class QBoxLayout;
class QScrollArea;

namespace Podhatch {

class Frame;

// Holds what comes and goes by itself: the window's notices, transfers and forwards. It stands at the foot of a side
// column, so that it never moves or covers the table or a tool. With no side column on screen it is a drawer, which
// only the user opens; the status bar then speaks for it.
class Tray : public QWidget
{
    Q_OBJECT

public:
    Tray(Frame &frame, TransferList *transfers, QWidget *window);

    void addNotices(QWidget *notices); // A Notice, or a widget whose children are.
    void open();                       // With the focus.
    void fold();
    bool hasFocusInside() const { return isAncestorOf(window()->focusWidget()); }
    ActivitySummary summary() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, 0}; }

signals:
    void changed();
    void focusReleased();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    enum class State {
        Usual,  // It shows while it holds something and has a column.
        Opened, // By the user: as a drawer, or empty.
        Folded, // By the user, until there is news.
    };
    using News = std::pair<QWidget *, QString>;

    void follow(QObject *notices);
    void schedule();
    void scrollTo(QWidget *part);
    QList<News> news() const;
    void place();
    void fit();
    void fitScrollBar();
    void refresh();

    Frame &m_frame;
    TransferList *m_transfers;
    QWidget *m_header;
    QScrollArea *m_scroll;
    QBoxLayout *m_notices;
    QWidget *m_nothing;
    QBoxLayout *m_foot = nullptr;
    State m_state = State::Usual;
    QList<News> m_news;                  // Its pointers are only compared.
    QMetaObject::Connection m_following; // Keeps the latest news in sight.
    QTimer m_timer;
};

} // namespace Podhatch
