#include "app/cli/output/jsontemplate.h"

#include "core/base/json.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

Result<JsonTemplate> JsonTemplate::parse(const QString &text, Style style)
{
    JsonTemplate parsed;
    parsed.m_style = style;
    QList<qsizetype> openRanges;
    qsizetype done = 0;
    for (qsizetype start = 0; (start = text.indexOf(u'{', done)) >= 0;) {
        const qsizetype end = JsonPath::find(text, u'}', start);
        if (end < 0)
            return Error(Error::Kind::Invalid,
                         Tr::tr("The JSONPath has a brace, bracket or quote that is not closed."));
        parsed.m_parts.append({text.sliced(done, start - done)});
        if (const Result<Done> added = parsed.addAction(text.sliced(start + 1, end - start - 1).trimmed(), openRanges);
            !added)
            return added.error();
        done = end + 1;
    }
    parsed.m_parts.append({text.sliced(done)});
    for (const qsizetype range : openRanges) // kubectl lets the last {end} be left off.
        parsed.m_parts[range].rangeEnd = parsed.m_parts.size();
    return parsed;
}

Result<Done> JsonTemplate::addAction(const QString &action, QList<qsizetype> &openRanges)
{
    if (const std::optional<QString> quoted = JsonPath::unquoted(action)) {
        m_parts.append({*quoted});
        return Done();
    }
    if (action == "end"_L1) {
        if (openRanges.isEmpty())
            return Error(Error::Kind::Invalid, Tr::tr("The JSONPath has an {end} without a {range}."));
        m_parts[openRanges.takeLast()].rangeEnd = m_parts.size();
        return Done();
    }
    static const QRegularExpression range(uR"(\Arange\b)"_s);
    const Result<JsonPath> path = JsonPath::parse(QString(action).remove(range));
    if (!path)
        return path.error();
    if (action.contains(range))
        openRanges.append(m_parts.size());
    m_parts.append({{}, *path});
    return Done();
}

Result<QByteArray> JsonTemplate::fill(const QJsonValue &value) const
{
    return fill(value, 0, m_parts.size());
}

Result<QByteArray> JsonTemplate::fill(const QJsonValue &value, qsizetype first, qsizetype end) const
{
    QByteArray text;
    for (qsizetype index = first; index < end; index = m_parts[index].rangeEnd.value_or(index + 1)) {
        const Part &part = m_parts[index];
        const Result<JsonPath::Values> values =
            part.path ? part.path->select(value, m_style.missing) : JsonPath::Values();
        if (!values)
            return values.error();
        if (!part.rangeEnd) {
            text += part.path ? textOf(*values) : part.text.toUtf8();
            continue;
        }
        for (const QJsonValue &item : *values) {
            Result<QByteArray> round = fill(item, index + 1, *part.rangeEnd);
            if (!round)
                return round;
            text += *round;
        }
    }
    return text;
}

QByteArray JsonTemplate::textOf(const JsonPath::Values &values) const
{
    if (m_style.isJson) {
        QJsonArray list;
        std::ranges::copy(values, std::back_inserter(list));
        return toJson(QJsonDocument(list));
    }
    QByteArrayList texts;
    for (const QJsonValue &value : values) {
        texts.append(value.isString()
                         ? value.toString().toUtf8()
                         : toJson(QJsonDocument(QJsonArray{value}), QJsonDocument::Compact).sliced(1).chopped(1));
    }
    return texts.join(' ');
}

} // namespace Podhatch
