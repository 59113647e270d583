// mimalloc's own `new` aborts when memory runs out: built as C, it can neither throw nor find a
// handler. Its `delete`, and its `new` that may give null, serve as they are.

#include <cstddef>
#include <new>

#include <mimalloc.h>

namespace {

void* orThrow(void* block) { return block ? block : throw std::bad_alloc(); }

}  // namespace

void* operator new(std::size_t size) { return orThrow(mi_malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return orThrow(mi_malloc_aligned(size, static_cast<std::size_t>(alignment)));
}

void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, std::align_val_t alignment) {
  return operator new(size, alignment);
}
