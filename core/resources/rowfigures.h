#pragma once

#include "core/cluster/resourcekind.h"
#include "core/resources/table.h"

#include <QVariant>

namespace Podhatch {

// Columns of numbers that do not come with the list, such as usage. A ResourceModel asks for them as it needs them.
// `figure` is a place in headings(), and `part` one in the model's parts().
class RowFigures
{
public:
    struct Heading
    {
        QString id; // It is stored.
        QString title;
    };

    virtual QList<Heading> headings(const ResourceKind &kind) const = 0;
    virtual QString note(int figure) const = 0;                                               // The heading's tool tip.
    virtual std::optional<double> value(int figure, int part, const TableRow &row) const = 0; // What it sorts by.
    virtual QVariant data(int figure, int part, const TableRow &row, int role) const = 0;

protected:
    ~RowFigures() = default;
};

} // namespace Podhatch
