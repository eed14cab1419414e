#pragma once

#include "core/base/result.h"
#include "core/cluster/resourcekind.h"

namespace Podhatch {

class Settings;

// A kind, with or without a filter, that the user wants close at hand. Pins hold in every context that has their kind.
struct Pin
{
    static constexpr QStringView settingsKey = u"pins";

    static QList<Pin> all(const Settings &settings);
    Result<Done> add(Settings &settings) const;
    void remove(Settings &settings) const;

    const ResourceKind *kindAmong(const ResourceKinds &kinds) const; // Null if the server lacks it.
    QString title(const ResourceKind &kind) const;                   // "Pods · app=web", printable.
    bool operator==(const Pin &) const = default;

    QString kindId;
    QString filter = {};
};

} // namespace Podhatch
