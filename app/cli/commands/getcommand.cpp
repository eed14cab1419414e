#include "app/cli/commands/commands.h"
#include "app/cli/commands/getoperands.h"
#include "app/cli/commands/watchevents.h"
#include "app/cli/output/console.h"
#include "app/cli/output/objectorder.h"
#include "app/cli/output/objectprinter.h"
#include "app/cli/output/tableprinter.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Fetches what get is asked for and prints it. As in kubectl, a query that fails does not stop the others.
class Getter
{
public:
    Getter(Invocation &run, QList<ResourceQuery> queries, std::optional<JsonPath> order)
        : m_run(run)
        , m_arguments(run.arguments())
        , m_queries(std::move(queries))
        , m_order(std::move(order))
    {
    }

    Result<int> printObjects(ObjectPrinter &printer, bool isOneObject)
    {
        QList<QJsonObject> objects;
        for (const ResourceQuery &query : std::as_const(m_queries)) {
            if (const Result<Objects> fetched = fetchObjects(query); fetched)
                objects += fetched->items;
            else if (!canGoOnAfter(fetched.error()))
                return fetched.error();
        }
        if (objects.isEmpty() && (m_hasFailed || m_arguments.has("ignore-not-found")))
            return status();
        const Result<QList<QJsonObject>> sorted = m_order ? sortedBy(*m_order, objects) : objects;
        if (!sorted)
            return sorted.error();
        const Result<Done> printed = isOneObject ? printer.print(sorted->first()) : printer.printList(*sorted);
        return printed ? Result(status()) : printed.error();
    }

    Result<int> printTables()
    {
        QList<std::pair<ResourceKind, Table>> tables; // Neighbours of one kind are joined.
        for (const ResourceQuery &query : std::as_const(m_queries)) {
            const Result<Table> table = m_run.ask(listTable(cluster(), query, nullptr));
            if (!table && !canGoOnAfter(table.error()))
                return table.error();
            if (table && !tables.isEmpty() && tables.last().first == query.kind)
                tables.last().second.rows += table->rows;
            else if (table)
                tables.emplaceBack(query.kind, *table);
        }
        const auto isOfAnotherKind = [&tables](const auto &each) { return each.first != tables.first().first; };
        TablePrinter printer(m_arguments, std::ranges::any_of(tables, isOfAnotherKind));
        bool isEmpty = true;
        for (auto &[kind, table] : tables) {
            if (const Result<Done> sorted = sortRows(kind, table.rows); !sorted)
                return sorted.error();
            printer.print(kind, table);
            isEmpty &= table.rows.isEmpty();
        }
        if (isEmpty && !m_hasFailed && !printer.printsOnlyNames() && !m_arguments.has("ignore-not-found"))
            Console::note(nothingFound());
        return status();
    }

    Error watchObjects(ObjectPrinter &printer)
    {
        const ResourceQuery query = watchable();
        const auto print = [&](const QString &type, const QJsonObject &object) {
            return printer.print(showsEvents() ? QJsonObject{{u"type"_s, type}, {u"object"_s, object}} : object);
        };
        const Result<Objects> first = fetchObjects(query);
        if (!first)
            return first.error();
        for (const QJsonObject &object : m_arguments.has("watch-only") ? QList<QJsonObject>() : first->items) {
            if (const Result<Done> printed = print(u"ADDED"_s, object); !printed)
                return printed.error();
        }
        return watchEvents(m_run, query, first->version, false, [&](const WatchEvent &event) {
            return print(event.type, tidied(event.object, query.kind));
        });
    }

    Error watchTable()
    {
        const ResourceQuery query = watchable();
        TablePrinter printer(m_arguments, false);
        Result<Table> table = m_run.ask(listTable(cluster(), query, nullptr));
        if (!table)
            return table.error();
        if (!m_arguments.has("watch-only"))
            printer.print(query.kind, *table, showsEvents() ? u"ADDED"_s : QString());
        return watchEvents(m_run, query, table->resourceVersion, true, [&](const WatchEvent &event) -> Result<Done> {
            const Result<Table> change = Table::fromEvent(event.line);
            if (!change)
                return change.error();
            table->rows = change->rows;
            printer.print(query.kind, *table, showsEvents() ? event.type : QString());
            return Done();
        });
    }

    Result<Done> checkWatchable() const
    {
        if (m_queries.size() > 1 || m_order)
            return usageError(Tr::tr("--watch takes one kind or one object, and no --sort-by."));
        if (m_queries.first().name.isEmpty() || m_arguments.has("ignore-not-found"))
            return Done();
        const Result<Objects> named = fetchObjects(m_queries.first());
        return named ? Result(Done()) : named.error();
    }

private:
    struct Objects
    {
        QList<QJsonObject> items;
        QByteArray version;
    };

    ClusterPtr cluster() const { return *m_run.connect(); }
    int status() const { return m_hasFailed ? 1 : 0; }
    bool showsEvents() const { return m_arguments.has("output-watch-events"); }

    ResourceQuery watchable() const
    {
        ResourceQuery query = m_queries.first();
        const QString name = std::exchange(query.name, {});
        return name.isEmpty() ? query : query.withName(name);
    }

    // Reports an error that concerns one query alone.
    bool canGoOnAfter(const Error &error)
    {
        if (error.kind == Error::Kind::NotFound && m_arguments.has("ignore-not-found"))
            return true;
        if (!QList{Error::Kind::NotFound, Error::Kind::Forbidden, Error::Kind::Rejected, Error::Kind::Server}.contains(
                error.kind))
            return false;
        Console::note(error.text());
        m_hasFailed = true;
        return true;
    }

    // As kubectl prints it: it names its kind, and has no managedFields.
    QJsonObject tidied(QJsonObject object, const ResourceKind &kind) const
    {
        QJsonObject metadata = object[u"metadata"].toObject();
        if (!m_arguments.has("show-managed-fields"))
            metadata.remove(u"managedFields");
        object.insert(u"metadata", metadata);
        object.insert(u"apiVersion", kind.apiVersion());
        object.insert(u"kind", kind.kind);
        return object;
    }

    Result<Objects> fetchObjects(const ResourceQuery &query) const
    {
        const Result<QJsonObject> json = m_run.ask(requestObject(cluster(), {"GET", query.target(), {}, {}}, nullptr));
        if (!json)
            return json.error();
        Objects objects{{}, (*json)[u"metadata"][u"resourceVersion"].toString().toUtf8()};
        for (const QJsonValue item : query.name.isEmpty() ? (*json)[u"items"].toArray() : QJsonArray{*json})
            objects.items.append(tidied(item.toObject(), query.kind));
        return objects;
    }

    // A table lacks the field, so the objects are fetched too.
    Result<Done> sortRows(const ResourceKind &kind, QList<TableRow> &rows) const
    {
        if (!m_order || rows.size() < 2)
            return Done();
        QList<QJsonObject> objects;
        for (const ResourceQuery &query : m_queries) {
            const Result<Objects> fetched = query.kind == kind ? fetchObjects(query) : Objects();
            if (!fetched && fetched.error().kind != Error::Kind::NotFound)
                return fetched.error();
            objects += fetched ? fetched->items : QList<QJsonObject>();
        }
        const Result<QList<QJsonObject>> sorted = sortedBy(*m_order, objects);
        if (!sorted)
            return sorted.error();
        QHash<std::pair<QString, QString>, qsizetype> places;
        for (const QJsonObject &object : *sorted)
            places.insert({object[u"metadata"][u"namespace"].toString(), object[u"metadata"][u"name"].toString()},
                          places.size());
        std::ranges::stable_sort(rows, {}, [&places](const TableRow &row) {
            return places.value({row.namespaceName, row.name});
        });
        return Done();
    }

    QString nothingFound() const
    {
        const ResourceQuery &first = m_queries.first();
        const QString what = m_queries.size() > 1 ? Tr::tr("resources") : printable(first.kind.resource);
        return first.namespaceName.isEmpty()
                 ? Tr::tr("No %1 found.").arg(what)
                 : Tr::tr("No %1 found in the namespace %2.").arg(what, printable(first.namespaceName));
    }

    Invocation &m_run;
    const Arguments &m_arguments;
    QList<ResourceQuery> m_queries;
    std::optional<JsonPath> m_order;
    bool m_hasFailed = false;
};

Result<int> printRaw(Invocation &run)
{
    const QByteArray path = run.arguments().value("raw").toUtf8();
    if (!path.startsWith('/') || !run.operands().isEmpty() || run.arguments().has("output")
        || run.arguments().has("watch"))
        return usageError(Tr::tr("--raw takes a path that starts with /, and no kind, -o or --watch."));
    const Result<ClusterPtr> cluster = run.connect();
    const HttpRequest request{
        "GET", path.toPercentEncoding("/?&=%:,@+!$'()*;"), {{"Accept", "application/json, */*"}}, {}};
    const Result<QByteArray> body = cluster ? run.ask((*cluster)->request(request, nullptr)) : cluster.error();
    if (!body)
        return body.error();
    Console::print(*body);
    return 0;
}

Result<int> runGet(Invocation &run)
{
    const Arguments &arguments = run.arguments();
    if (arguments.has("raw"))
        return printRaw(run);
    Result<std::optional<ObjectPrinter>> printer = ObjectPrinter::from(arguments);
    const Result<GetOperands> operands = printer ? GetOperands::from(arguments) : printer.error();
    const Result<JsonPath> order = operands ? JsonPath::parseField(arguments.value("sort-by")) : operands.error();
    const Result<ClusterPtr> cluster = order ? run.connect() : order.error();
    const Result<QList<ResourceQuery>> queries = cluster ? operands->queries(run) : cluster.error();
    if (!queries)
        return queries.error();

    Getter getter(run, *queries, arguments.value("sort-by").isEmpty() ? std::nullopt : std::optional(*order));
    if (!arguments.has("watch") && !arguments.has("watch-only"))
        return *printer ? getter.printObjects(**printer, operands->isOneObject() && queries->size() == 1)
                        : getter.printTables();
    if (const Result<Done> watchable = getter.checkWatchable(); !watchable)
        return watchable.error();
    return *printer ? getter.watchObjects(**printer) : getter.watchTable();
}

Subcommand getCommand()
{
    const QList<Flag> flags{
        {"-o, --output FORMAT",
         Tr::tr("One of name, wide, json, yaml, jsonpath=TEMPLATE, jsonpath-as-json=TEMPLATE, jsonpath-file=FILE, "
                "custom-columns=HEADING:FIELD,... and custom-columns-file=FILE."),
         QStringList{"name", "wide", "json", "yaml",
                     "jsonpath=", "jsonpath-as-json=", "jsonpath-file=", "custom-columns=", "custom-columns-file="}},
        {"-A, --all-namespaces", Tr::tr("List across namespaces.")},
        {"-l, --selector SELECTOR", Tr::tr("List only objects with these labels.")},
        {"--field-selector SELECTOR", Tr::tr("List only objects with these fields.")},
        {"-w, --watch", Tr::tr("After the list, print each change.")},
        {"--watch-only", Tr::tr("Print each change, without the list.")},
        {"--output-watch-events", Tr::tr("Say whether each change adds, modifies or deletes.")},
        {"--sort-by FIELD", Tr::tr("Sort by this JSONPath.")},
        {"--ignore-not-found", Tr::tr("Say nothing of an object that does not exist.")},
        {"--no-headers", Tr::tr("Leave out the headings.")},
        {"--show-kind", Tr::tr("Put the kind before each name.")},
        {"--show-labels", Tr::tr("Add a column with all labels.")},
        {"-L, --label-columns LABEL", Tr::tr("Add a column for this label. It may be repeated.")},
        {"--show-managed-fields", Tr::tr("Keep managedFields in JSON and YAML.")},
        {"--template TEMPLATE", Tr::tr("The template for -o jsonpath.")},
        {"--allow-missing-template-keys",
         Tr::tr("This is on by default. With =false, fail if a key of the template is missing.")},
        {"--raw PATH", Tr::tr("Ask for this path in place of a kind.")},
        {"--chunk-size N", Tr::tr("Accepted, and without effect.")},
    };
    const CommandSyntax syntax{
        .name = "get",
        .usages = {{"KIND[,KIND...] [NAME...]",
                    Tr::tr("Print objects of any kind, or of a category such as all."),
                    {Names::Kinds, Names::Objects}},
                   {"KIND/NAME...", Tr::tr("Print these objects.")},
                   {"--raw PATH", Tr::tr("Print what the server answers at this path.")}},
        .flags = flags,
        .examples = {"get deploy,svc -n shop", "get pods -l app=web -o name"},
    };
    return {runGet, syntax};
}

const Subcommand::Entry getEntry(getCommand);

} // namespace

} // namespace Podhatch
