#include "core/lease/helperjob.h"

#include "core/base/log.h"
#include "core/cluster/changerequest.h"

#include <QDateTime>
#include <QElapsedTimer>
#include <QTimer>

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A gateway in front of the API server can answer 404 too, but gives no reason.
bool saysJobIsGone(const Error &error)
{
    return error.status.reason == "NotFound"_L1;
}

bool mayPassSoon(const Error &error)
{
    return error.isTransient() || error.kind == Error::Kind::NotFound;
}

// Moves a Job's deadline. It lives on the I/O thread, so that a busy window cannot make it late.
class Renewer : public QObject
{
public:
    Renewer(Permit permit, ObjectRef job, std::chrono::milliseconds interval)
        : m_permit(std::move(permit))
        , m_job(std::move(job))
        , m_interval(interval)
        , m_timer(new QTimer(this))
    {
        m_clock.start();
        m_timer->callOnTimeout(this, &Renewer::renew);
    }

    void start() { m_timer->start(m_interval); }

private:
    // The deadline counts from the Job's start. The steady clock stops in a suspend, and the other can be set back.
    std::chrono::seconds age() const
    {
        const qint64 seconds = std::max(m_clock.elapsed() / 1000, QDateTime::currentSecsSinceEpoch() - m_start);
        return std::min(std::chrono::seconds(seconds), HelperJob::lifetime);
    }

    void renew()
    {
        const QJsonObject spec{{u"activeDeadlineSeconds"_s, qint64((age() + HelperJob::term).count())}};
        start();
        // An unanswered request is left to time out, because only that retires a connection that has died silently.
        sendChange(m_permit, mergePatch(m_job.target(), {{u"spec"_s, spec}}), this)
            ->then([this](const Result<ChangeAnswer> &answer) { noteAnswer(answer); });
    }

    void noteAnswer(const Result<ChangeAnswer> &answer)
    {
        start();
        if (answer)
            return;
        qCInfo(Log::exec).noquote() << "Could not renew" << m_job.text() << "-" << Log::brief(answer.error());
        if (saysJobIsGone(answer.error()))
            m_timer->stop();
        else if (mayPassSoon(answer.error()))
            m_timer->start(std::min<std::chrono::milliseconds>(m_interval, 5s));
    }

    const Permit m_permit;
    const ObjectRef m_job;
    const std::chrono::milliseconds m_interval;
    const qint64 m_start = QDateTime::currentSecsSinceEpoch();
    QElapsedTimer m_clock;
    QTimer *m_timer;
};

// It gives up soon, because the program may be quitting, and the Job's deadline does the same later.
void deleteHelperJob(const Permit &permit, const ObjectRef &job)
{
    constexpr int attempts = 3;
    const HttpRequest request = jsonRequest("DELETE", job.target(), {{u"propagationPolicy"_s, u"Background"_s}});
    const QDeadlineTimer deadline(6s);
    for (int attempt = 1; attempt <= attempts && !deadline.hasExpired(); ++attempt) {
        const auto answer = Worker::awaitAtMost(std::chrono::milliseconds(deadline.remainingTime()),
                                                sendChange(permit, request, nullptr));
        if (!answer)
            break;
        if (*answer)
            return;
        // Without a UID, the answer to the creation was lost, and the Job may be yet to appear.
        if (saysJobIsGone(answer->error()) && !job.uid.isEmpty())
            return;
        if (attempt == attempts || !mayPassSoon(answer->error()))
            break;
        Worker::waitAtMost(700ms, [] { return false; });
    }
    qCInfo(Log::exec).noquote() << "Left" << job.text() << "to end by itself";
}

} // namespace

HelperJob::HelperJob(const Permit &permit, const QString &namespaceName, const QString &name)
    : m_permit(permit)
    , m_job{permit.cluster(), ResourceKind::jobs(), namespaceName, name}
{
}

HelperJob::~HelperJob()
{
    if (m_mayExist)
        Worker::start(std::make_shared<Worker>(), [permit = m_permit, job = m_job] { deleteHelperJob(permit, job); });
}

Result<Done> HelperJob::create(const QJsonObject &podMetadata, QJsonObject podSpec, std::chrono::milliseconds renewal,
                               const Worker &worker)
{
    constexpr int secondsToReadAFailure = 30;
    podSpec.insert(u"activeDeadlineSeconds", qint64(lifetime.count()));
    const QJsonObject spec{{u"activeDeadlineSeconds"_s, qint64(term.count())},
                           {u"ttlSecondsAfterFinished"_s, secondsToReadAFailure},
                           {u"backoffLimit"_s, 0},
                           {u"template"_s, QJsonObject{{u"metadata"_s, podMetadata}, {u"spec"_s, podSpec}}}};
    const QJsonObject manifest{
        {u"apiVersion"_s, m_job.kind.apiVersion()},
        {u"kind"_s, m_job.kind.kind},
        {u"metadata"_s, QJsonObject{{u"name"_s, m_job.name}, {u"labels"_s, podMetadata[u"labels"]}}},
        {u"spec"_s, spec}};

    auto *renewer = new Renewer(m_permit, m_job, renewal);
    renewer->moveToThread(ioThread());
    m_renewer.reset(renewer);

    std::optional<Result<ChangeAnswer>> answer;
    const auto isAnswered = [&answer] { return answer.has_value(); };
    QObject scope;
    m_mayExist = true;
    sendChange(m_permit, jsonRequest("POST", apiTarget(m_job.kind.pathIn(m_job.namespaceName)), manifest), &scope)
        ->then([&answer](const Result<ChangeAnswer> &result) { answer = result; });
    if (!worker.waitUntil(isAnswered))
        Worker::waitAtMost(3s, isAnswered); // Or the deletion could overtake it.
    if (!answer)
        return Worker::cancelledError();
    if (!*answer) {
        const int code = answer->error().status.code;
        m_mayExist = code < 400 || code >= 500 || code == 409; // A request that was sent twice meets its own Job.
        return answer->error();
    }
    m_job.uid = (*answer)->object.value(u"metadata")[u"uid"].toString();
    qCInfo(Log::exec).noquote() << "Created" << placeOf(m_job);
    QMetaObject::invokeMethod(renewer, &Renewer::start, Qt::QueuedConnection);
    return Done();
}

} // namespace Podhatch
