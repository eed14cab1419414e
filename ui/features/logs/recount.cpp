#include "ui/features/logs/recount.h"

#include <algorithm>

namespace Podhatch {

Recount::Recount(std::function<QObject *(QObject *)> start)
    : m_start(std::move(start))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Recount::run);
}

void Recount::soon()
{
    m_isDue = true;
    if (!m_job && !m_timer.isActive())
        m_timer.start(m_rest);
}

void Recount::anew()
{
    delete m_job;
    m_rest = 20;
    m_timer.start(m_rest);
}

void Recount::run()
{
    m_isDue = false;
    m_sinceStart.start();
    m_job = m_start(this);
    if (!m_job)
        return;
    connect(m_job, &QObject::destroyed, this, [this] {
        m_rest = int(std::clamp<qint64>(10 * m_sinceStart.elapsed(), 200, 5000));
        if (m_isDue)
            m_timer.start(m_rest);
    });
}

} // namespace Podhatch
