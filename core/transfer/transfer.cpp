#include "core/transfer/transfer.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/transfer/copier.h"

#include <QElapsedTimer>

namespace Podhatch {

// What a transfer shares with its worker.
struct Transfer::Run
{
    const std::shared_ptr<Worker> worker = std::make_shared<Worker>();
    std::atomic<bool> keepsPartial = true;
    QMutex mutex;
    std::optional<Result<CopyAnswer>> answer;
};

// The worker's side. It touches the transfer only through the mailbox.
class Transfer::Observer : public CopyObserver
{
public:
    Observer(Transfer *transfer, std::shared_ptr<Mailbox> mailbox, TransferRecord &record, Run &run)
        : m_transfer(transfer)
        , m_mailbox(std::move(mailbox))
        , m_record(record)
        , m_run(run)
    {
        m_sinceReport.start();
    }

    void progressed(const CopyProgress &progress) override
    {
        const bool isDue = m_sinceReport.elapsed() >= 100;
        if (!isDue && progress.phase == m_last.phase)
            return;
        double speed = m_last.bytesPerSecond;
        if (isDue) {
            // A moving average over about four seconds, which starts as a plain one.
            const double seconds = double(m_sinceReport.restart()) / 1000;
            const double latest = double(progress.bytesMoved - std::exchange(m_moved, progress.bytesMoved)) / seconds;
            m_seconds = progress.bytesMoved == 0 ? 0 : m_seconds + seconds;
            speed += (latest - speed) * std::min(seconds / std::clamp(m_seconds, seconds, std::max(seconds, 4.0)), 1.0);
        }
        m_last = progress;
        m_last.bytesPerSecond = speed;
        m_mailbox->post([transfer = m_transfer, progress = m_last] {
            transfer->m_progress = progress;
            emit transfer->progressed();
        });
    }

    void remember(const CopyMemory &memory) override
    {
        m_record.setMemory(memory);
        const Result<Done> stored = m_record.sync();
        storageProblem = stored ? QString() : stored.error().message;
    }

    Result<CopyAnswer> ask(const CopyQuestion &question) override
    {
        m_mailbox->post([transfer = m_transfer, question] {
            transfer->m_question = question;
            if (transfer->m_state == State::Running)
                transfer->setState(State::Asking);
        });
        std::optional<Result<CopyAnswer>> answer;
        m_run.worker->waitUntil([&] {
            const QMutexLocker lock(&m_run.mutex);
            answer = std::exchange(m_run.answer, {});
            return answer.has_value();
        });
        return answer.value_or(Worker::cancelledError());
    }

    QString storageProblem;

private:
    Transfer *m_transfer;
    std::shared_ptr<Mailbox> m_mailbox;
    TransferRecord &m_record;
    Run &m_run;
    QElapsedTimer m_sinceReport;
    CopyProgress m_last;
    qint64 m_moved = 0;
    double m_seconds = 0;
};

Transfer::Transfer(TransferRecord::Ptr record, Consent consent, QObject *parent)
    : QObject(parent)
    , m_record(std::move(record))
    , m_consent(std::move(consent))
    , m_speedLimit(m_record->request().speedLimit)
    , m_state(m_record->isActive() ? State::Queued : State::Paused)
{
    holdEnds();
}

Transfer::Transfer(const CopyRequest &request, QObject *parent)
    : Transfer(std::make_shared<TransferRecord>(request, QString(), false), Consent::none(), parent)
{
}

Transfer::~Transfer()
{
    m_mailbox->close();
    if (m_run)
        m_run->worker->cancel();
}

void Transfer::enqueue()
{
    if (m_run)
        return;
    for (const FileSystemPtr &end : {request().from, request().to}) {
        if (end->cluster() && m_result.error && m_result.error->kind == Error::Kind::Login)
            end->cluster()->retry();
    }
    // Trying again is for what is still missing.
    CopyMemory memory = m_record->memory();
    for (const PathResult &path : std::exchange(m_result, {}).paths) {
        if (path.outcome != PathResult::Outcome::Failed && request().conflicts == Conflict::Ask)
            memory.answers.insert(path.path, Conflict::Skip);
    }
    m_record->setMemory(memory);
    m_record->setActive(true);
    m_record->setWanted(true);
    store();
    setState(State::Queued);
}

void Transfer::start()
{
    if (m_state != State::Queued)
        return;
    qCInfo(Log::transfer).noquote() << (request().sync ? "Syncing" : "Copying") << "from" << request().from->title()
                                    << "to" << request().to->title();
    m_progress.phase = CopyProgress::Phase::Scanning;
    const Result<Permit> permit = Guard::permit(request().changedCluster(), request().risk(), m_consent);
    CopyRequest limited = request();
    limited.speedLimit = m_speedLimit;
    launch([permit, limited, record = m_record](Run &run, CopyObserver &observer) {
        if (!permit)
            return CopyResult{permit.error(), !record->memory().stagedIn.isEmpty()};
        return copyFiles(*permit, limited, record->memory(), observer, *run.worker,
                         [&run] { return run.keepsPartial.load(); });
    });
    setState(State::Running);
}

void Transfer::pause()
{
    if (m_state == State::Ended || m_state == State::Stopping)
        return;
    m_record->setActive(false);
    store();
    if (m_run)
        m_run->worker->cancel();
    setState(m_run ? State::Stopping : State::Paused);
}

void Transfer::cancel()
{
    m_record->setActive(false);
    store();
    if (!m_run) {
        launch([record = m_record](Run &, CopyObserver &observer) {
            CopyMemory memory = record->memory();
            CopyResult result{Worker::cancelledError()};
            if (const Result<Done> removed = discardPartialFiles(record->request(), memory); !removed) {
                result.warnings.append(
                    tr("The temporary folder could not be removed. %1").arg(removed.error().message));
                result.canResume = true;
            } else {
                memory.stagedIn.clear();
                observer.remember(memory);
            }
            return result;
        });
    }
    m_run->keepsPartial = false;
    m_run->worker->cancel();
    setState(State::Stopping);
}

void Transfer::answer(const CopyAnswer &answer, const Consent &toOverwrite)
{
    if (m_state != State::Asking)
        return;
    const Risk risk = m_question.kind == CopyQuestion::Kind::PodReplaced ? Risk::None : riskOf(answer.choice);
    const Result<Permit> permit = Guard::permit(request().changedCluster(), risk, toOverwrite);
    {
        const QMutexLocker lock(&m_run->mutex);
        m_run->answer = permit ? Result(answer) : permit.error();
    }
    m_run->worker->wake();
    setState(State::Running);
}

void Transfer::forget()
{
    m_record->setWanted(false);
    store();
}

void Transfer::launch(const std::function<CopyResult(Run &, CopyObserver &)> &work)
{
    m_run = std::make_shared<Run>();
    m_run->keepsPartial = m_record->isActive();
    Worker::start(m_run->worker, [this, work, run = m_run, record = m_record, mailbox = m_mailbox] {
        Observer observer(this, mailbox, *record, *run);
        CopyResult result = work(*run, observer);
        const bool isPaused = result.error && result.error->kind == Error::Kind::Cancelled && run->keepsPartial;
        if (CopyMemory memory = record->memory(); !result.error) {
            memory.stagedIn.clear();
            record->setMemory(memory);
        }
        if (!isPaused) {
            record->setActive(false);
            const bool hasFailed = result.error && result.error->kind != Error::Kind::Cancelled;
            record->setWanted(result.canResume || (hasFailed && record->isFromWindow()));
            (void)record->sync();
        }
        if (result.canResume && !observer.storageProblem.isEmpty())
            result.warnings.append(
                tr("This copy cannot be resumed once Podhatch has ended. %1").arg(observer.storageProblem));
        mailbox->post([this, result, isPaused] { finish(result, isPaused); });
    });
}

void Transfer::finish(const CopyResult &result, bool isPaused)
{
    if (result.error)
        qCInfo(Log::transfer).noquote() << "The copy stopped:" << Log::brief(*result.error);
    else
        qCInfo(Log::transfer).noquote().nospace()
            << "The copy ended: " << result.summary() << ", " << result.count(PathResult::Outcome::Failed) << " failed";
    const bool wasCancelledSince = isPaused && !m_run->keepsPartial;
    m_run.reset();
    m_result = result;
    if (wasCancelledSince)
        cancel();
    else
        setState(isPaused ? State::Paused : State::Ended);
}

void Transfer::setState(State state)
{
    m_state = state;
    holdEnds();
    emit stateChanged();
}

// A copy that waits for its turn needs its helper pods to stay. One that is paused or finished must not keep them.
void Transfer::holdEnds()
{
    if (m_state < State::Paused)
        m_holds = {request().from->hold(), request().to->hold()};
    else
        m_holds = {};
}

void Transfer::store() const
{
    Worker::start(std::make_shared<Worker>(), [record = m_record] { (void)record->sync(); });
}

} // namespace Podhatch
