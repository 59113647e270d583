#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "worldc/validator/schema/grammar.h"

namespace worldc::schema {

// Elements are known here by their ordinals in the document, from 0.

/// Why Xerces found a document not well-formed.
struct Malformation {
  unsigned code = 0;  ///< One of `xercesc::XMLErrs::Codes`, or 0.
  std::string text;   ///< In Xerces's words.
  std::size_t offset = 0;
  std::optional<std::size_t> openElement;
};

/// The first thing that Xerces found invalid in each element, in its own words.
using Complaints = std::map<std::size_t, std::string>;

struct XercesResult {
  std::optional<Malformation> malformation;
  Complaints complaints;
  std::size_t elementCount = 0;
};

enum class Characters : std::uint8_t { Text, Cdata, Comment };

/// Hears a document's values as Xerces reads them.
class ValueListener {
 public:
  virtual ~ValueListener() = default;

  virtual void attribute(std::string_view name, std::string_view value) = 0;
  virtual void characters(std::size_t element, Characters kind, std::u16string_view text) = 0;
  virtual void endElement(std::size_t element) = 0;
};

/// Parses and validates UTF-8 with Xerces, which opens no other file. For one thread.
class XercesReader {
 public:
  explicit XercesReader(const Grammar& grammar);
  ~XercesReader();

  XercesResult read(std::string_view document, ValueListener* listener = nullptr);

  /// By all readers so far. It shows how much of the work is left to Xerces.
  static std::uint64_t elementsRead();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace worldc::schema
