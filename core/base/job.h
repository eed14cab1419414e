#pragma once

#include "core/base/result.h"

#include <QObject>
#include <QPointer>

#include <functional>
#include <optional>

namespace Podhatch {

// Slow work that finishes at most once and stops when destroyed.
//
// A job is a child of its owner, so its callback may capture the owner. The callback always runs from
// the event loop, never inside finish(), and may delete the owner. The job then deletes itself.
template<typename T>
class Job : public QObject
{
public:
    using Callback = std::function<void(const Result<T> &)>;

    explicit Job(QObject *owner)
        : QObject(owner)
    {
    }

    static Job *finished(Result<T> result, QObject *owner)
    {
        auto *job = new Job(owner);
        job->finish(std::move(result));
        return job;
    }

    Job *then(Callback callback)
    {
        m_callback = std::move(callback);
        return this;
    }

    // Continues with a value, or hands the error on to `outer`.
    template<typename Outer, typename Next>
    void thenOrFail(Job<Outer> *outer, Next next)
    {
        then([outer, next = std::move(next)](const Result<T> &result) {
            if (result)
                next(*result);
            else
                outer->finish(result.error());
        });
    }

    void finish(Result<T> result)
    {
        if (m_result)
            return;
        m_result = std::move(result);
        QMetaObject::invokeMethod(
            this, [this] { deliver(); }, Qt::QueuedConnection);
    }

    bool isFinished() const { return m_result.has_value(); }

private:
    void deliver()
    {
        const Callback callback = std::move(m_callback);
        const Result<T> result = std::move(*m_result);
        deleteLater();
        if (callback)
            callback(result);
    }

    Callback m_callback;
    std::optional<Result<T>> m_result;
};

// Callers that wait for one shared piece of work. Each may leave early by deleting its job.
template<typename T>
class Waiters
{
public:
    Job<T> *add(QObject *owner)
    {
        m_jobs.removeAll(nullptr);
        auto *job = new Job<T>(owner);
        m_jobs.append(job);
        return job;
    }

    void finishAll(const Result<T> &result)
    {
        for (const auto &job : std::exchange(m_jobs, {})) {
            if (job)
                job->finish(result);
        }
    }

private:
    QList<QPointer<Job<T>>> m_jobs;
};

} // namespace Podhatch
