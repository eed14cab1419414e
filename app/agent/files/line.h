#pragma once

#include "core/agent/noqt/packing.h"

namespace Podhatch::AgentFiles {

// The standard input and output, as frames. When the connection has gone, any of these calls ends the process: a file
// session has nothing to clean up.
class Line
{
public:
    Line();

    Frame next(); // It waits. The bytes last until the next call.

    template<typename Fields>
    void send(const Fields &fields, std::string_view bytes = {})
    {
        m_writer.add(fields, bytes);
        if (m_writer.isFull())
            flush();
    }
    void sendData(std::string_view bytes); // Of any size.

    // Long work calls this often. Now and then it shows Podhatch a sign of life, and looks whether Podhatch is there.
    void pulse();

private:
    void receive();
    void flush();
    void waitForRoom();

    FrameReader m_reader;
    FrameWriter m_writer;
    Number m_lastPulse; // Times are in microseconds.
    Number m_received = 0;
    Number m_reported = 0;
    // Since the link's speed was last judged.
    Number m_sent = 0;
    Number m_waited = 0;
};

} // namespace Podhatch::AgentFiles
