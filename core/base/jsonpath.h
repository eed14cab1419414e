#pragma once

#include "core/base/result.h"

#include <QJsonValue>
#include <QList>

#include <memory>
#include <optional>

namespace Podhatch {

// One path in kubectl's dialect of JSONPath, such as .items[?(@.kind=="Pod")].metadata.name.
class JsonPath
{
public:
    using Values = QList<QJsonValue>;
    enum class Missing { Skip, Fail }; // What a key that is not there does.

    static Result<JsonPath> parse(const QString &text);
    // As --sort-by and custom columns take it: the braces and the first dot may be left off.
    static Result<JsonPath> parseField(const QString &text);

    // Where the first `wanted` outside quotes and brackets is, or -1.
    static qsizetype find(const QString &text, QChar wanted, qsizetype from = 0);
    static std::optional<QString> unquoted(const QString &text); // If it is in quotes.

    Result<Values> select(const QJsonValue &root, Missing missing = Missing::Skip) const;

private:
    struct Step;
    class Parser;

    QList<std::shared_ptr<const Step>> m_steps;
};

} // namespace Podhatch
