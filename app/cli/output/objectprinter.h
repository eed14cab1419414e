#pragma once

#include "app/cli/output/jsontemplate.h"
#include "app/syntax/arguments.h"

#include <QJsonObject>

namespace Podhatch {

// The formats of get that need whole objects: JSON, YAML, JSONPath and custom columns.
class ObjectPrinter
{
public:
    // There is none for the formats that a TablePrinter prints.
    static Result<std::optional<ObjectPrinter>> from(const Arguments &arguments);

    Result<Done> print(const QJsonObject &object);
    Result<Done> printList(const QList<QJsonObject> &objects);

private:
    Result<Done> addColumns(const QStringList &headings, const QStringList &fields);
    Result<Done> readTemplate(const QString &text, const Arguments &arguments);
    Result<Done> printColumns(const QList<QJsonObject> &objects);

    QString m_format;
    std::optional<JsonTemplate> m_template;
    QList<JsonPath> m_columns;
    QStringList m_headings; // Until they are printed.
    QList<qsizetype> m_widths;
    bool m_hasPrinted = false;
};

} // namespace Podhatch
