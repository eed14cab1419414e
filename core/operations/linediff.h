#pragma once

#include <QList>
#include <QString>

namespace Podhatch {

struct DiffLine
{
    enum class Kind { Same, Removed, Added, Gap };
    Kind kind;
    QString text;

    bool operator==(const DiffLine &) const = default;
};

// The lines that differ, with three around each. Empty if there are none. Time and memory are bounded:
// beyond 1,000 differences, all from the first to the last is shown as replaced.
QList<DiffLine> diffLines(const QString &before, const QString &after);

} // namespace Podhatch
