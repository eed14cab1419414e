#include "app/cli/output/tableprinter.h"

#include "app/cli/output/console.h"
#include "core/base/text.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

TablePrinter::TablePrinter(const Arguments &arguments, bool hasSeveralKinds)
    : m_arguments(arguments)
    , m_format(arguments.value("output").toLower())
    , m_labelColumns(arguments.values("label-columns").join(u',').split(u',', Qt::SkipEmptyParts))
    , m_showsKind(hasSeveralKinds || arguments.has("show-kind"))
{
}

void TablePrinter::print(const ResourceKind &kind, const Table &table, const QString &event)
{
    if (table.rows.isEmpty())
        return;
    const std::optional<ResourceKind> before = std::exchange(m_kind, kind);
    if (printsOnlyNames()) {
        const QString prefix = kindPrefix();
        QString names;
        for (const TableRow &row : table.rows)
            names += prefix + printable(row.name) + u'\n';
        Console::print(names.toUtf8());
        return;
    }

    QList<QStringList> rows;
    if (before != kind) {
        m_columns = table.columns;
        m_widths.clear();
        if (!m_arguments.has("no-headers")) {
            Console::print(before ? "\n" : "");
            rows.append(headings(event));
        }
    }
    for (const TableRow &row : table.rows)
        rows.append(cellsOf(row, event));
    Console::printLikeKubectl(rows, m_widths);
}

QStringList TablePrinter::headings(const QString &event) const
{
    QStringList names;
    if (m_arguments.has("all-namespaces") && m_kind->isNamespaced)
        names.append(u"NAMESPACE"_s);
    if (!event.isEmpty())
        names.prepend(u"EVENT"_s);
    for (const TableColumn &column : m_columns) {
        if (isShown(column))
            names.append(column.name.toUpper());
    }
    for (const QString &key : m_labelColumns)
        names.append(printable(key.section(u'/', -1).toUpper()));
    if (m_arguments.has("show-labels"))
        names.append(u"LABELS"_s);
    return names;
}

QStringList TablePrinter::cellsOf(const TableRow &row, const QString &event) const
{
    QStringList cells;
    if (m_arguments.has("all-namespaces") && m_kind->isNamespaced)
        cells.append(printable(row.namespaceName));
    if (!event.isEmpty())
        cells.prepend(printable(event).leftJustified("MODIFIED"_L1.size()));
    bool owesKind = m_showsKind;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        const bool takesKind = m_columns[column].name == "Name"_L1 && std::exchange(owesKind, false);
        if (isShown(m_columns[column]))
            cells.append(takesKind ? QString(kindPrefix() + row.cells.value(column)) : row.cells.value(column));
    }
    if (m_labelColumns.isEmpty() && !m_arguments.has("show-labels"))
        return cells;

    QStringList labels = row.labels.split(u'\n', Qt::SkipEmptyParts);
    labels.sort();
    for (const QString &key : m_labelColumns)
        cells.append(printable(row.labels.section(u'\n' + key + u'=', 1, 1).section(u'\n', 0, 0)));
    if (m_arguments.has("show-labels"))
        cells.append(labels.isEmpty() ? u"<none>"_s : printable(labels.join(u',')));
    return cells;
}

QString TablePrinter::kindPrefix() const
{
    return printable(m_kind->groupKind().toLower()) + u'/';
}

} // namespace Podhatch
