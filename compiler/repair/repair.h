#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "worldc/compiler/compiler.h"
#include "worldc/compiler/repair/edited_text.h"

namespace worldc {

enum class RepairScope : std::uint8_t {
  Findings,  ///< The fixes of whatever is reported.
  Upgrade,   ///< Those, and all else that VEML 3.0's official schema asks for.
};

struct Repair {
  std::string bytes;  ///< In the source's own encoding.
  EditedText text;    ///< As UTF-8, with the byte order mark if there is one.
  std::map<Code, std::size_t> mended;
  bool upgraded = false;
  std::vector<Diagnostic> leftovers;  ///< What an upgrade had to keep.

  bool changes() const { return text.current() != text.original(); }
};

/// Applies fixes until none is left, so that a second run finds nothing to do. It writes nothing,
/// and changes nothing in a source that is not well-formed. `input.bytes` must be there. Throws
/// `Failure` rather than give a damaged source.
Repair repairSource(SourceFile input, CompileOptions options, RepairScope scope, unsigned threads,
                    std::shared_ptr<FileSystem> files = std::make_shared<FileSystem>());

}  // namespace worldc
