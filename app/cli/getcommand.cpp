#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/api/apicall.h"
#include "core/api/resourcequery.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/yamlwriter.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<int> printObjects(Invocation &run, const ClusterPtr &cluster, const ResourceQuery &query, bool asYaml)
{
    const Result<QJsonObject> fetched = run.await(requestObject(cluster, {"GET", query.target(), {}, {}}, nullptr));
    if (!fetched)
        return fetched.error();
    QJsonObject object = *fetched;

    // As kubectl prints them: a plain List of objects that name their kind, without managedFields.
    const auto tidied = [&query](QJsonObject item) {
        QJsonObject metadata = item[u"metadata"].toObject();
        metadata.remove(u"managedFields");
        item.insert(u"metadata", metadata);
        item.insert(u"apiVersion", query.kind.apiVersion());
        item.insert(u"kind", query.kind.kind);
        return item;
    };
    if (query.name.isEmpty()) {
        QJsonArray items;
        for (const auto &item : object[u"items"].toArray())
            items.append(tidied(item.toObject()));
        object = {{u"apiVersion"_s, u"v1"_s},
                  {u"kind"_s, u"List"_s},
                  {u"items"_s, items},
                  {u"metadata"_s, QJsonObject{{u"resourceVersion"_s, QString()}}}};
    } else {
        object = tidied(object);
    }
    Console::print(asYaml ? toYaml(object) : QJsonDocument(object).toJson());
    return 0;
}

void printRows(const Table &table, bool withNamespace, bool wide)
{
    const auto shown = [&](const QString &first, const std::function<QString(qsizetype)> &cell) {
        QStringList cells = withNamespace ? QStringList{first} : QStringList();
        for (qsizetype column = 0; column < table.columns.size(); ++column) {
            if (wide || !table.columns[column].wideOnly)
                cells.append(cell(column));
        }
        return cells;
    };
    QList<QStringList> rows{
        shown(u"NAMESPACE"_s, [&table](qsizetype column) { return table.columns[column].name.toUpper(); })};
    for (const TableRow &row : table.rows)
        rows.append(shown(printable(row.namespaceName), [&row](qsizetype column) { return row.cells.value(column); }));
    Console::printTable(rows);
}

} // namespace

Result<int> runGet(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    const QByteArrayList operands = run.operands().join('/').split('/');
    if (run.operands().isEmpty() || operands.size() > 2)
        return usageError(Tr::tr("get takes a kind, and at most one name."));
    const bool everywhere = run.arguments().has("all-namespaces");
    if (operands.size() == 2 && (everywhere || run.arguments().has("selector")))
        return usageError(Tr::tr("A name cannot be combined with -A or -l."));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();

    const Result<ResourceKind> kind = run.kindNamed(QString::fromUtf8(operands.first()));
    if (!kind)
        return kind.error();
    ResourceQuery query{*kind, everywhere || !kind->isNamespaced ? QString() : run.namespaceName()};
    query.name = QString::fromUtf8(operands.value(1));
    query.labelSelector = run.arguments().value("selector");
    if (*format == "json"_L1 || *format == "yaml"_L1)
        return printObjects(run, *cluster, query, *format == "yaml"_L1);

    const Result<Table> table = run.await(listTable(*cluster, query, nullptr));
    if (!table)
        return table.error();
    if (*format == "name"_L1) {
        const QString prefix =
            kind->word() + (kind->group.isEmpty() ? QString() : u'.' + printable(kind->group)) + u'/';
        QString names;
        for (const TableRow &row : table->rows)
            names += prefix + printable(row.name) + u'\n';
        Console::print(names.toUtf8());
    } else if (table->rows.isEmpty()) {
        Console::note(query.namespaceName.isEmpty()
                          ? Tr::tr("No %1 found.").arg(printable(kind->resource))
                          : Tr::tr("No %1 found in the namespace %2.")
                                .arg(printable(kind->resource), printable(query.namespaceName)));
    } else {
        printRows(*table, everywhere && kind->isNamespaced, *format == "wide"_L1);
    }
    return 0;
}

} // namespace Podhatch
