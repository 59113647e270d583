#pragma once

// Most elements differ only in their values, which no schema of ours judges unless it lists them.
// So Xerces validates one element of each shape, and its verdict serves for all the others.

#include <bitset>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "worldc/validator/schema/schema.h"

namespace worldc::schema {

class Grammar;
class XercesReader;

/// All that an element's validity rests on. One undeclared name is as good as another.
struct Shape {
  const ElementRule* rule = nullptr;  ///< Its place in the schema.
  const SchemaType* type = nullptr;   ///< The rule's, or one that `xsi:type` derives from it.
  std::bitset<64> attributes;         ///< By position in the type.
  bool hasUndeclaredAttribute = false;
  bool hasStrayText = false;
  /// In order, with repeats folded where any number may follow each other.
  std::u16string children;
  /// As markup: attributes that have listed values, and any of `xsi` that does not give `type`.
  std::string validatedValues;

  bool operator==(const Shape& other) const {
    return rule == other.rule && type == other.type && attributes == other.attributes &&
           hasUndeclaredAttribute == other.hasUndeclaredAttribute &&
           hasStrayText == other.hasStrayText && children == other.children &&
           equalNames(validatedValues, other.validatedValues);
  }

  struct Hash {
    std::size_t operator()(const Shape& shape) const {
      std::uint64_t hash = 0;
      const auto add = [&](std::uint64_t word) { hash = (hash ^ word) * 0x9e3779b97f4a7c15; };
      add(reinterpret_cast<std::uintptr_t>(shape.rule));
      add(reinterpret_cast<std::uintptr_t>(shape.type));
      add(shape.attributes.to_ullong());
      for (const char16_t child : shape.children) {
        add(child);
      }
      for (const char c : shape.validatedValues) {
        add(static_cast<unsigned char>(c));
      }
      return (hash >> 32) + (shape.hasUndeclaredAttribute ? 1 : 0) + (shape.hasStrayText ? 2 : 0);
    }
  };
};

/// What Xerces first found invalid in an element, in its own words; nothing if it is valid.
using Verdict = std::optional<std::string>;

/// The verdicts on one grammar's shapes, for all the files of a run. Threads may share it.
class ShapeCache {
 public:
  using Entry = std::pair<const Shape, Verdict>;

  explicit ShapeCache(const Grammar& grammar);
  ~ShapeCache();

  /// `parent` is null for a root, and must otherwise have been looked up already.
  const Entry& lookUp(const Shape& shape, const Shape* parent);

  /// Keeps the cache from using Xerces for as long as the lock is held.
  std::unique_lock<std::mutex> pause() { return std::unique_lock(mutex_); }

 private:
  /// The tags around an element that put it at its place in the schema.
  struct Ancestors {
    std::string startTags;
    std::string endTags;
    std::size_t count = 0;
  };

  Ancestors ancestorsWithin(const Shape& parent) const;
  std::string startTagOf(const Shape& shape, const Ancestors& around) const;
  Verdict validate(const Shape& shape, const Ancestors& around);

  const Grammar& grammar_;
  std::mutex mutex_;
  std::unique_ptr<XercesReader> xerces_;
  std::unordered_map<Shape, Verdict, Shape::Hash> verdicts_;
  std::unordered_map<const ElementRule*, Ancestors> ancestors_;
};

}  // namespace worldc::schema
