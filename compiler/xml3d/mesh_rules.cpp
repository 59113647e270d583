#include "worldc/compiler/xml3d/mesh_rules.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// Null if the field is absent or unresolved.
const Values* plainValues(const Data& data, std::string_view field) {
  const Channel* channel = data.find(field);
  return channel && channel->isResolved() ? &channel->first() : nullptr;
}

/// Whether its length can be trusted. If not, the cause has been reported.
bool isWhole(const Values& values) {
  return !values.damaged && values.frame.values.size() % widthOf(values.type) == 0;
}

/// WebGL fills in a missing Z, so any of these can be drawn.
bool isPositionType(FieldType type) {
  return type == FieldType::Float2 || type == FieldType::Float3 || type == FieldType::Float4;
}

/// The type that a word can only have been meant for.
std::optional<std::string> primitiveMeantBy(const std::string& word) {
  const std::string plural = word.ends_with('s') ? word : word + "s";
  if (plural == "trianglestrips") {
    return "tristrips";
  }
  return meaningOf<PrimitiveType>(plural) ? std::optional(plural) : std::nullopt;
}

std::size_t verticesPerPrimitive(PrimitiveType type) {
  return type == PrimitiveType::Triangles ? 3 : type == PrimitiveType::Lines ? 2 : 1;
}

}  // namespace

PrimitiveType MeshRules::typeOf(const Node& mesh, const Data& data) {
  if (!mesh.type) {
    return PrimitiveType::Triangles;
  }
  std::string word = lowerCase(mesh.type->text);
  const Values* field = word == "derived" ? plainValues(data, "type") : nullptr;
  const auto place = [&] {
    return field && !field->frame.strings.empty() ? field->place : mesh.type->place();
  };
  if (word == "derived") {
    if (field && !field->frame.strings.empty()) {
      word = lowerCase(field->frame.strings.front());
    } else if (!data.gaps.empty() || (!field && data.find("type"))) {
      return PrimitiveType::Triangles;
    } else {
      session_.reportInherited(
          {Code::UnknownPrimitive, place(),
           "the type is 'derived', but the mesh has no <string name=\"type\">"});
      return PrimitiveType::Triangles;
    }
  }
  const std::optional<PrimitiveType> type = meaningOf<PrimitiveType>(word);
  if (!type) {
    const std::optional<std::string> meant = primitiveMeantBy(word);
    Finding finding{
        Code::UnknownPrimitive, place(), fmt::format("{} is not a type of mesh", quote(word)),
        meant ? fmt::format("write '{}'", *meant) : vocabularyHelp(word, wordsOf(PrimitiveType{}))};
    if (meant && !field) {
      finding.fix = {{place(), *meant}};
    }
    session_.report(std::move(finding));
  }
  return type.value_or(PrimitiveType::Triangles);
}

/// Many models share a fault of their asset, and only the first should pay for its message.
bool MeshRules::isNewFault(std::string_view subject, const Values& values, const Values* against) {
  return faults_.emplace(subject, &values, against).second;
}

bool MeshRules::hasType(const Values& values, std::string_view field, FieldType type) {
  if (values.type != type && isNewFault(field, values)) {
    session_.reportInherited({Code::WrongFieldType, values.place,
                              fmt::format("a mesh's '{}' must be a <{}>, not a <{}>", field,
                                          wordFor(type), wordFor(values.type))});
  }
  return values.type == type;
}

void MeshRules::checkFields(const Data& data) {
  for (const NamedChannel& field : data.fields) {
    for (const Values* frame : field.channel->frames) {
      if (!isWhole(*frame) && isNewFault("tuples", *frame)) {
        if (auto partial = partialTupleIn(*frame)) {
          session_.report(std::move(*partial));
        }
      }
    }
  }
  const Values* position = plainValues(data, "position");
  if (!data.gaps.empty() || !position || !isPositionType(position->type) || !isWhole(*position) ||
      position->empty()) {
    return;
  }
  for (const std::string_view name : {"normal", "color", "texcoord"}) {
    const Values* field = plainValues(data, name);
    if (field && isWhole(*field) && field->tuples() > 1 && field->tuples() < position->tuples() &&
        isNewFault(name, *field, position)) {
      session_.reportInherited({Code::ShortField,
                                field->place,
                                fmt::format("'{}' has {}, but 'position' has {}", name,
                                            countOf(field->tuples(), "tuple"), position->tuples()),
                                "give one for each vertex, or a single one for all",
                                {{position->place, "the positions"}}});
    }
  }
  if (const Values* index = plainValues(data, "index"); index && index->type == FieldType::Int) {
    checkIndex(*index, *position);
  }
}

void MeshRules::check(const Node& mesh, PrimitiveType type, const Data& data,
                      Reach missingPosition) {
  const Values* position = plainValues(data, "position");
  if (data.gaps.empty() &&
      (position ? position->empty() && !position->damaged : !data.find("position"))) {
    session_.reportInherited(
        {Code::MissingPosition,
         position ? position->place : mesh.place(),
         position ? "'position' is empty" : fmt::format("{} has no 'position'", describe(mesh)),
         position ? "" : didYouMean("position", data.names()),
         {},
         missingPosition});
    return;
  }

  checkFields(data);
  const Values* index = plainValues(data, "index");
  const bool typed = (!position || isPositionType(position->type) ||
                      hasType(*position, "position", FieldType::Float3)) &&
                     (!index || hasType(*index, "index", FieldType::Int));
  if (const Values* drawn = data.find("index") ? index : position;
      typed && drawn && isWhole(*drawn) && data.gaps.empty()) {
    checkCounts(type, data, *drawn);
  }
}

void MeshRules::checkIndex(const Values& index, const Values& position) {
  const std::span<const std::int32_t> indices = index.frame.values.ints();
  const auto [known, added] = ranges_.try_emplace(&index);
  IndexRange& range = known->second;
  if (added) {
    range =
        std::accumulate(indices.begin(), indices.end(), range, [](IndexRange so, std::int32_t one) {
          return IndexRange{std::min(so.lowest, one), std::max(so.highest, one)};
        });
  }
  const auto outside = [&](std::int32_t one) {
    return one < 0 || static_cast<std::size_t>(one) >= position.tuples();
  };
  const bool sound = range.lowest >= 0 && (range.highest < 0 || !outside(range.highest));
  if (sound || !isNewFault("index", index, &position)) {
    return;
  }
  const auto first = std::ranges::find_if(indices, outside);
  const auto ordinal = static_cast<std::size_t>(first - indices.begin());
  const std::vector<Token> numbers = index.text ? wordsIn(*index.text) : std::vector<Token>();
  session_.reportInherited(
      Finding{Code::IndexOutOfRange,
              numbers.size() == indices.size() ? numbers[ordinal].place() : index.place,
              fmt::format("entry {} of 'index' is {}, but 'position' has {}", ordinal + 1, *first,
                          countOf(position.tuples(), "tuple")),
              fmt::format("indices start at 0, so the highest is {}", position.tuples() - 1),
              {{position.place, "the positions"}}}
          .repeated(static_cast<std::size_t>(std::ranges::count_if(indices, outside))));
}

void MeshRules::checkCounts(PrimitiveType type, const Data& data, const Values& drawn) {
  std::size_t count = drawn.tuples();
  const Values* counts = plainValues(data, "vertexCount");
  if (counts && !counts->empty() && hasType(*counts, "vertexCount", FieldType::Int)) {
    checkStrips(*counts, drawn);
    count = counts->tuples() > 1
                ? count
                : static_cast<std::size_t>(std::max(counts->frame.values.ints().front(), 0));
  }
  if (const std::size_t each = verticesPerPrimitive(type);
      count % each != 0 && isNewFault(wordFor(type), drawn, counts)) {
    session_.reportInherited(
        {Code::LeftoverVertices, counts ? counts->place : drawn.place,
         fmt::format("{} vertices do not form complete {}: the last {} not drawn", count,
                     wordFor(type), count % each == 1 ? "one is" : "two are"),
         fmt::format("their number should be a multiple of {}", each)});
  }
}

void MeshRules::checkStrips(const Values& counts, const Values& drawn) {
  const std::span<const std::int32_t> lengths = counts.frame.values.ints();
  const std::int64_t total = std::accumulate(lengths.begin(), lengths.end(), std::int64_t{0});
  const auto available = static_cast<std::int64_t>(drawn.tuples());
  const bool negative =
      std::ranges::any_of(lengths, [](std::int32_t length) { return length < 0; });
  if ((total != available || negative) && isNewFault("vertexCount", counts, &drawn)) {
    session_.reportInherited(
        {total > available || negative ? Code::IndexOutOfRange : Code::LeftoverVertices,
         counts.place,
         negative ? "'vertexCount' has a negative length"
                  : fmt::format("'vertexCount' adds up to {}, but the mesh has {} vertices", total,
                                available),
         "",
         {{drawn.place, "the vertices"}}});
  }
}

}  // namespace worldc::xml3d
