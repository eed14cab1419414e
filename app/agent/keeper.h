#pragma once

#include "app/agent/conversation/conversation.h"
#include "app/agent/shellprocess.h"
#include "app/agent/visitor.h"

namespace Podhatch::Agent {

// The process that owns one shell's terminal, and outlives the connections to it.
class Keeper
{
public:
    Keeper(const char *id, const char *usualFolder, Descriptor listener);

    void run(); // Until the shell has ended and someone has heard of it, its time is up, or SIGTERM comes.

private:
    void awaitEvents();
    Milliseconds nextDeadline() const;
    Conversation::Holding holding() const;
    void admit();
    void hear(Visitor &visitor);
    void greet(Visitor &visitor, const Frame &frame);
    void obey(const Frame &frame);
    void dismiss(Visitor &visitor);
    void takeSignals();
    void readShell();
    void writeShell();
    void tell();
    void keepTime();
    bool hasVisitors() const;

    const char *m_id;
    const char *m_usualFolder;
    Descriptor m_listener;
    Descriptor m_signals;
    Conversation m_conversation;
    ShellProcess m_shell;
    std::array<Visitor, 4> m_visitors; // The attached one, and those that have not yet said who they are.
    Visitor *m_attached = nullptr;
    Resize m_size{};
    std::string_view m_folder;
    ssize_t m_drained = 0; // Since the shell ended.
    bool m_isOver = false;

    Milliseconds m_now = 0;
    Milliseconds m_keep;
    Milliseconds m_leftAt = 0;
    Milliseconds m_holdUntil = 0;
    Milliseconds m_gatherUntil = 0;
    std::optional<Milliseconds> m_restoreSizeAt;
};

} // namespace Podhatch::Agent
