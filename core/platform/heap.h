#pragma once

namespace Podhatch {

// glibc keeps what a program frees, in up to eight arenas for each core. Network buffers that come and go on many
// threads leave those full of holes, so the process would grow although it holds no more.
namespace Heap {

void configure(); // Before any thread starts.
void returnFreePages();

} // namespace Heap

} // namespace Podhatch
