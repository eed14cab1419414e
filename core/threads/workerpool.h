#pragma once

#include <QtGlobal>

#include <chrono>
#include <functional>

// The threads that workers run on.
//
// A worker often waits for a job that needs another worker: a request needs a route, a login and a parser. If those
// that wait counted against the limit, enough of them would keep out the very work that they wait for. So the limit
// is on workers that are busy, and one that waits lends its place to the next in line.
namespace Podhatch::WorkerPool {

constexpr int mostBusy = 64; // Workers block on disks and on other programs, so this has little to do with the cores.

void start(std::function<void()> work); // From any thread.
void waitForDone(std::chrono::milliseconds limit);

// While one exists, this thread does not count as busy. Whatever blocks on other work of this program must hold one,
// as Worker's ways to wait do. On a thread that is not the pool's it does nothing.
class Waiting
{
public:
    Waiting();
    ~Waiting(); // Never blocks, so the limit may be passed for a while.
    Q_DISABLE_COPY_MOVE(Waiting)

private:
    bool m_wasBusy;
};

} // namespace Podhatch::WorkerPool
