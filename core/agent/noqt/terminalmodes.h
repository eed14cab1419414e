#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace Podhatch::Agent {

// Follows which modes a program's output has left a terminal in. A terminal that joins in the middle of that output
// must first be put into them.
class TerminalModes
{
public:
    // Each has the bit of its place here, so new ones go at the end. A bit is set while its mode is not as at the
    // start.
    struct Mode
    {
        unsigned number;
        bool startsOn;
    };
    static constexpr unsigned alternateScreen = 1049;
    static constexpr unsigned applicationKeypad = 66;
    static constexpr std::array<Mode, 11> all{{{alternateScreen, false},
                                               {1, false}, // Application cursor keys.
                                               {25, true}, // The cursor shows.
                                               {7, true},  // Lines wrap.
                                               {applicationKeypad, false},
                                               {1000, false}, // Three kinds of mouse reports.
                                               {1002, false},
                                               {1003, false},
                                               {1004, false},   // Reports of the focus.
                                               {1006, false},   // The form of mouse reports.
                                               {2004, false}}}; // Bracketed paste.

    explicit TerminalModes(std::uint64_t bits = 0)
        : m_bits(bits)
    {
    }

    std::uint64_t bits() const { return m_bits; }
    bool isAlternate() const { return (m_bits & 1) != 0; }
    // Programs such as top stay on the ordinary screen, but take the cursor or its keys.
    bool isFullScreen() const { return (m_bits & 7) != 0; }

    void follow(std::string_view output)
    {
        for (std::size_t at = 0; at < output.size(); ++at) {
            if (m_state == State::Text && (at = output.find('\x1b', at)) == std::string_view::npos)
                return;
            take(output[at]);
        }
    }

private:
    enum class State { Text, Escape, Bracket, Numbers };

    static std::uint64_t bitOf(unsigned number)
    {
        const unsigned meant = number == 47 || number == 1047 ? alternateScreen : number;
        const auto index = std::size_t(std::ranges::find(all, meant, &Mode::number) - all.begin());
        return index < all.size() ? std::uint64_t(1) << index : 0;
    }

    void set(std::uint64_t named, bool isOn)
    {
        const std::uint64_t startOn = bitOf(25) | bitOf(7);
        m_bits = (m_bits & ~named) | (named & (isOn ? ~startOn : startOn));
    }

    void take(char byte)
    {
        const State before = m_state;
        m_state = byte == '\x1b' ? State::Escape : State::Text;
        if (before == State::Escape) {
            takeAfterEscape(byte);
        } else if (before == State::Bracket && byte == '?') {
            m_state = State::Numbers;
            m_number = 0;
            m_named = 0;
        } else if (before == State::Numbers && byte >= '0' && byte <= '9') {
            m_state = State::Numbers;
            m_number = std::min(m_number * 10 + unsigned(byte - '0'), 100'000U);
        } else if (before == State::Numbers) {
            m_named |= bitOf(m_number);
            m_number = 0;
            if (byte == ';')
                m_state = State::Numbers;
            else if (byte == 'h' || byte == 'l')
                set(m_named, byte == 'h');
        }
    }

    void takeAfterEscape(char byte)
    {
        if (byte == '[')
            m_state = State::Bracket;
        else if (byte == '=' || byte == '>')
            set(bitOf(applicationKeypad), byte == '=');
        else if (byte == 'c')
            m_bits = 0;
    }

    std::uint64_t m_bits;
    State m_state = State::Text;
    unsigned m_number = 0;
    std::uint64_t m_named = 0; // The modes that the sequence has named so far.
};

} // namespace Podhatch::Agent
