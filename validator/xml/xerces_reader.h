#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/validator/xml/shares.h"

namespace worldc::xml {

/// Why Xerces found a document not well-formed.
struct Malformation {
  unsigned code = 0;  ///< One of `xercesc::XMLErrs::Codes`, or 0.
  std::string text;   ///< In Xerces's words.
  std::size_t sourceOffset = 0;
  const Element* openElement = nullptr;
};

struct ShareResult {
  std::optional<Malformation> malformation;
  std::vector<Complaint> complaints;
  std::vector<std::size_t> withStrayText;
};

/// Tracking the offset of a malformation slows Xerces down, so it is left to a second reading.
enum class Offsets : std::uint8_t { Skip, Track };

/// Has Xerces parse and validate one share, and fills in the elements that the share owns.
/// Their attributes and text are kept in `arena`.
ShareResult readShare(const Share& share, const Dialect& dialect, std::span<Element> elements,
                      std::span<const CutList> cuts, std::pmr::memory_resource& arena,
                      Offsets offsets);

}  // namespace worldc::xml
