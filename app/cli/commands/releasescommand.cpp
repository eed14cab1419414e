#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/helm/releasewatch.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// "2026-03-01 09:30:00.25 +0000 UTC"
QString timeAsHelmPrints(qint64 nanoseconds)
{
    static const QRegularExpression spareZeros(uR"(\.?0*Z$)"_s);
    return QString::fromLatin1(formatTimestamp(nanoseconds)).replace(u'T', u' ').remove(spareZeros) + " +0000 UTC"_L1;
}

void printReleases(const QList<HelmRevision> &releases, const HelmSummaries &summaries, bool asJson)
{
    QList<QStringList> rows{
        {u"NAME"_s, u"NAMESPACE"_s, u"REVISION"_s, u"UPDATED"_s, u"STATUS"_s, u"CHART"_s, u"APP VERSION"_s}};
    QJsonArray list;
    bool hasErrors = false;
    for (const HelmRevision &release : releases) {
        const Result<HelmSummary> read = *summaries.of(release);
        const HelmSummary summary = read ? *read : HelmSummary();
        const QString number = QString::number(release.number);
        const QString updated =
            timeAsHelmPrints(summary.deployed > 0 ? summary.deployed : release.created * nanosecondsPerSecond);
        rows.append({release.release, printable(release.namespaceName), number, updated, release.status, summary.chart,
                     summary.appVersion});
        QJsonObject entry{{u"name"_s, release.release},
                          {u"namespace"_s, release.namespaceName},
                          {u"revision"_s, number},
                          {u"updated"_s, updated},
                          {u"status"_s, release.status},
                          {u"chart"_s, summary.chart},
                          {u"app_version"_s, summary.appVersion},
                          {u"storage"_s, HelmRevision::kindOf(release.storage).word()}};
        if (!read) {
            hasErrors = true;
            rows.last().append(read.error().message);
            entry.insert(u"error", read.error().message);
        }
        list.append(entry);
    }
    if (hasErrors) {
        rows.first().append(u"ERROR"_s);
        for (QStringList &row : rows)
            row.resize(rows.first().size());
    }
    if (asJson)
        Console::print(toJson(QJsonDocument(list)));
    else
        Console::printTable(rows);
}

Result<int> runReleases(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (!run.operands().isEmpty())
        return usageError(Tr::tr("releases takes no arguments."));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();

    const QString namespaceName = run.arguments().has("all-namespaces") ? QString() : run.namespaceName();
    QList<HelmRevision> releases;
    std::optional<Error> refusedSecrets;
    for (const HelmRevision::Storage storage : {HelmRevision::Storage::Secret, HelmRevision::Storage::ConfigMap}) {
        const Result<Table> table = run.ask(listTable(*cluster, HelmRevision::query(storage, namespaceName), nullptr));
        if (table) {
            for (const TableRow &row : table->rows) {
                if (const std::optional<HelmRevision> revision = HelmRevision::fromRow(storage, row))
                    releases.append(*revision);
            }
        } else if (table.error().kind != Error::Kind::Forbidden) {
            return table.error();
        } else if (storage == HelmRevision::Storage::Secret) {
            refusedSecrets = aboutReleases(table.error(), storage);
        } else if (!refusedSecrets) {
            Console::note(Tr::tr("warning: %1").arg(aboutReleases(table.error(), storage).message));
        }
    }
    if (refusedSecrets && releases.isEmpty())
        return *refusedSecrets;

    releases = latestRevisions(releases);
    std::ranges::stable_sort(releases, {}, &HelmRevision::release);
    HelmSummaries summaries(*cluster, HelmSummaries::Descriptions::LeftOut);
    summaries.want(releases);
    // --request-timeout limits the wait for each next record.
    while (summaries.isBusy()) {
        auto *next = new Job<Done>(nullptr);
        QObject::connect(&summaries, &HelmSummaries::changed, next, [next] { next->finish(Done()); });
        if (const Result<Done> read = run.ask(next); !read)
            return read.error();
    }
    printReleases(releases, summaries, !format->isEmpty());
    if (refusedSecrets)
        return *refusedSecrets;
    for (const HelmRevision &release : std::as_const(releases)) {
        // A damaged record is an answer. One that could not be fetched is a failure of this command.
        if (const Result<HelmSummary> read = *summaries.of(release); !read && read.error().kind != Error::Kind::Damaged)
            return read.error();
    }
    return 0;
}

Subcommand releasesCommand()
{
    const CommandSyntax syntax{
        .name = "releases",
        .usages = {{"", Tr::tr("List Helm releases, as helm list does.")}},
        .description = Tr::tr("It reads Helm's records in Secrets and ConfigMaps, needs no helm, and never prints "
                              "values. A damaged record has an error in its own row."),
        .flags = {{"-A, --all-namespaces", Tr::tr("List across namespaces.")}, jsonOutputFlag()},
        .examples = {"releases -A -o json"},
    };
    return {runReleases, syntax};
}

const Subcommand::Entry releasesEntry(releasesCommand);

} // namespace

} // namespace Podhatch
