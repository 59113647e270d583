#include "worldc/compiler/tools/diff/wording.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/ranges.h>

#include "worldc/compiler/tools/diff/describe.h"
#include "worldc/format/support/text.h"

namespace worldc::diff {
namespace {

constexpr std::size_t kMostListed = 5;

/// The part of a long text around an offset, in whole characters.
std::string excerptOf(std::string_view text, std::size_t around) {
  constexpr std::size_t kLongest = 160;
  constexpr std::size_t kLeadIn = 30;
  const auto characterAt = [&](std::size_t offset) {
    while (offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xc0) == 0x80) {
      ++offset;
    }
    return std::min(offset, text.size());
  };
  const std::size_t first =
      text.size() <= kLongest || around < kLongest - kLeadIn ? 0 : characterAt(around - kLeadIn);
  const std::size_t end = characterAt(first + kLongest);
  return fmt::format("{}{}{}", first > 0 ? "..." : "", text.substr(first, end - first),
                     end < text.size() ? "..." : "");
}

/// `90 degrees about -Y`.
std::string rotationText(Quat rotation) {
  const Vec3 along{rotation.x, rotation.y, rotation.z};
  if (along == Vec3()) {
    return "0 degrees";
  }
  const Vec3 exact = along / std::copysign(length(along), rotation.w);
  const auto rounded = [](double share) { return std::round(share * 1000) / 1000 + 0.0; };
  const std::array axis{rounded(exact.x), rounded(exact.y), rounded(exact.z)};
  std::string name = fmt::format("{}", axis);
  for (std::size_t k = 0; k < axis.size() && std::ranges::count(axis, 0.0) == 2; ++k) {
    name = axis[k] == 0 ? name : fmt::format("{}{}", axis[k] < 0 ? "-" : "", "XYZ"[k]);
  }
  return fmt::format("{:.4g} degrees about {}", degreesOf(rotation), name);
}

std::string oldAndNew(const FieldChange& change, const Highlighter& highlight) {
  if (const std::optional<Turn>& turn = change.turn) {
    return fmt::format("{} -> {} (a turn of {:.4g} degrees)",
                       highlight(Role::Old, rotationText(turn->before)),
                       highlight(Role::New, rotationText(turn->after)), degreesOf(turn->between()));
  }
  const std::string before = shown(change.before);
  const std::string after = shown(change.after);
  const auto common =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  return fmt::format("{} -> {}", highlight(Role::Old, excerptOf(before, common)),
                     highlight(Role::New, excerptOf(after, common)));
}

std::string stretchText(IndexRange range, std::string_view noun) {
  return range.first == range.last ? fmt::format("{} {}", noun, range.first)
                                   : fmt::format("{}s {} to {}", noun, range.first, range.last);
}

void addRegions(std::span<const Region> regions, std::vector<Detail>& details) {
  for (const Region& region : regions.first(std::min(regions.size(), kMostListed))) {
    details.push_back(
        {2, fmt::format("{}, {}: {}, by up to {:+.6g}", stretchText(region.rows, "row"),
                        stretchText(region.cells, "cell"), countOf(region.count, "sample"),
                        region.largest)});
  }
  if (regions.size() > kMostListed) {
    details.push_back({2, "and " + countOf(regions.size() - kMostListed, "smaller region")});
  }
}

std::string someOf(std::span<const std::string> paths, const Highlighter& highlight) {
  std::vector<std::string> listed;
  for (const std::string& path : paths.first(std::min(paths.size(), kMostListed))) {
    listed.push_back(highlight(Role::Name, path));
  }
  const std::size_t rest = paths.size() - listed.size();
  return fmt::format("{}{}", fmt::join(listed, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

/// A file's size and digest, or an entity's kind.
std::string_view whatCameOrWent(const Change& change) {
  const FieldChange& only = change.fields.front();
  return change.kind == ChangeKind::Added ? only.after.text : only.before.text;
}

std::string subjectOf(const Change& change, const Highlighter& highlight) {
  std::string thing = highlight(Role::Name, change.path);
  if (change.subject == Subject::World) {
    thing = "the world";
  } else if (change.subject != Subject::Entity) {
    thing = fmt::format(
        "{} {}", change.subject == Subject::Data ? "the shared data of" : wordFor(change.subject),
        thing);
  }
  switch (change.kind) {
    case ChangeKind::Added:
    case ChangeKind::Removed:
      return fmt::format(
          "{}: {}{}", thing, whatCameOrWent(change),
          change.descendants > 0 ? ", with " + countOf(change.descendants, "descendant") : "");
    case ChangeKind::Moved:
    case ChangeKind::Renamed:
      return fmt::format("{} -> {}", highlight(Role::Name, change.oldPath), thing);
    case ChangeKind::Modified: break;
  }
  return thing;
}

}  // namespace

std::string headlineOf(const Change& change, const Highlighter& highlight) {
  const std::optional<Origin>& source = change.source;
  return subjectOf(change, highlight) +
         (source
              ? " at " + highlight(Role::Source, fmt::format("{}:{}", source->file, source->line))
              : "");
}

std::vector<Detail> detailsOf(const Change& change, const Highlighter& highlight) {
  std::vector<Detail> details;
  if (change.kind != ChangeKind::Modified) {
    return details;
  }
  for (const FieldChange& field : change.fields) {
    const auto& delta = field.delta;
    const std::string extent =
        delta ? fmt::format("{} of {} changed, by up to {:+.6g} at {}: ", delta->count,
                            countOf(delta->total, delta->regions.empty() ? "number" : "sample"),
                            delta->largest, delta->place)
              : "";
    details.push_back({1, fmt::format("{}: {}{}", highlight(Role::Name, field.field), extent,
                                      oldAndNew(field, highlight))});
    if (delta) {
      addRegions(delta->regions, details);
    }
  }
  if (!change.others.empty()) {
    details.push_back({1, "likewise in " + someOf(change.others, highlight)});
  }
  if (!change.instances.empty()) {
    details.push_back({1, fmt::format("affects {}: {}", countOf(change.instances.size(), "entity"),
                                      someOf(change.instances, highlight))});
  }
  return details;
}

std::vector<std::string> talliesOf(std::span<const Change> changes) {
  std::map<std::pair<Subject, ChangeKind>, std::uint64_t> counts;
  for (const Change& change : changes) {
    counts[{change.subject, change.kind}] += 1 + change.descendants;
  }
  std::vector<std::string> tallies;
  for (const auto& [what, count] : counts) {
    const auto [subject, kind] = what;
    tallies.push_back(fmt::format(
        "{} {}",
        subject == Subject::World
            ? "the world"
            : countOf(count, subject == Subject::Data ? "data table" : wordFor(subject)),
        wordFor(kind)));
  }
  return tallies;
}

}  // namespace worldc::diff
