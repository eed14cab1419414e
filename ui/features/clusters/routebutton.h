#pragma once

#include "core/resources/tablewatch.h"
#include "ui/kit/theme.h"

#include <QAbstractButton>
#include <QDeadlineTimer>

namespace Podhatch {

// Draws the way from this computer to a cluster, and how far the traffic gets. Its text is the route as a sentence, and
// its accessible description is the chain in words.
class RouteButton : public QAbstractButton
{
    Q_OBJECT

public:
    explicit RouteButton(QWidget *parent = nullptr);

    void setCluster(const ClusterPtr &cluster);
    void setState(const WatchState &state); // Of the table, which is what shows whether the route works.

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {120, sizeHint().height()}; }

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Piece
    {
        QString text;
        Tone tone = Tone::Muted;
        std::optional<Tone> mark = {};
    };

    void lookUpRoute();
    void measure();
    Tone markOf(qsizetype stop) const;
    void refresh();
    int widthOf(const Piece &piece) const;

    ClusterPtr m_cluster;
    std::unique_ptr<QObject> m_scope; // Ends what concerned the previous cluster.
    QPointer<QObject> m_lookup;
    QPointer<QObject> m_measuring;
    std::optional<Route> m_route;
    WatchState m_state;
    std::optional<Error> m_failure; // On this route.
    bool m_hasAnswered = false;     // The server has, on this route, since the last failure.
    QString m_version;
    std::optional<qint64> m_latency; // In milliseconds.
    QDeadlineTimer m_nextMeasuring;
    QList<Piece> m_pieces;
};

} // namespace Podhatch
