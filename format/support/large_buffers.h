#pragma once

#include <cstddef>

namespace worldc {

/// Asks for huge pages behind memory that is about to be filled. Faulting a large buffer in 4 KiB
/// at a time takes longer than reading a file into it.
void adviseHugePages(void* start, std::size_t bytes);

/// Has the system supply memory that is about to be filled, on several threads at once.
void prefault(void* start, std::size_t bytes, unsigned threads);

/// For a string or a vector.
template <class Buffer>
void reserveLarge(Buffer& buffer, std::size_t size) {
  buffer.reserve(size);
  adviseHugePages(buffer.data(), size * sizeof(*buffer.data()));
}

}  // namespace worldc
