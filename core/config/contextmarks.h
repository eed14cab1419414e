#pragma once

#include "core/config/context.h"

namespace Podhatch {

class Settings;

// What the user has said about a context.
struct ContextMarks
{
    static constexpr QStringView settingsKey = u"contextMarks";

    static ContextMarks of(const Settings &settings, const ContextId &context);
    void store(Settings &settings, const ContextId &context) const;

    QString colour; // "#rrggbb", or empty.
    bool isReadOnly = false;
    bool isProduction = false;
};

} // namespace Podhatch
