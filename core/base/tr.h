#pragma once

#include <QCoreApplication>

namespace Podhatch {

// The translation context for code outside a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Podhatch)
};

} // namespace Podhatch
