#pragma once

#include "core/usage/allowancecache.h"
#include "core/usage/usagewatch.h"
#include "ui/kit/charts/usagebar.h"
#include "ui/views/resourcebrowser.h"
#include "ui/views/tablecells.h"

namespace Podhatch {

// Gives a table of pods or nodes the columns CPU and Memory, and one of claims the column Used. It belongs to the
// browser. A cluster is asked only while one of them is on show, and not before its list is complete.
class UsageColumns : public QObject, public FigureCells
{
    Q_OBJECT

public:
    explicit UsageColumns(ResourceBrowser &browser);

    QList<Heading> headings(const ResourceKind &kind) const override;
    QString note(int figure) const override;
    std::optional<double> value(int figure, int part, const TableRow &row) const override;
    QVariant data(int figure, int part, const TableRow &row, int role) const override;
    int width(int figure, const QFont &font) const override;
    int numberRoom(int figure, const QFont &font) const override;
    void paint(QPainter &painter, const QRect &area, int figure, int row) const override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    // For one part of the table.
    struct Feed
    {
        Feed(const ClusterPtr &cluster, const ResourceKind &kind)
            : allowances(cluster, kind)
        {
        }

        UsageWatch watch;
        AllowanceCache allowances;
    };

    void startOver();
    void followSoon();
    void follow();
    void showFigures();
    void wantAllowances();
    bool isWanted() const;
    bool hasNone() const;
    QString sourceKey(int part) const;
    std::optional<Gauge> gaugeOf(int figure, int part, const TableRow &row) const;
    QString textOf(int figure, const Gauge &gauge) const;
    QString descriptionOf(int figure, int part, const TableRow &row) const;

    ResourceTable &m_table;
    ResourceModel &m_rows;
    QList<ResourceModel::Part> m_parts; // Those that m_feeds are for.
    std::vector<std::unique_ptr<Feed>> m_feeds;
    UsageQuery::Of m_of = UsageQuery::Of::Pods;
    QSet<QString> m_lacking; // Sources that gave no figures when last asked. Their columns start narrow.
    QTimer m_followTimer;
    QTimer m_allowanceTimer;
    bool m_isOnShow = false;
};

} // namespace Podhatch
