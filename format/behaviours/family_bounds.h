#pragma once

#include <functional>
#include <optional>
#include <string>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/behaviours/outline.h"
#include "worldc/format/model/drawing.h"

namespace worldc::behaviour {

/// Measures what an entity and its descendants draw, which is what `fit="bounds"` fits.
class FamilyMeasurer {
 public:
  /// Gives the box of the glTF model at a URL, in glTF's space, if it is known.
  using ModelMeasurer = std::function<std::optional<Bounds>(const std::string& url)>;

  struct Measurement {
    std::optional<Bounds> bounds;  ///< In the entity's own space. Absent if it draws nothing.
    std::optional<std::string> unknownModel;  ///< The URL of one that `bounds` leaves out.
  };

  /// The outline and the library must outlive it.
  FamilyMeasurer(const Outline& outline, const Library& library, ModelMeasurer measureModel = {})
      : outline_(outline), assets_(library), measureModel_(std::move(measureModel)) {}

  Measurement measure(EntityIndex top);

 private:
  std::optional<Bounds> ownBounds(const Kind& kind, Measurement& measurement);

  const Outline& outline_;
  AssetMeasurer assets_;
  ModelMeasurer measureModel_;
};

/// Gives the fit its box, or says why the measurement cannot be one.
std::optional<Complaint> storeBox(Fit& fit, const FamilyMeasurer::Measurement& measurement);

}  // namespace worldc::behaviour
