#pragma once

#include "core/route/proxyprofile.h"

#include <QWidget>

namespace Podhatch {

// Draws the way from this computer to the cluster that a profile makes, or says why it makes none.
class ChainView : public QWidget
{
    Q_OBJECT

public:
    explicit ChainView(QWidget *parent = nullptr);

    void setChain(const ProxyProfile &profile, const QList<ProxyProfile> &all);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Stop
    {
        const char *icon;
        QString name;
        QString kind;
        bool isEdited = false;
    };

    static Stop stopOf(const ProxyProfile &profile);
    void paintStop(QPainter &painter, const QRect &area, const Stop &stop) const;

    QList<Stop> m_stops;
    QString m_problem;
};

} // namespace Podhatch
