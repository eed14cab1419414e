#include "core/platform/heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace Podhatch::Heap {

void configure()
{
#ifdef __GLIBC__
    // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
    mallopt(M_ARENA_MAX, 2);
    // Left alone, these two rise with the largest block ever freed. The buffers of a copy stay below them.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void returnFreePages()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace Podhatch::Heap
