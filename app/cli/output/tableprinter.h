#pragma once

#include "app/syntax/arguments.h"
#include "core/cluster/resourcekind.h"
#include "core/resources/table.h"

namespace Podhatch {

// The formats of get that need only the server's table: the default, wide and name.
class TablePrinter
{
public:
    TablePrinter(const Arguments &arguments, bool hasSeveralKinds);

    // Rows of the kind that was printed last carry on its table. `event` fills the column of --output-watch-events.
    void print(const ResourceKind &kind, const Table &table, const QString &event = {});
    bool printsOnlyNames() const { return m_format == u"name"; }

private:
    bool isShown(const TableColumn &column) const { return !column.wideOnly || m_format == u"wide"; }
    QStringList headings(const QString &event) const;
    QStringList cellsOf(const TableRow &row, const QString &event) const;
    QString kindPrefix() const;

    const Arguments &m_arguments;
    QString m_format;
    QStringList m_labelColumns;
    bool m_showsKind;
    std::optional<ResourceKind> m_kind;
    QList<TableColumn> m_columns;
    QList<qsizetype> m_widths;
};

} // namespace Podhatch
