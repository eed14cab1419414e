#pragma once

#include <QJsonObject>

// What kubectl's client-side apply sends. It keeps a record of the last applied file in an annotation of the object,
// and so knows which fields have left the file since. Podhatch reads and writes the same record, so the two can take
// turns.
namespace Podhatch {

// How the lists of one kind merge, as the server's OpenAPI description says. An empty one stands for a custom resource,
// whose lists are replaced whole.
class MergeRules
{
public:
    // `document` describes one group and version.
    static MergeRules of(const QJsonObject &document, const QString &kind);

    bool isStrategic() const { return !m_schemas.isEmpty(); }
    MergeRules field(const QString &name) const;
    MergeRules item() const;
    bool hasStrategy(QLatin1String name) const; // "merge", "retainKeys" or "replace".
    QString mergeKey() const;

private:
    QJsonValue type() const;

    QJsonObject m_schemas;
    QJsonValue m_own;
};

// The object of a file, with the record of itself.
QJsonObject withAppliedRecord(QJsonObject wanted);

// Sets what `wanted` has and `live` lacks, and removes what only the record in `live` has. Other fields stay. It is a
// strategic merge patch if the rules are strategic, and otherwise a JSON merge patch.
QJsonObject applyPatchFor(const QJsonObject &wanted, const QJsonObject &live, const MergeRules &rules);

} // namespace Podhatch
