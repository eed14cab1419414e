#pragma once

#include "core/resources/addedcolumn.h"

#include <QMap>

namespace Podhatch {

class Settings;

// How the user has arranged the table of one kind. Columns go by their ids, and one that is not named is as usual.
struct ColumnLayout
{
    static constexpr QStringView settingsKey = u"tableColumns";
    static constexpr int narrowest = 40;
    static constexpr int widest = 1200;
    static constexpr qsizetype mostAdded = 20;
    static constexpr int longestTitle = 60;

    static ColumnLayout of(const Settings &settings, const ResourceKind &kind);
    void store(Settings &settings, const ResourceKind &kind) const;

    void remove(const QString &id); // An added column.
    bool operator==(const ColumnLayout &) const = default;

    QStringList order;
    QMap<QString, bool> shown;
    QMap<QString, int> widths;
    QList<AddedColumn> added;
    QString sortedBy;
    bool isDescending = false;
};

} // namespace Podhatch
