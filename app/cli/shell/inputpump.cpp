#include "app/cli/shell/inputpump.h"

#include "core/platform/console.h"

#include <thread>

namespace Podhatch {

InputPump::InputPump(std::function<void(const QByteArray &)> take, std::function<bool()> isFull, QObject *parent)
    : QObject(parent)
    , m_take(std::move(take))
    , m_isFull(std::move(isFull))
{
    // A blocking read cannot be interrupted, so the thread is left to end with the program.
    std::thread([this, mailbox = m_mailbox, wanted = m_wanted] {
        for (bool more = true; more; wanted->acquire()) {
            const QByteArray block = Console::readInput();
            more = !block.isEmpty();
            mailbox->post([this, block] {
                m_take(block);
                m_readerWaits = true;
                requestMore();
            });
        }
    }).detach();
}

InputPump::~InputPump()
{
    m_mailbox->close();
}

void InputPump::requestMore()
{
    if (!m_isFull() && std::exchange(m_readerWaits, false))
        m_wanted->release();
}

} // namespace Podhatch
