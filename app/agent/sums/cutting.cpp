#include "app/agent/files/reading.h"
#include "core/delta/chunker.h"

namespace Podhatch::AgentFiles {

namespace {

Ended serveCut(const Cut &request, const Call &call)
{
    const Descriptor file = openToRead(call.path);
    if (!file)
        return failure();
    std::array<char, 256 * Cut::recordSize> records;
    std::size_t filled = 0;
    const auto take = [&](Number size, Number digest) {
        for (std::size_t index = 0; index < Cut::recordSize; ++index)
            records[filled++] = char(index < 4 ? size >> (8 * index) : digest >> (8 * (index - 4)));
        if (filled == records.size())
            call.line.sendData({records.data(), std::exchange(filled, 0)});
    };
    Delta::Chunker chunker(request.usualSize);
    const Ended read = readRange(call.line, file, request.offset, request.limit, [&](std::string_view bytes) {
        chunker.add(bytes, take);
        return 0;
    });
    chunker.finish(take);
    call.line.sendData({records.data(), filled});
    return read;
}

const Serves<Cut, serveCut> cutRequest(Links::Follow);

} // namespace

} // namespace Podhatch::AgentFiles
