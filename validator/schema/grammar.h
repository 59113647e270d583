#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "worldc/validator/schema/schema.h"

namespace worldc::schema {

inline constexpr std::string_view kXsdNamespace = "http://www.w3.org/2001/XMLSchema";

class ShapeCache;

/// One of the embedded XSDs, compiled by Xerces. Threads may share it.
class Grammar {
 public:
  /// Loads the schema, such as `veml-3.0.xsd`, on first use and keeps it from then on.
  static const Grammar& named(std::string_view fileName);

  std::string_view targetNamespace() const { return targetNamespace_; }
  const Schema& schema() const { return schema_; }
  ShapeCache& shapes() const { return *shapes_; }

  /// Xerces's side: see grammar_pool.h.
  struct Pool;
  Pool& pool() const { return *pool_; }
  /// Call it before validating other than through `shapes()`, which uses the pool under a lock.
  void prepareForThreads() const;

 private:
  explicit Grammar(std::string_view fileName);

  std::unique_ptr<Pool> pool_;
  std::string_view targetNamespace_;
  Schema schema_;
  std::unique_ptr<ShapeCache> shapes_;
  mutable std::once_flag prepared_;
};

}  // namespace worldc::schema
