#pragma once

#include <memory>
#include <variant>

#include "worldc/compiler/workspace.h"
#include "worldc/validator/xml3d/document.h"
#include "worldc/validator/xml3d/json_document.h"

namespace worldc::xml3d {

/// A library or a file of xml3d-json, as it is whichever scene refers to it.
struct ReferencedFile {
  enum class Refusal : std::uint8_t { Unreadable, OtherJson, OtherMarkup };

  Source source;
  Faults faults;  ///< Of the file as a whole. Each compilation that uses it reports them.
  std::variant<Refusal, std::unique_ptr<Document>, JsonDocument> content;

  /// An estimate of the memory that it holds.
  std::uint64_t byteCount() const;
};

enum class Notation : std::uint8_t { Markup, Json };

/// Reads and validates each file once for all the compilations of a run. A document that has
/// neither 4.x nor 5.x markup takes `unmarked` for its rules.
const ReferencedFile& loadReferenced(const std::filesystem::path& file, Notation notation,
                                     Rules unmarked, const Workspace& workspace);

/// The same for a file that is not on disk. Null bytes are past the limit.
std::shared_ptr<const ReferencedFile> readReferenced(const std::string& name, const Bytes& bytes,
                                                     Notation notation, Rules unmarked,
                                                     const ReadOptions& options);

}  // namespace worldc::xml3d
