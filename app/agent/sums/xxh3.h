#pragma once

#include <cstdint>
#include <string_view>
#include <unistd.h>
#include <xxhash.h>

namespace Podhatch::AgentFiles {

class Xxh3
{
public:
    Xxh3()
    {
        if (XXH3_64bits_reset(m_state) != XXH_OK) // There is no memory.
            _exit(1);
    }
    Xxh3(const Xxh3 &) = delete;
    Xxh3 &operator=(const Xxh3 &) = delete;
    ~Xxh3() { XXH3_freeState(m_state); }

    void add(std::string_view bytes) { XXH3_64bits_update(m_state, bytes.data(), bytes.size()); }
    std::uint64_t result() const { return XXH3_64bits_digest(m_state); }

private:
    XXH3_state_t *const m_state = XXH3_createState();
};

} // namespace Podhatch::AgentFiles
