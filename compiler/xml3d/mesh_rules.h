#pragma once

#include <cstdint>
#include <set>
#include <tuple>
#include <unordered_map>

#include "worldc/compiler/xml3d/data.h"
#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// Checks that a table of fields makes a mesh.
class MeshRules {
 public:
  explicit MeshRules(Session& session) : session_(session) {}

  /// From the `type` of a `<mesh>` or an `<assetmesh>`, or from its data if that is `derived`.
  PrimitiveType typeOf(const Node& mesh, const Data& data);

  /// `missingPosition` says how much it matters if there is no `position`.
  void check(const Node& mesh, PrimitiveType type, const Data& data, Reach missingPosition);

  /// The rules that hold for data whatever draws it.
  void checkFields(const Data& data);

 private:
  struct IndexRange {
    std::int32_t lowest = 0;
    std::int32_t highest = -1;
  };

  void checkIndex(const Values& index, const Values& position);
  void checkCounts(PrimitiveType type, const Data& data, const Values& drawn);
  void checkStrips(const Values& counts, const Values& drawn);
  bool hasType(const Values& values, std::string_view field, FieldType type);
  bool isNewFault(std::string_view subject, const Values& values, const Values* against = nullptr);

  Session& session_;
  std::set<std::tuple<std::string_view, const Values*, const Values*>> faults_;
  std::unordered_map<const Values*, IndexRange> ranges_;  ///< One scan serves every model.
};

}  // namespace worldc::xml3d
