#pragma once

#include "core/helm/releasewatch.h"
#include "core/operations/manifest.h"

namespace Podhatch {

// The columns that the list of releases and a release's history share. They start with "Revision".
QList<TableColumn> revisionColumns();
// Without its uid. A record that cannot be read says why in place of its description.
TableRow revisionRow(const HelmRevision &revision, const ReleaseWatch &watch, Secrets secrets);

} // namespace Podhatch
