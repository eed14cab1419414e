#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

// What Podhatch and the agent say to each other. Both include this, so it uses neither Qt nor a library that must be
// linked.
//
// A frame is its type (1 byte), how many numbers it has (1), how many bytes follow those (2), the numbers (8 each), and
// the bytes. The low byte comes first.
//
// A shell may have been left by any earlier release, so nothing here may change its meaning. A later version adds
// types, or numbers at the end of a frame: a reader skips what it does not know, and takes a missing number for 0. Each
// side names its version as it attaches, and then sends only what the lower of the two needs.
namespace Podhatch::Agent {

using Number = std::uint64_t;

constexpr Number protocolVersion = 1;

// Output and input are each counted in bytes from the start of the shell. These are how far either may be ahead of what
// the other side has confirmed.
constexpr Number outputWindow = Number(512) << 10;
constexpr Number inputWindow = Number(32) << 10;

// From Podhatch.

// The first frame of each connection. Its bytes are the folder, a NUL and the command, for a shell that is new.
struct Open
{
    static constexpr std::uint8_t type = 1;
    Number version;
    Number holder;  // The same for all connections of one terminal.
    Number attempt; // It grows, so that a connection which was held up on the way cannot displace a later one.
    Number mayCreate;
    Number isFirst; // This terminal has nothing yet. It gets the recent output, and takes the shell from any other.
    Number id;      // Unless it may create one, the shell must have this.
    Number received;
    Number seen;
    Number rows;
    Number columns;
    Number keepSeconds;
};

struct Input
{
    static constexpr std::uint8_t type = 2;
    Number offset;
};

struct Seen
{
    static constexpr std::uint8_t type = 3;
    Number offset; // The output before it has been shown.
};

struct Ping // Asks for a Progress.
{
    static constexpr std::uint8_t type = 4;
};

struct Resize
{
    static constexpr std::uint8_t type = 5;
    Number rows;
    Number columns;
};

struct Redraw
{
    static constexpr std::uint8_t type = 6;
};

struct End // The answer to Exited.
{
    static constexpr std::uint8_t type = 7;
};

// From the agent.

struct Attached
{
    static constexpr std::uint8_t type = 64;
    Number version;
    Number id;
    Number isOwn;      // This holder has started the shell.
    Number inputTaken; // Input goes on from here.
    Number from;       // And output from here.
    Number lost;       // How much before that nobody has seen.
    Number end;        // Of the output so far.
    Number modes;      // TerminalModes at `from`.
};

struct Output
{
    static constexpr std::uint8_t type = 65;
    Number offset;
    Number inputTaken;
    Number hidesTyping; // As for a password.
};

struct Progress // Its bytes are the folder of the program in the foreground.
{
    static constexpr std::uint8_t type = 66;
    Number inputTaken;
    Number hidesTyping;
};

struct Exited // After all output.
{
    static constexpr std::uint8_t type = 67;
    Number status;
};

struct Refused // In place of Attached.
{
    static constexpr std::uint8_t type = 68;
    static constexpr Number gone = 1;
    static constexpr Number taken = 2; // By another holder.
    static constexpr Number late = 3;
    static constexpr Number cannotStart = 4; // The bytes say why.
    Number reason;
};

struct Frame
{
    static constexpr std::size_t headSize = 4;
    static constexpr std::size_t mostBytes = 0xffff;
    static constexpr std::size_t largest = headSize + 0xff * sizeof(Number) + mostBytes;
    using Numbers = std::array<Number, 16>;

    // Takes the first frame off `input`, if it is whole. Its bytes stay where they are.
    static std::optional<Frame> take(std::string_view &input)
    {
        const auto byte = [&input](std::size_t index) { return Number(std::uint8_t(input[index])); };
        if (input.size() < headSize)
            return {};
        const std::size_t start = headSize + byte(1) * sizeof(Number);
        const std::size_t size = byte(2) | byte(3) << 8;
        if (input.size() < start + size)
            return {};
        Frame frame{std::uint8_t(byte(0)), {}, {input.data() + start, size}};
        for (std::size_t index = 0; index < std::min(start - headSize, sizeof(Numbers)); ++index)
            frame.numbers[index / 8] |= byte(headSize + index) << (index % 8 * 8);
        input.remove_prefix(start + size);
        return frame;
    }

    template<typename Fields>
    static constexpr std::size_t sizeOf(std::size_t bytes)
    {
        return headSize + countOf<Fields> * sizeof(Number) + bytes;
    }

    // Returns the frame's size, for which `out` must have room.
    template<typename Fields>
    static std::size_t write(char *out, const Fields &fields, std::string_view bytes = {})
    {
        Numbers numbers{};
        std::memcpy(numbers.data(), &fields, countOf<Fields> * sizeof(Number));
        for (const std::size_t each : {std::size_t(Fields::type), countOf<Fields>, bytes.size(), bytes.size() >> 8})
            *out++ = char(each);
        for (std::size_t index = 0; index != countOf<Fields> * sizeof(Number); ++index)
            *out++ = char(numbers[index / 8] >> (index % 8 * 8));
        std::copy(bytes.begin(), bytes.end(), out);
        return sizeOf<Fields>(bytes.size());
    }

    template<typename Fields>
    std::optional<Fields> as() const
    {
        if (type != Fields::type)
            return {};
        Fields fields{};
        std::memcpy(static_cast<void *>(&fields), numbers.data(), countOf<Fields> * sizeof(Number));
        return fields;
    }

    template<typename Fields>
    static constexpr std::size_t countOf = sizeof(Fields) / 8; // An empty struct has one byte.

    std::uint8_t type;
    Numbers numbers;
    std::string_view bytes;
};

} // namespace Podhatch::Agent
