#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "worldc/validator/url.h"
#include "worldc/validator/xml3d/values.h"

namespace worldc::xml3d {

/// Little-endian values in a binary file.
struct BufferSlice {
  ResourceUse file;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

struct JsonValues {
  Values values;
  std::optional<BufferSlice> slice;  ///< If present, the values are yet to be read from it.
};

/// A file of xml3d-json, which stands for one `<data>`.
struct JsonDocument {
  std::deque<std::string> names;
  std::vector<JsonValues> frames;
  bool faulty = false;  ///< Something was reported, and some fields may be missing.
};

/// Nothing if the file is sound JSON of another format, such as glTF, which a plug-in would read.
std::optional<JsonDocument> readJsonDocument(const Source& source, Faults& faults);

}  // namespace worldc::xml3d
