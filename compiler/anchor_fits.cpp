#include "worldc/compiler/anchor_fits.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/behaviours/family_bounds.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

bool isOffCentre(const Bounds& box) {
  constexpr double kUnnoticedShare = 0.05;
  return length(box.min * 0.5 + box.max * 0.5) > kUnnoticedShare * length(box.max - box.min);
}

}  // namespace

void measureAnchorFits(World& world, std::span<const AnchorSite> sites,
                       const Workspace& workspace) {
  if (sites.empty()) {
    return;
  }
  const behaviour::Outline outline(world.entities);
  behaviour::FamilyMeasurer measurer(outline, world.library, [&](const std::string& url) {
    const MediaInfo* media = workspace.locator.mediaAt(url);
    return media ? media->measures.bounds : std::nullopt;
  });
  Findings& findings = workspace.context.findings;
  for (const auto& [index, sort, place] : sites) {
    Entity& owner = world.entities[offsetOf(index)];
    std::optional<behaviour::Fit>& fit =
        *behaviour::fitOf(*std::ranges::find(owner.behaviours, sort, &Behaviour::index));
    const auto measured = measurer.measure(index);
    if (fit) {
      if (auto complaint = behaviour::storeBox(*fit, measured)) {
        findings.report(
            {Code::BadBehaviour, place, std::move(complaint->message), std::move(complaint->help)});
      }
    } else if (measured.bounds && !measured.unknownModel && isOffCentre(*measured.bounds)) {
      findings.report({Code::AnchorOffCentre, place,
                       fmt::format("the mesh of {} is not centred on its origin, so it will be "
                                   "drawn away from its anchors",
                                   quote(pathName(owner))),
                       "add fit=\"bounds\""});
    }
  }
}

}  // namespace worldc
