#include "core/resources/table.h"

#include "core/base/text.h"
#include "core/base/timestamp.h"
#include "core/cluster/apicall.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/controller.h"

#include <QDateTime>
#include <QHash>
#include <QJsonDocument>

#include <simdjson.h>
#include <unordered_map>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

QByteArray bytesOf(const Element &element)
{
    std::string_view text;
    return element.get(text) == simdjson::SUCCESS ? QByteArray(text.data(), qsizetype(text.size())) : QByteArray();
}

QString textOf(const Element &element)
{
    std::string_view text;
    return element.get(text) == simdjson::SUCCESS ? QString::fromUtf8(text.data(), qsizetype(text.size())) : QString();
}

qint64 numberOf(const Element &element)
{
    int64_t number = 0;
    return element.get(number) == simdjson::SUCCESS ? number : 0;
}

template<typename Visit>
void forEach(const Element &element, Visit visit)
{
    simdjson::dom::array array;
    if (element.get(array) == simdjson::SUCCESS) {
        for (simdjson::dom::element item : array)
            visit(Element(simdjson::dom::element(item)));
    }
}

// Most cells, namespaces and labels repeat from row to row. Each is converted once, and then shared.
class SharedTexts
{
public:
    QString operator()(std::string_view utf8, bool mustBePrintable)
    {
        QString &text = m_texts.at(mustBePrintable)[std::string(utf8)];
        if (text.isNull())
            text = converted(utf8, mustBePrintable);
        return text;
    }

    static QString converted(std::string_view utf8, bool mustBePrintable)
    {
        const QString text = QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
        const bool isPlain = std::ranges::all_of(utf8, [](char byte) { return byte >= ' ' && byte <= '~'; });
        return mustBePrintable && !isPlain ? printable(text) : text;
    }

    QString controller(const Element &owner)
    {
        QString &text = m_controllers[bytesOf(owner["uid"])];
        if (text.isNull())
            text = Controller::of(textOf(owner["apiVersion"]), textOf(owner["kind"]), textOf(owner["name"]),
                                  textOf(owner["uid"]))
                       .text();
        return text;
    }

private:
    QHash<QByteArray, QString> m_controllers; // By UID.
    std::array<std::unordered_map<std::string, QString>, 2> m_texts;
};

std::string_view viewOf(const Element &element)
{
    std::string_view text;
    return element.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

TableRow rowOf(const Element &object, SharedTexts &shared)
{
    const Element metadata = object["metadata"];
    TableRow row;
    row.name = textOf(metadata["name"]);
    row.namespaceName = shared(viewOf(metadata["namespace"]), false);
    row.uid = textOf(metadata["uid"]);
    if (row.uid.isEmpty())
        row.uid = row.namespaceName + u'/' + row.name;
    row.created = parseTimestamp(bytesOf(metadata["creationTimestamp"])).value_or(0) / nanosecondsPerSecond;
    row.received = QDateTime::currentSecsSinceEpoch();
    row.revision = std::hash<std::string_view>()(viewOf(metadata["resourceVersion"]));
    if (simdjson::dom::object labels; metadata["labels"].get(labels) == simdjson::SUCCESS) {
        std::string text = "\n";
        for (const auto label : labels)
            text.append(label.key).append("=").append(viewOf(simdjson::dom::element(label.value))).append("\n");
        row.labels = shared(text, false);
    }
    forEach(metadata["ownerReferences"], [&](const Element &owner) {
        if (bool isController = false; owner["controller"].get(isController) == simdjson::SUCCESS && isController)
            row.controller = shared.controller(owner);
    });
    return row;
}

QJsonValue valueOf(const simdjson::dom::element &element)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString('[' + simdjson::minify(element) + ']'))[0];
}

// Only what kinds are judged by is converted: a definition's schema or a node's list of images can be very large.
QJsonObject forJudging(const Element &object, int depth = 0)
{
    static constexpr std::array<std::string_view, 8> unread{"managedFields", "annotations", "template", "jobTemplate",
                                                            "versions",      "images",      "data",     "caBundle"};
    static constexpr auto pausedStrategy = "podhatch.app/paused-update-strategy";
    QJsonObject json;
    simdjson::dom::object fields;
    if (object.get(fields) != simdjson::SUCCESS)
        return json;
    for (const auto field : fields) {
        // The one annotation that health depends on.
        if (field.key == "annotations" && field.value[pausedStrategy].is_string())
            json.insert(u"annotations", QJsonObject{{QString::fromLatin1(pausedStrategy), QString()}});
        if (std::ranges::find(unread, field.key) != unread.end())
            continue;
        const QString key = QString::fromUtf8(field.key.data(), qsizetype(field.key.size()));
        if (depth == 0 && field.value.is_object())
            json.insert(key, forJudging(simdjson::dom::element(field.value), depth + 1));
        else
            json.insert(key, valueOf(field.value));
    }
    return json;
}

// The items of a plain list leave their kind to the list.
Health healthOfObject(const Element &object, const Element &list)
{
    const bool namesItsKind = !viewOf(object["kind"]).empty();
    const Element &typed = namesItsKind ? object : list;
    const QString kind = textOf(typed["kind"]);
    const KindDescription &description = KindDescription::forVersion(
        textOf(typed["apiVersion"]), namesItsKind ? kind : kind.left(kind.lastIndexOf("List"_L1)));
    return description.judge ? description.verdictOn(forJudging(object)).health : Health::Unknown;
}

Health healthOfRow(const Element &row)
{
    const std::string_view kind = viewOf(row["object"]["kind"]);
    if (!kind.empty() && kind != "PartialObjectMetadata")
        return healthOfObject(row["object"], row);
    Health health = Health::Unknown;
    forEach(row["conditions"], [&health](const Element &condition) {
        if (viewOf(condition["type"]) == "Completed" && viewOf(condition["status"]) == "True")
            health = viewOf(condition["reason"]) == "Failed" ? Health::Bad : Health::Done;
    });
    return health;
}

QString textOfCell(const Element &cell, SharedTexts &shared)
{
    if (cell.is_string())
        return shared(viewOf(cell), true);
    if (cell.is_null())
        return {};
    return shared(simdjson::minify(cell.value_unsafe()), true);
}

// The object is converted only as far as the paths lead into it, and then dropped.
QStringList addedCellsOf(const Element &object, const TableRow &row, const AddedCells &added, SharedTexts &shared)
{
    QJsonObject json;
    if (simdjson::dom::object fields; added.hasPaths() && object.get(fields) == simdjson::SUCCESS) {
        for (const auto field : fields) {
            if (const QString key = SharedTexts::converted(field.key, false); added.reads(key))
                json.insert(key, valueOf(field.value));
        }
    }
    QStringList cells = added.of(json, row.labels);
    for (QString &cell : cells)
        cell = shared(cell.toStdString(), false);
    return cells;
}

void appendAddedColumns(Table &table, const AddedCells &added)
{
    for (const AddedColumn &column : table.columns.isEmpty() ? QList<AddedColumn>() : added.columns())
        table.columns.append({.name = printable(column.title), .addedId = column.id()});
}

Table tableOf(const Element &root, const AddedCells &added)
{
    Table table;
    SharedTexts shared;
    table.resourceVersion = bytesOf(root["metadata"]["resourceVersion"]);
    table.continueToken = bytesOf(root["metadata"]["continue"]);
    if (bytesOf(root["kind"]) != "Table") {
        table.columns = {{u"Name"_s}, {u"Age"_s}};
        const auto add = [&](const Element &object) {
            TableRow row = rowOf(object, shared);
            row.cells = {printable(row.name), formatAge(QDateTime::currentSecsSinceEpoch() - row.created)};
            row.health = healthOfObject(object, root);
            if (!added.columns().isEmpty())
                row.cells += addedCellsOf(object, row, added, shared);
            table.rows.append(row);
        };
        forEach(root["items"], add);
        if (!bytesOf(root["metadata"]["name"]).isEmpty())
            add(root);
        appendAddedColumns(table, added);
        return table;
    }

    forEach(root["columnDefinitions"], [&table](const Element &column) {
        table.columns.append(
            {printable(textOf(column["name"])), numberOf(column["priority"]) > 0, viewOf(column["type"]) == "date"});
    });
    forEach(root["rows"], [&](const Element &item) {
        TableRow row = rowOf(item["object"], shared);
        row.health = healthOfRow(item);
        row.cells.reserve(table.columns.size());
        forEach(item["cells"], [&](const Element &cell) { row.cells.append(textOfCell(cell, shared)); });
        if (!added.columns().isEmpty()) {
            row.cells.resize(table.columns.isEmpty() ? row.cells.size() : table.columns.size());
            row.cells += addedCellsOf(item["object"], row, added, shared);
        }
        if (row.cells.value(0) == row.name)
            row.name = row.cells.value(0);
        table.rows.append(std::move(row));
    });
    appendAddedColumns(table, added);
    return table;
}

Element parse(simdjson::dom::parser &parser, const QByteArray &json)
{
    return parser.parse(json.constData(), size_t(json.size()));
}

} // namespace

Result<Table> Table::fromPage(const QByteArray &json, const AddedCells &added)
{
    simdjson::dom::parser parser;
    const Element root = parse(parser, json);
    if (bytesOf(root["kind"]).isEmpty())
        return notKubernetes();
    return tableOf(root, added);
}

Result<Table> Table::fromEvent(const QByteArray &json, const AddedCells &added)
{
    simdjson::dom::parser parser;
    const Element root = parse(parser, json);
    const QByteArray type = bytesOf(root["type"]);
    const Element object = root["object"];
    if (type.isEmpty() || object.error() != simdjson::SUCCESS)
        return notKubernetes();
    if (type == "ERROR")
        return statusError(int(numberOf(object["code"])),
                           QByteArray::fromStdString(simdjson::minify(object.value_unsafe())));

    Table table = tableOf(object, added);
    if (type == "BOOKMARK")
        table.rows.clear();
    for (TableRow &row : table.rows)
        row.deleted = type == "DELETED";
    return table;
}

} // namespace Podhatch
