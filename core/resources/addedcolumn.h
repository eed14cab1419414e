#pragma once

#include "core/base/jsonpath.h"
#include "core/cluster/resourcekind.h"

#include <QJsonObject>

namespace Podhatch {

// A column that the user has added to the table of one kind.
struct AddedColumn
{
    enum class Source { Label, Path };

    QString id() const; // "label:app" or "path:.spec.nodeName". This form is stored.
    Result<Done> check(const ResourceKind &kind) const;
    bool operator==(const AddedColumn &) const = default;

    Source source = Source::Label;
    QString expression = {}; // The label's key, or the JSON path.
    QString title = {};
};

// Reads the cells of added columns from an object. Whatever the path, it never gives a Secret's values.
class AddedCells
{
public:
    AddedCells() = default;
    AddedCells(const ResourceKind &kind, const QList<AddedColumn> &columns);

    const QList<AddedColumn> &columns() const { return m_columns; }
    bool needsWholeObjects() const; // Otherwise their metadata will do.
    bool hasPaths() const { return !m_fields.isEmpty(); }
    bool reads(const QString &field) const; // At the top of the object. The others may be left out.

    // One printable cell for each column. `labels` are in the form of TableRow's.
    QStringList of(QJsonObject object, const QString &labels) const;

private:
    QList<AddedColumn> m_columns;
    QList<std::optional<JsonPath>> m_paths; // For each column that has a good one.
    QStringList m_fields;                   // Where they start. An empty name stands for any field.
    bool m_isOfSecrets = false;
};

} // namespace Podhatch
