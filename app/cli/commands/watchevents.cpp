#include "app/cli/commands/watchevents.h"

#include "app/cli/output/console.h"
#include "core/base/backoff.h"
#include "core/base/json.h"
#include "core/base/tr.h"

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// With the pauses between them, the tries take about half a minute.
constexpr int triesInOutage = 8;
constexpr auto longestPause = 6s;
constexpr auto soundWatch = 10s; // One that has lasted so long has worked, even if nothing has changed.

Result<QByteArray> readLines(Invocation &run, const HttpRequest &request,
                             const std::function<Result<Done>(const QByteArray &)> &sink)
{
    auto *job = new Job<QByteArray>(nullptr);
    QObject receiver;
    const auto mailbox = std::make_shared<Mailbox>(&receiver);
    const auto take = [job = QPointer(job), &sink, partial = std::make_shared<QByteArray>()](const QByteArray &piece) {
        QByteArrayList lines = piece.split('\n');
        lines.first() = std::exchange(*partial, {}).append(lines.first());
        *partial = lines.takeLast();
        for (const QByteArray &line : std::as_const(lines)) {
            if (!job || job->isFinished() || line.trimmed().isEmpty())
                continue;
            if (const Result<Done> taken = sink(line); !taken)
                job->finish(taken.error());
        }
    };
    runOnIoThread<QByteArray>(job, [cluster = *run.connect(), request, mailbox, take](QObject *scope) {
        return (new ApiCall(cluster, request, scope))->streamTo([mailbox, take](const QByteArray &piece) {
            mailbox->post([take, piece] { take(piece); });
        });
    })->then([job](const Result<QByteArray> &end) { job->finish(end); });
    Result<QByteArray> end = run.await(job);
    mailbox->close();
    return end;
}

} // namespace

Error watchEvents(Invocation &run, const ResourceQuery &query, QByteArray version, bool asTables,
                  const std::function<Result<Done>(const WatchEvent &)> &sink)
{
    const auto take = [&](const QByteArray &line) -> Result<Done> {
        const QJsonObject json = parseJson(line).object();
        const WatchEvent event{json[u"type"].toString(), json[u"object"].toObject(), line};
        if (event.type.isEmpty())
            return notKubernetes();
        if (event.type == "ERROR"_L1)
            return statusError(event.object[u"code"].toInt(), QJsonDocument(event.object).toJson());
        version = event.object[u"metadata"][u"resourceVersion"].toString(QString::fromUtf8(version)).toUtf8();
        Result<Done> taken = event.type == "BOOKMARK"_L1 ? Done() : sink(event);
        return Console::printFailed() ? Error(Error::Kind::File, Tr::tr("Cannot write to standard output.")) : taken;
    };
    // The server ends each request after this time, so that longer silence shows a dead connection.
    constexpr auto length = 45s;
    Backoff pauses(longestPause);
    int failures = 0;
    for (;;) {
        const QueryItems parameters{{"watch", "true"},
                                    {"resourceVersion", version},
                                    {"allowWatchBookmarks", "true"},
                                    {"timeoutSeconds", QByteArray::number(qint64(length.count()))}};
        HttpRequest request =
            asTables ? query.tableRequest(parameters) : HttpRequest{"GET", query.target(parameters), {}, {}};
        request.patience = length + 10s;
        QDeadlineTimer soonest(1s);
        const QDeadlineTimer proven(soundWatch);
        const QByteArray before = version;
        const Result<QByteArray> end = readLines(run, request, take);
        if (end || version != before || (proven.hasExpired() && end.error().kind == Error::Kind::ConnectionLost)) {
            failures = 0;
            pauses.reset();
        }
        if (!end) {
            // Once the version has expired, going on would silently leave changes out.
            if (!end.error().isTransient() || end.error().kind == Error::Kind::Expired || ++failures == triesInOutage)
                return end.error();
            if (failures == 1)
                Console::note(Tr::tr("%1 Reconnecting.").arg(end.error().message));
            soonest.setRemainingTime(pauses.next());
        }
        Worker::waitAtMost(std::chrono::milliseconds(soonest.remainingTime()), [] { return false; });
    }
}

} // namespace Podhatch
