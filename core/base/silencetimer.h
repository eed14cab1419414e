#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include <functional>

namespace Podhatch {

// Says when a peer has been silent for too long. If it was this process that stood still, as when it is
// suspended, the peer first gets another chance to be heard.
class SilenceTimer
{
public:
    explicit SilenceTimer(std::function<void()> onSilence)
    {
        m_timer.setSingleShot(true);
        m_timer.callOnTimeout(
            [this, onSilence = std::move(onSilence)] { m_overslept.hasExpired() ? start(m_patience) : onSilence(); });
    }

    void start(std::chrono::seconds patience)
    {
        m_patience = patience;
        m_timer.start(patience);
        m_overslept.setRemainingTime(patience + patience / 10 + std::chrono::seconds(2));
    }
    void stop() { m_timer.stop(); }
    std::chrono::seconds patience() const { return m_patience; }

private:
    QTimer m_timer;
    QDeadlineTimer m_overslept;
    std::chrono::seconds m_patience{};
};

} // namespace Podhatch
