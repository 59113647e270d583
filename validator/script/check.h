#pragma once

// Checks a world's JavaScript together with its markup, as WebVerse 3.0.1 would run it.

#include <cstdint>
#include <span>
#include <string>

#include "worldc/format/model/world.h"
#include "worldc/validator/read_context.h"
#include "worldc/validator/script/rules.h"

namespace worldc::script {

/// A script that has been read and parsed. Any number of worlds may share it.
struct ScriptFile {
  /// tree-sitter counts bytes in 32 bits, and decoding may make three of one.
  static constexpr std::uint64_t kMostBytes = std::uint64_t{1} << 30;

  /// Decodes the bytes as WebVerse does: as UTF-8, unless they have another byte order mark.
  ScriptFile(std::string name, Bytes bytes, const ReadOptions& options);

  std::uint64_t byteCount() const;

  Source source;
  Program program;
};

/// One, if starting another would take longer than reading that much code.
unsigned threadsFor(std::uint64_t bytes, const ReadOptions& options);

struct Subject {
  const Source& source;
  const World& world;
  std::span<const syntax::Element* const> entityElements;  ///< One for each entity.
  /// One for each script of the world. Null if it is inline, or cannot be had.
  std::span<const ScriptFile* const> files;
  std::span<const std::string> furtherGlobals;
};

LoadedFiles check(const Subject& subject, const ResourceCheck& checkResource,
                  const ReadContext& context);

}  // namespace worldc::script
