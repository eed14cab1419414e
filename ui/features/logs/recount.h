#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>

#include <functional>

namespace Podhatch {

// Repeats a job that reads a whole log, whenever the log has changed. It rests ten times as long as the job took, so
// that a long log which keeps growing costs a small part of one core.
class Recount : public QObject
{
public:
    // `start` returns the job, or null if there is nothing to do now.
    explicit Recount(std::function<QObject *(QObject *owner)> start);

    void soon();
    void anew(); // What runs is out of date, and the user is waiting.

private:
    void run();

    std::function<QObject *(QObject *)> m_start;
    QPointer<QObject> m_job;
    QTimer m_timer;
    QElapsedTimer m_sinceStart;
    int m_rest = 0; // In milliseconds.
    bool m_isDue = false;
};

} // namespace Podhatch
