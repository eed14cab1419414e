#pragma once

#include "core/logs/logdocument.h"
#include "core/logs/loghistogram.h"
#include "ui/features/logs/recount.h"

#include <QWidget>

namespace Podhatch {

// The lines shown, as bars over time with their warnings and errors. A click or an arrow key chooses a bar.
class LogStrip : public QWidget
{
    Q_OBJECT

public:
    explicit LogStrip(const LogDocument &document, QWidget *parent = nullptr);

    const LogHistogram &histogram() const { return m_histogram; }
    QRectF slotOf(qsizetype index) const;
    void setPlace(qint64 from, qint64 to, qint64 current); // Times: of the lines on screen, and of the likeliest.

    QSize sizeHint() const override;

signals:
    void counted();
    void chosen(qint64 number);
    void left(); // The user wants to go on among the lines.

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    QObject *count(QObject *owner);
    QString timeText(qint64 time) const;
    QString describe(qsizetype index) const;
    QRectF plot() const;
    qsizetype nearestTo(qreal x) const; // Among the bars that have lines; -1 if none has.
    void choose(qsizetype index);
    void paintBar(QPainter &painter, qsizetype index, qint64 most) const;

    const LogDocument &m_document;
    LogHistogram m_histogram;
    Recount m_recount;
    qint64 m_from = 0;
    qint64 m_to = 0;
    qint64 m_current = 0;
    qsizetype m_hovered = -1;
};

QString countOfLines(qint64 count);
QString countOfErrors(qint64 count);

} // namespace Podhatch
