#include "app/cli/output/objectprinter.h"

#include "app/cli/output/console.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/config/yamlwriter.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// As Go prints a value, which is how kubectl fills a custom column.
QString columnText(const QJsonValue &value)
{
    if (value.isNull())
        return u"<nil>"_s;
    if (!value.isArray() && !value.isObject())
        return printable(value.toVariant().toString());
    QStringList parts;
    for (const QJsonValue item : value.toArray())
        parts.append(columnText(item));
    const QJsonObject object = value.toObject();
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        parts.append(printable(entry.key()) + u':' + columnText(entry.value()));
    return (value.isObject() ? "map["_L1 : "["_L1) + parts.join(u' ') + u']';
}

Result<QString> templateInFile(const QString &path)
{
    const Result<TextFile> file = TextFile::readExactly(path);
    if (!file)
        return file.error();
    return QString::fromUtf8(file->utf8());
}

} // namespace

Result<std::optional<ObjectPrinter>> ObjectPrinter::from(const Arguments &arguments)
{
    const QString output = arguments.value("output");
    ObjectPrinter printer;
    printer.m_format = output.section(u'=', 0, 0).toLower();
    const QString &format = printer.m_format;
    const QStringList known = arguments.choices("output");
    const bool takesTemplate = known.contains(format + u'=');
    if (format.contains("template"_L1) || (format.isEmpty() && arguments.has("template")))
        return Error(Error::Kind::Invalid, Tr::tr("Podhatch does not have kubectl's Go templates."),
                     Tr::tr("Use -o jsonpath."));
    if (!output.isEmpty() && !takesTemplate && !known.contains(output.toLower()))
        return unknownFormat(output, known);
    if (!takesTemplate)
        return format == "json"_L1 || format == "yaml"_L1 ? std::optional(printer) : std::nullopt;

    const QString given = output.contains(u'=') ? output.section(u'=', 1) : arguments.value("template");
    if (given.isEmpty())
        return usageError(Tr::tr("-o %1 needs a value, as in -o %1=VALUE.").arg(format));
    const Result<QString> text = format.endsWith("-file"_L1) ? templateInFile(given) : given;
    const Result<Done> read = text ? printer.readTemplate(*text, arguments) : text.error();
    if (!read)
        return read.error();
    if (arguments.has("no-headers"))
        printer.m_headings.clear();
    return std::optional(printer);
}

Result<Done> ObjectPrinter::readTemplate(const QString &text, const Arguments &arguments)
{
    if (m_format == "custom-columns-file"_L1) {
        const auto line = [&text](int number) { return text.section(u'\n', number, number).simplified().split(u' '); };
        return addColumns(line(0), line(1));
    }
    if (m_format == "custom-columns"_L1) {
        QStringList headings;
        QStringList fields;
        for (const QString &column : text.split(u',')) {
            headings.append(column.section(u':', 0, 0));
            fields.append(column.section(u':', 1));
        }
        return addColumns(headings, fields);
    }
    const bool isStrict = arguments.isOff("allow-missing-template-keys");
    const Result<JsonTemplate> parsed = JsonTemplate::parse(
        text, {isStrict ? JsonPath::Missing::Fail : JsonPath::Missing::Skip, m_format == "jsonpath-as-json"_L1});
    if (!parsed)
        return parsed.error();
    m_template = *parsed;
    return Done();
}

Result<Done> ObjectPrinter::addColumns(const QStringList &headings, const QStringList &fields)
{
    if (headings.size() != fields.size() || fields.contains(QString()))
        return usageError(Tr::tr("Each custom column needs a heading and a field, as in NAME:.metadata.name."));
    m_headings = headings;
    for (const QString &field : fields) {
        const Result<JsonPath> path = JsonPath::parseField(field);
        if (!path)
            return path.error();
        m_columns.append(*path);
    }
    return Done();
}

Result<Done> ObjectPrinter::print(const QJsonObject &object)
{
    if (!m_columns.isEmpty())
        return printColumns({object});
    if (m_template) {
        const Result<QByteArray> text = m_template->fill(object);
        if (!text)
            return text.error();
        Console::print(*text);
    } else if (m_format == "yaml"_L1) {
        Console::print((std::exchange(m_hasPrinted, true) ? "---\n" : "") + toYaml(object));
    } else {
        Console::print(toJson(QJsonDocument(object)));
    }
    return Done();
}

Result<Done> ObjectPrinter::printList(const QList<QJsonObject> &objects)
{
    if (!m_columns.isEmpty())
        return printColumns(objects);
    QJsonArray items;
    std::ranges::copy(objects, std::back_inserter(items));
    return print({{u"apiVersion"_s, u"v1"_s},
                  {u"kind"_s, u"List"_s},
                  {u"items"_s, items},
                  {u"metadata"_s, QJsonObject{{u"resourceVersion"_s, QString()}}}});
}

Result<Done> ObjectPrinter::printColumns(const QList<QJsonObject> &objects)
{
    QList<QStringList> rows;
    if (!m_headings.isEmpty())
        rows.append(std::exchange(m_headings, {}));
    for (const QJsonObject &object : objects) {
        QStringList &cells = rows.emplaceBack();
        for (const JsonPath &column : std::as_const(m_columns)) {
            const Result<JsonPath::Values> values = column.select(object);
            if (!values)
                return values.error();
            QStringList texts;
            std::ranges::transform(*values, std::back_inserter(texts), columnText);
            cells.append(texts.isEmpty() ? u"<none>"_s : texts.join(u','));
        }
    }
    Console::printLikeKubectl(rows, m_widths);
    return Done();
}

} // namespace Podhatch
