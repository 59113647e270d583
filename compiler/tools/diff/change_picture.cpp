#include "worldc/compiler/tools/diff/change_picture.h"

#include <algorithm>
#include <set>

#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/compiler/tools/preview/renderer.h"

namespace worldc::diff {
namespace {

constexpr GridSize kPanelSize{800, 600};
constexpr std::size_t kGapPixels = 6;
constexpr Color kInk{0x24292fff};

Color outlineFor(ChangeKind kind) {
  switch (kind) {
    case ChangeKind::Added: return Color{0x00b341ff};
    case ChangeKind::Removed: return Color{0xe5172fff};
    default: return Color{0xff8c00ff};
  }
}

/// Three dots by five, in octal: a digit for each row.
std::uint32_t glyphOf(char letter) {
  constexpr std::string_view kLetters = "ABEFORT";
  constexpr std::array<std::uint32_t, kLetters.size()> kGlyphs{025755, 065656, 074647, 074644,
                                                               075557, 065655, 072222};
  return kGlyphs.at(kLetters.find(letter));
}

void writeLabel(std::string_view label, Picture& panel) {
  constexpr std::size_t kDot = 3;
  const std::size_t columns = 4 * label.size() + 3;
  for (std::size_t y = 0; y < 9 * kDot; ++y) {
    for (std::size_t x = 0; x < columns * kDot; ++x) {
      const std::size_t row = y / kDot - 2;  // These wrap round in the margin.
      const std::size_t column = x / kDot - 2;
      const bool lit = row < 5 && column / 4 < label.size() && column % 4 < 3 &&
                       (glyphOf(label[column / 4]) >> (14 - 3 * row - column % 4) & 1U) != 0;
      panel.at(x, y) = pixelOf(lit ? Color::White : kInk);
    }
  }
}

/// One of the two worlds, ready to be drawn.
class Version {
 public:
  explicit Version(const World& world)
      : world_(world), converted_(sceneOfWorld(world, authoredPoses(world))) {}

  std::span<const Drawable> drawables() const { return list_.all(); }

  std::optional<Bounds> boundsOf(EntityIndex entity) const {
    return entity == EntityIndex::None
               ? std::nullopt
               : list_.boundsOf(EntityRange::familyOf(entity, world_.entities));
  }

  /// Null unless it is a terrain that is drawn.
  const Drawable* groundOf(EntityIndex entity) const {
    if (entity == EntityIndex::None ||
        !std::holds_alternative<Terrain>(world_.entities[offsetOf(entity)].kind)) {
      return nullptr;
    }
    const auto found = std::ranges::find(drawables(), entity, &Drawable::entity);
    return found == drawables().end() ? nullptr : &*found;
  }

  /// A box without size is marked by a square.
  void outline(const Bounds& box, Color color) {
    const std::vector<Vec3> corners = Framed::around(box, 0).points;
    for (std::size_t from = 0; from < corners.size(); ++from) {
      for (const std::size_t axis : {1U, 2U, 4U}) {
        if ((from & axis) == 0) {
          strokes_.push_back(
              {corners[from], corners[from | axis], box.min == box.max ? 10.0 : 2.0, color});
        }
      }
    }
  }

  Picture draw(std::string_view label, const Camera& camera, const Framed& shadowed,
               std::set<std::string>& omissions) const {
    omissions.insert(converted_.omissions.begin(), converted_.omissions.end());
    omissions.insert(list_.omissions().begin(), list_.omissions().end());
    Picture panel = render(drawables(), strokes_, camera, shadowed);
    writeLabel(label, panel);
    return panel;
  }

 private:
  const World& world_;
  WorldScene converted_;
  DrawList list_{converted_.scene};
  std::vector<Stroke> strokes_;
};

/// Around the vertices that differ, if the two have the same lattice in the same place.
std::optional<Bounds> editedPartOf(const Drawable* before, const Drawable* after) {
  std::optional<Bounds> box;
  if (!before || !after || before->matrix != after->matrix ||
      before->surface->indices != after->surface->indices) {
    return box;
  }
  const Surface& a = *before->surface;
  const Surface& b = *after->surface;
  for (std::size_t i = 0; i < a.positions.size(); ++i) {
    // A normal changes wherever a neighbouring height does.
    if (a.positions[i] != b.positions[i] || a.normals[i] != b.normals[i] ||
        a.colors[i] != b.colors[i]) {
      include(box, transformPoint(before->matrix, widened(a.positions[i])));
      include(box, transformPoint(after->matrix, widened(b.positions[i])));
    }
  }
  return box;
}

/// Gives the boxes that it outlines.
std::vector<Bounds> outlineChanges(std::span<const Change> changes, Version& before,
                                   Version& after) {
  std::vector<Bounds> all;
  const auto outline = [&](Version& version, const std::optional<Bounds>& box, Color color) {
    if (box) {
      version.outline(*box, color);
      all.push_back(*box);
    }
  };
  for (const Change& change : changes) {
    for (const EntityPair& pair : change.entities) {
      const auto part = editedPartOf(before.groundOf(pair.before), after.groundOf(pair.after));
      outline(before, part ? part : before.boundsOf(pair.before), outlineFor(change.kind));
      outline(after, part ? part : after.boundsOf(pair.after), outlineFor(change.kind));
    }
  }
  return all;
}

void paste(const Picture& part, std::size_t left, std::size_t top, Picture& whole) {
  for (std::size_t y = 0; y < part.height; ++y) {
    std::copy_n(&part.at(0, y), part.width, &whole.at(left, top + y));
  }
}

}  // namespace

Preview drawChanges(const World& before, const World& after, std::span<const Change> changes) {
  constexpr double kShareAround = 0.08;
  constexpr double kLeastMetres = 2;
  Version oldVersion(before);
  Version newVersion(after);
  Framed framed;
  Framed shadowed;
  const std::vector<Bounds> outlined = outlineChanges(changes, oldVersion, newVersion);
  std::optional<Bounds> box;
  std::ranges::for_each(outlined, [&](const Bounds& one) { include(box, one, Matrix()); });
  if (box) {
    const double size =
        box->min == box->max ? kLeastMetres / kShareAround : length(box->max - box->min);
    for (const Bounds& one : outlined) {
      std::ranges::copy(Framed::around(one, size * kShareAround).points,
                        std::back_inserter(framed.points));
    }
    shadowed = Framed::around(*box, size);
  } else {
    framed = foregroundOf(oldVersion.drawables());
    std::ranges::copy(foregroundOf(newVersion.drawables()).drawables,
                      std::back_inserter(framed.drawables));
    shadowed = framed;
  }
  Viewpoint viewpoint =
      viewpointIn(after.entities.empty() ? before.handedness : after.handedness, ViewPreset::Angle);
  viewpoint.size = kPanelSize;
  const Camera camera = cameraFor(viewpoint, framed);
  std::set<std::string> omissions;
  Picture picture(2 * kPanelSize.width + kGapPixels, kPanelSize.height, pixelOf(kInk));
  paste(oldVersion.draw("BEFORE", camera, shadowed, omissions), 0, 0, picture);
  paste(newVersion.draw("AFTER", camera, shadowed, omissions), kPanelSize.width + kGapPixels, 0,
        picture);
  return {std::move(picture), {omissions.begin(), omissions.end()}};
}

Picture stacked(std::span<const Picture> rows) {
  const std::size_t pitch = rows.front().height + kGapPixels;
  Picture whole(rows.front().width, rows.size() * pitch - kGapPixels, pixelOf(kInk));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    paste(rows[i], 0, i * pitch, whole);
  }
  return whole;
}

}  // namespace worldc::diff
