#include "core/api/table.h"

#include "core/api/apicall.h"
#include "core/base/text.h"

#include <QDateTime>

#include <simdjson.h>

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

TableRow rowOf(const Element &object)
{
    const Element metadata = object["metadata"];
    TableRow row;
    row.name = textOf(metadata["name"]);
    row.namespaceName = textOf(metadata["namespace"]);
    row.uid = textOf(metadata["uid"]);
    if (row.uid.isEmpty())
        row.uid = row.namespaceName + u'/' + row.name;
    if (const QDateTime created = QDateTime::fromString(textOf(metadata["creationTimestamp"]), Qt::ISODate);
        created.isValid())
        row.created = created.toSecsSinceEpoch();
    return row;
}

Table tableOf(const Element &root)
{
    Table table;
    table.resourceVersion = bytesOf(root["metadata"]["resourceVersion"]);
    table.continueToken = bytesOf(root["metadata"]["continue"]);
    if (bytesOf(root["kind"]) != "Table") {
        table.columns = {{u"Name"_s}, {u"Age"_s}};
        const auto add = [&table](const Element &object) {
            TableRow row = rowOf(object);
            row.cells = {printable(row.name), formatAge(QDateTime::currentSecsSinceEpoch() - row.created)};
            table.rows.append(row);
        };
        forEach(root["items"], add);
        if (!bytesOf(root["metadata"]["name"]).isEmpty())
            add(root);
        return table;
    }

    forEach(root["columnDefinitions"], [&table](const Element &column) {
        table.columns.append({printable(textOf(column["name"])), numberOf(column["priority"]) > 0});
    });
    forEach(root["rows"], [&table](const Element &item) {
        TableRow row = rowOf(item["object"]);
        forEach(item["cells"], [&row](const Element &cell) {
            row.cells.append(cell.is_string() ? printable(textOf(cell))
                             : cell.is_null()
                                 ? u"<none>"_s
                                 : printable(QString::fromStdString(simdjson::minify(cell.value_unsafe()))));
        });
        table.rows.append(std::move(row));
    });
    return table;
}

// The result is valid until the next call on the same thread.
Element parse(const QByteArray &json)
{
    thread_local simdjson::dom::parser parser;
    return parser.parse(json.constData(), size_t(json.size()));
}

} // namespace

Result<Table> Table::fromPage(const QByteArray &json)
{
    const Element root = parse(json);
    if (bytesOf(root["kind"]).isEmpty())
        return notKubernetes();
    return tableOf(root);
}

Result<Table> Table::fromEvent(const QByteArray &json)
{
    const Element root = parse(json);
    const QByteArray type = bytesOf(root["type"]);
    const Element object = root["object"];
    if (type.isEmpty() || object.error() != simdjson::SUCCESS)
        return notKubernetes();
    if (type == "ERROR")
        return statusError(int(numberOf(object["code"])),
                           QByteArray::fromStdString(simdjson::minify(object.value_unsafe())));

    Table table = tableOf(object);
    if (type == "BOOKMARK")
        table.rows.clear();
    for (TableRow &row : table.rows)
        row.deleted = type == "DELETED";
    return table;
}

QString formatAge(qint64 seconds)
{
    constexpr qint64 minute = 60;
    constexpr qint64 hour = 60 * minute;
    constexpr qint64 day = 24 * hour;
    constexpr qint64 year = 365 * day;
    struct Form
    {
        qint64 below;
        qint64 unit;
        char suffix;
        qint64 finerUnit = 0;
        char finerSuffix = 0;
    };
    static constexpr std::array<Form, 9> forms{{{2 * minute, 1, 's'},
                                                {10 * minute, minute, 'm', 1, 's'},
                                                {3 * hour, minute, 'm'},
                                                {8 * hour, hour, 'h', minute, 'm'},
                                                {2 * day, hour, 'h'},
                                                {8 * day, day, 'd', hour, 'h'},
                                                {2 * year, day, 'd'},
                                                {8 * year, year, 'y', day, 'd'},
                                                {0, year, 'y'}}};

    seconds = std::max<qint64>(seconds, 0);
    const Form &form =
        *std::find_if(forms.begin(), forms.end() - 1, [seconds](const Form &each) { return seconds < each.below; });
    QString text = QString::number(seconds / form.unit) + QLatin1Char(form.suffix);
    if (const qint64 rest = form.finerUnit ? seconds % form.unit / form.finerUnit : 0; rest > 0)
        text += QString::number(rest) + QLatin1Char(form.finerSuffix);
    return text;
}

} // namespace Podhatch
