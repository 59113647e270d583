#pragma once

// How two worlds differ.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/origins.h"
#include "worldc/format/model/terrain.h"

namespace worldc::diff {

/// Differences up to these are no change.
struct Tolerance {
  double metres = 0;
  double degrees = 0;
};

/// A field's content, ready to be shown.
struct Value {
  enum class Form : std::uint8_t {
    Absent,
    Json,      ///< A number, a list of them, or a truth value.
    Authored,  ///< Any text at all.
    Summary,   ///< Our own words, which may quote the author's.
  };

  Form form = Form::Absent;
  std::string text;
  auto operator<=>(const Value&) const = default;
};

/// Both ends belong to it, and count from 1.
struct IndexRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

/// Changed samples of a grid that lie close together.
struct Region {
  IndexRange rows;
  IndexRange cells;
  std::uint64_t count = 0;
  double largest = 0;  ///< New less old.
};

/// The differences within bulk numbers.
struct ArrayDelta {
  std::uint64_t count = 0;
  std::uint64_t total = 0;
  double largest = 0;           ///< New less old.
  std::string place;            ///< Of the largest: `row 3, cell 7`.
  std::vector<Region> regions;  ///< Those with the most samples first.
};

struct Turn {
  Quat before;
  Quat after;

  /// The rotation that leads from one to the other.
  Quat between() const { return after * Quat{-before.x, -before.y, -before.z, before.w}; }
};

/// From 0 to 180.
double degreesOf(Quat rotation);

struct FieldChange {
  std::string field;  ///< Such as `transform.position` or `behaviours[patrol].speed`.
  Value before;
  Value after;
  std::optional<ArrayDelta> delta;  ///< With it, the values are those of the largest difference.
  std::optional<Turn> turn;
};

enum class ChangeKind : std::uint8_t { Added, Removed, Moved, Renamed, Modified };
constexpr auto wordsOf(ChangeKind /*tag*/) {
  return words("added", "removed", "moved", "renamed", "modified");
}

enum class Subject : std::uint8_t { World, Entity, Asset, Material, Data, File };
constexpr auto wordsOf(Subject /*tag*/) {
  return words("world", "entity", "asset", "material", "data", "file");
}

/// One entity in both worlds. It is none in a world that lacks it.
struct EntityPair {
  EntityIndex before = EntityIndex::None;
  EntityIndex after = EntityIndex::None;
};

struct Change {
  ChangeKind kind = ChangeKind::Modified;
  Subject subject = Subject::Entity;
  std::string path;               ///< In the new world, unless it was removed.
  std::string oldPath;            ///< Of what was moved or renamed.
  std::uint64_t descendants = 0;  ///< Those added or removed with it.
  std::vector<FieldChange> fields;
  std::vector<std::string> others;     ///< Further assets with the same edit, such as fellow heirs.
  std::vector<std::string> instances;  ///< The entities that an edit to something shared affects.
  std::vector<EntityPair> entities;    ///< The one that changed, or else those instances.
  std::optional<Origin> source;        ///< In the new version, unless it was removed.
};

/// A world that came or went, with that many entities.
Change changeOfWhole(ChangeKind kind, std::uint64_t entities);

struct GridPair {
  Grid before;
  Grid after;
  double tolerance = 0;
};

struct Diff {
  std::vector<Change> changes;
  std::vector<GridPair> grids;  ///< The heights and masks that changed.
};

}  // namespace worldc::diff
