#pragma once

#include "core/agent/noqt/frames.h"

// What Podhatch and the agent say to each other about files. Each session brings its own agent, so unlike the shell's
// protocol this one may change with any release.
//
// A request is one frame. Its bytes are a path, and for some a NUL and more. Requests are answered in order, each with
// any number of frames and then Ended. The agent begins with an answer that nobody has asked for: its working folder, a
// NUL, and the start of /etc/passwd. It stays until its input ends, because a runtime drops a finished process's
// output.
//
// A new request is a struct here, a `Serves` in a file of app/agent/files, and a call in AgentSession.
namespace Podhatch::AgentFiles {

using Agent::Frame;
using Agent::Number;

constexpr std::size_t dataSize = std::size_t(60) << 10; // The most whole pages that fit a frame.
constexpr std::size_t longestPath = 4095;
constexpr Number wholeFile = Number(1) << 60;

// From either side.

struct Packed // Its bytes continue a zstd stream, which holds whole frames of the other types.
{
    static constexpr std::uint8_t type = 1;
};

struct Data
{
    static constexpr std::uint8_t type = 2;
};

// From the agent.

struct Ended
{
    static constexpr std::uint8_t type = 3;
    static constexpr Number changed = 5000; // A second look has found other bytes.
    static constexpr Number damaged = 5001; // The file is not as long as Podhatch has left it.
    Number error = 0;                       // One of those, or Linux's errno.
    Number value = 0;
    Number digest = 0; // XXH3.
};

struct Working // A sign of life, between any two frames.
{
    static constexpr std::uint8_t type = 4;
    Number received; // Bytes on the wire, since the start.
};

struct Entry // In a listing, its bytes are the name. For a link, a NUL and the target follow.
{
    static constexpr std::uint8_t type = 5;
    Number error = 0; // If set, only the name is known.
    Number mode = 0;
    Number size = 0;
    Number modified = 0;
    Number changed = 0;
    Number user = 0;
    Number group = 0;
    Number device = 0;
    Number inode = 0;
    Number hasHoles = 0;
    Number linksToFolder = 0;
};

// Requests that change nothing.

struct Describe // Answers an Entry.
{
    static constexpr std::uint8_t type = 16;
    Number followsLink;
};

struct List // Answers an Entry for each name.
{
    static constexpr std::uint8_t type = 17;
};

struct Resolve // Answers the path with every link followed, as Data. It need not exist.
{
    static constexpr std::uint8_t type = 18;
};

struct FreeSpace // The value is in bytes.
{
    static constexpr std::uint8_t type = 19;
};

struct CheckWritable
{
    static constexpr std::uint8_t type = 20;
};

struct Read // Answers Data. The value is its size, and the digest that of a second reading.
{
    static constexpr std::uint8_t type = 21;
    Number offset;
    Number limit;
    Number checks;
};

struct Sum // The checksum is the digest, or for MD5 the value and the digest.
{
    static constexpr std::uint8_t type = 22;
    static constexpr Number xxh3 = 1;
    static constexpr Number crc = 2;
    static constexpr Number md5 = 3;
    Number kind;
    Number offset;
    Number limit;
};

struct FindData // Answers an Extent for each part that is no hole. The last of `most` reaches to the end.
{
    static constexpr std::uint8_t type = 23;
    Number offset;
    Number size;
    Number most;
};

struct Extent
{
    static constexpr std::uint8_t type = 6;
    Number offset;
    Number size;
};

struct Cut // Answers Data with a record for each of Delta::Chunker's chunks: its size (4 bytes) and its digest (8).
{
    static constexpr std::uint8_t type = 24;
    static constexpr std::size_t recordSize = 12;
    Number offset;
    Number limit;
    Number usualSize;
};

// Requests that change something.

// Data, Hole and CopyFrom follow in any order, and then Close. The digest is of what the file holds where the Data
// went. A failure is answered at once, and the frames up to Close are skipped.
struct Write
{
    static constexpr std::uint8_t type = 32;
    static constexpr Number create = 1; // In place of whatever file or link has the name.
    static constexpr Number append = 2;
    static constexpr Number overwrite = 3;
    static constexpr Number appendAnywhere = 4; // Also if the file does not end at the offset.
    Number opening;
    Number offset;
    Number checks;
};

struct Hole
{
    static constexpr std::uint8_t type = 7;
    Number size;
};

struct CopyFrom // Its bytes are the other file's path.
{
    static constexpr std::uint8_t type = 8;
    Number offset;
    Number size;
};

struct Close
{
    static constexpr std::uint8_t type = 9;
    Number setsAttributes = 0; // As far as the volume takes them.
    Number mode = 0;
    Number modified = 0;
};

struct MakeFile // An empty one. It fails if the name is taken.
{
    static constexpr std::uint8_t type = 33;
    Number mode;
};

struct MakeFolder
{
    static constexpr std::uint8_t type = 34;
    Number isPrivate;
};

struct MakeLink // The target follows the path.
{
    static constexpr std::uint8_t type = 35;
};

struct SetOwner
{
    static constexpr std::uint8_t type = 36;
    Number user;
    Number group;
};

struct SetMode
{
    static constexpr std::uint8_t type = 37;
    Number mode;
    Number isExact; // Otherwise a folder keeps its setgid bit.
    Number setsTime;
    Number modified;
};

struct Rename // The new path follows the old. After a failure, the value says whether the old one exists.
{
    static constexpr std::uint8_t type = 38;
    Number replaces;
};

struct Reach // Makes a folder at the first path, renames it to the second, and removes it.
{
    static constexpr std::uint8_t type = 39;
};

struct Remove
{
    static constexpr std::uint8_t type = 40;
    static constexpr Number tree = 1; // What is already gone is no error.
    static constexpr Number file = 2;
    static constexpr Number emptyFolder = 3;
    Number what;
};

// A frame's bytes before their first NUL, and after it.
struct Halves
{
    explicit Halves(std::string_view bytes)
        : first(bytes.begin(), std::ranges::find(bytes, '\0'))
        , second(bytes)
    {
        second.remove_prefix(std::min(first.size() + 1, bytes.size()));
    }

    std::string_view first;
    std::string_view second;
};

} // namespace Podhatch::AgentFiles
