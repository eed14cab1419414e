#include "app/agent/files/reading.h"

#include "app/agent/sums/md5.h"
#include "app/agent/sums/xxh3.h"
#include "core/agent/noqt/posixcrc.h"

#include <sys/stat.h>

namespace Podhatch::AgentFiles {

namespace {

// Files in /proc and /sys take no room, have any size, and may differ at each reading.
bool readsTheSameTwice(const Descriptor &file, Number end, bool hasEnded)
{
    struct stat status = {};
    return fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode)
        && (status.st_blocks > 0 || (hasEnded ? Number(status.st_size) == end : Number(status.st_size) >= end));
}

Ended serveRead(const Read &request, const Call &call)
{
    const Descriptor file = openToRead(call.path);
    if (!file)
        return failure();
    struct stat before = {};
    fstat(file.get(), &before);
    Xxh3 sent;
    const Ended read = readRange(call.line, file, request.offset, request.limit, [&](std::string_view bytes) {
        if (request.checks)
            sent.add(bytes);
        call.line.sendData(bytes);
        return 0;
    });
    if (read.error != 0 || !request.checks)
        return read;
    // One that took room before has just been emptied.
    if (before.st_blocks == 0 && !readsTheSameTwice(file, request.offset + read.value, read.value < request.limit))
        return {0, read.value, sent.result()};

    // Times cannot vouch for a file: they are coarse, and writing through a mapping may not touch them.
    Xxh3 again;
    if (const Ended reread = digestRange(call.line, file, request.offset, read.value, again); reread.error != 0)
        return reread;
    return {again.result() == sent.result() ? 0 : Ended::changed, read.value, again.result()};
}

Ended serveSum(const Sum &request, const Call &call)
{
    const Descriptor file = openToRead(call.path);
    if (!file)
        return failure();
    const auto errorOf = [&](auto &digest) {
        return digestRange(call.line, file, request.offset, request.limit, digest).error;
    };
    if (request.kind == Sum::xxh3) {
        Xxh3 digest;
        return {errorOf(digest), 0, digest.result()};
    }
    if (request.kind == Sum::crc) {
        PosixCrc digest;
        return {errorOf(digest), 0, digest.result()};
    }
    if (request.kind != Sum::md5)
        return failure(ENOTSUP);
    Md5 digest;
    const Number error = errorOf(digest);
    const std::array<Number, 2> halves = digest.finish();
    return {error, halves[0], halves[1]};
}

Ended serveFindData(const FindData &request, const Call &call)
{
    const Descriptor file = openToRead(call.path);
    if (!file)
        return failure();
    const Number end = request.offset + request.size;
    Number count = 0;
    for (Number at = request.offset; at < end;) {
        call.line.pulse();
        const off_t data = lseek(file.get(), off_t(at), SEEK_DATA);
        if (data < 0 && errno == ENXIO)
            break;
        // A file system that cannot tell has no holes.
        const Number start = data < 0 ? at : std::max(at, Number(data));
        if (start >= end)
            break;
        const off_t hole = data < 0 || ++count >= request.most ? -1 : lseek(file.get(), off_t(start), SEEK_HOLE);
        at = hole > off_t(start) ? std::min(Number(hole), end) : end;
        call.line.send(Extent{start, at - start});
    }
    return {};
}

const Serves<Read, serveRead> readRequest(Links::Follow);
const Serves<Sum, serveSum> sumRequest(Links::Follow);
const Serves<FindData, serveFindData> findDataRequest(Links::Follow);

} // namespace

} // namespace Podhatch::AgentFiles
