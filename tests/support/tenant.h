#pragma once

#include <QString>

namespace Podhatch::Lab {

// Makes the user of the context "tenant" the admin of one namespace, for as long as that exists.
void grantTenant(const QString &namespaceName);

} // namespace Podhatch::Lab
