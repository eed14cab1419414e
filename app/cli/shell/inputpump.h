#pragma once

#include "core/threads/threads.h"

#include <QSemaphore>

namespace Podhatch {

// Reads stdin on a thread of its own, a block at a time, as fast as its taker has room.
class InputPump : public QObject
{
public:
    // The last block is empty.
    InputPump(std::function<void(const QByteArray &)> take, std::function<bool()> isFull, QObject *parent);
    ~InputPump() override;

    void requestMore(); // For when the taker may have room again.

private:
    const std::function<void(const QByteArray &)> m_take;
    const std::function<bool()> m_isFull;
    bool m_readerWaits = false;
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    std::shared_ptr<QSemaphore> m_wanted = std::make_shared<QSemaphore>();
};

} // namespace Podhatch
