#pragma once

#include "ui/kit/charts/sparkline.h"

#include <QAbstractButton>

namespace Podhatch {

// One of the overview's four large figures.
struct Figure
{
    using Share = std::pair<Tone, qsizetype>;

    QString title = {};
    QString value = {};  // "11.6". Empty if it is not known.
    QString unit = {};   // "of 32 cores"
    QString remark = {}; // Across from the title: "36%", "2 failing".
    Tone remarkTone = Tone::Muted;
    QString detail = {}; // For the tool tip and a screen reader.
    bool isStale = false;

    // Below the value comes the first of these that there is.
    QString note = {};
    QList<Share> squares = {}; // The worst first.
    Trace trace = {};
    double top = 0; // Of the trace. While that is a single point, it shows as a bar against this.
};

// How many things one square stands for, so that `shares` fit in `room` squares. A share is rounded up, so that one
// fault among thousands still shows.
qsizetype thingsPerSquare(const QList<Figure::Share> &shares, qsizetype room);

// It leads to the table behind the figure.
class FigureCard : public QAbstractButton
{
public:
    explicit FigureCard(const char *objectName);

    void setFigure(const Figure &figure);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QFont valueFont() const;
    void paintSquares(QPainter &painter, const QRect &area) const;

    Figure m_figure;
};

} // namespace Podhatch
