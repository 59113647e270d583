#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "worldc/validator/xml/schema.h"

namespace worldc::xml {

/// One of the embedded XSDs, compiled by Xerces. Threads may share it.
class Grammar {
 public:
  /// Loads the schema, such as `veml-3.0.xsd`, on first use and keeps it from then on.
  static const Grammar& named(std::string_view fileName);

  const std::string& targetNamespace() const;
  /// The names of the attributes that, somewhere, may have only certain values.
  std::span<const std::string> attributesWithListedValues() const;
  /// Made on first use, as a valid document never needs it.
  const Schema& schema() const;

  /// Xerces's side, for the parser alone: see grammar_pool.h.
  struct Pool;
  Pool& pool() const { return *pool_; }

 private:
  explicit Grammar(std::string_view fileName);

  std::unique_ptr<Pool> pool_;
};

}  // namespace worldc::xml
