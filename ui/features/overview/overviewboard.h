#pragma once

#include "ui/features/overview/figurecard.h"
#include "ui/features/overview/overviewsection.h"

#include <QScrollArea>

class QGridLayout;

namespace Podhatch {

// The overview's cards and sections, arranged for the room that there is.
class OverviewBoard : public QScrollArea
{
    Q_OBJECT

public:
    OverviewBoard();

    QList<OverviewSection *> sections() const { return {problems, changes, nodes, warnings}; }
    void setUnchecked(const QString &text);

    FigureCard *const cpuCard = new FigureCard("cpuCard");
    FigureCard *const memoryCard = new FigureCard("memoryCard");
    FigureCard *const podsCard = new FigureCard("podsCard");
    FigureCard *const nodesCard = new FigureCard("nodesCard");
    OverviewSection *const problems;
    OverviewSection *const changes;
    OverviewSection *const nodes;
    OverviewSection *const warnings;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void reflow();
    void fitSections();

    QGridLayout *m_cards;
    QGridLayout *m_pair;
    QWidget *m_uncheckedLine;
    TextLabel *m_unchecked;
    std::pair<int, int> m_columns; // Of the cards and of the pair.
    QTimer m_fitting;
};

} // namespace Podhatch
