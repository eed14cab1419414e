#pragma once

#include "core/resources/table.h"

namespace Podhatch {

// What the user types above a table. A row must meet every word:
//   TEXT          is in its namespace or in a cell other than an age
//   KEY=VALUE     is a label; KEY= takes any value, and KEY!=VALUE is the opposite
//   status:TEXT   is in its status
//   cluster:TEXT  is in the name of its cluster, in a table that names clusters
//   is:unhealthy  it is failing or not ready
// A ! before a word turns it round.
class RowFilter
{
public:
    static constexpr int namespaceCell = -1;
    static constexpr int clusterCell = -2;

    explicit RowFilter(const QString &text = {});

    // The numbers of the cells that are searched, and of the status, or -1.
    bool accepts(const TableRow &row, const QList<int> &cells, int statusCell, const QString &cluster = {}) const;

private:
    struct Term
    {
        enum class Kind { Text, Label, Status, Cluster, Unhealthy };
        Kind kind;
        QString text;
        bool isNegated;
    };

    QList<Term> m_terms;
};

} // namespace Podhatch
