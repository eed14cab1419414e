#pragma once

#include "core/base/jsonpath.h"

namespace Podhatch {

// What -o jsonpath takes: text with {PATH}, {"quoted text"} and {range PATH}…{end} in it.
class JsonTemplate
{
public:
    struct Style
    {
        JsonPath::Missing missing = JsonPath::Missing::Skip;
        bool isJson = false; // Each path's values are printed as a JSON list.
    };

    static Result<JsonTemplate> parse(const QString &text, Style style);
    Result<QByteArray> fill(const QJsonValue &value) const;

private:
    struct Part
    {
        QString text;
        std::optional<JsonPath> path = {};
        std::optional<qsizetype> rangeEnd = {}; // The index of the first part after its {end}.
    };

    Result<Done> addAction(const QString &action, QList<qsizetype> &openRanges);
    Result<QByteArray> fill(const QJsonValue &value, qsizetype first, qsizetype end) const;
    QByteArray textOf(const JsonPath::Values &values) const;

    QList<Part> m_parts;
    Style m_style;
};

} // namespace Podhatch
