#include "ui/features/helm/revisionrow.h"

#include "core/base/timestamp.h"
#include "core/base/tr.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

QList<TableColumn> revisionColumns()
{
    return {{u"Revision"_s}, {u"Status"_s},      {u"Updated"_s, false, true},
            {u"Chart"_s},    {u"App version"_s}, {u"Description"_s}};
}

TableRow revisionRow(const HelmRevision &revision, const ReleaseWatch &watch, Secrets secrets)
{
    TableRow row;
    row.name = revision.release;
    row.namespaceName = revision.namespaceName;
    row.created = revision.created;
    row.received = QDateTime::currentSecsSinceEpoch();
    row.health = revision.verdict(row.received).health;

    const std::optional<Result<HelmSummary>> read = watch.summaryOf(revision);
    const HelmSummary summary = read && *read ? **read : HelmSummary();
    QString status = revision.status;
    QString description = secrets == Secrets::Shown ? summary.wholeDescription : summary.description;
    if (!read) {
        description = u"…"_s;
    } else if (!*read) {
        description = read->error().message;
        if (read->error().kind == Error::Kind::Damaged) {
            status = Tr::tr("unreadable");
            row.health = Health::Bad;
        }
    }
    if (const std::optional<Error> &error = watch.state().error; error && error->kind != Error::Kind::Forbidden)
        row.health = Health::Unknown; // It may have changed since.
    const qint64 updated = summary.deployed > 0 ? summary.deployed / nanosecondsPerSecond : revision.created;
    row.cells = {QString::number(revision.number),
                 status,
                 formatAge(std::max<qint64>(row.received - updated, 0)),
                 summary.chart,
                 summary.appVersion,
                 description};
    return row;
}

} // namespace Podhatch
