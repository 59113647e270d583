#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/media/picture.h"
#include "worldc/format/media/render_scene.h"

namespace worldc {

/// A surface where it stands.
struct Prop {
  const Surface* surface;
  const Paint* paint;
  const Picture* texture;  ///< Null if there is none that could be decoded.
  Matrix matrix;
};

/// Everything on a stage that can be seen, with its models and images decoded. The stage must
/// outlive it.
class Props {
 public:
  explicit Props(const Stage& stage);
  Props(const Props&) = delete;
  Props& operator=(const Props&) = delete;

  /// The opaque ones come first.
  std::span<const Prop> all() const { return props_; }
  const std::vector<std::string>& omissions() const { return omissions_; }

 private:
  void add(const Stage& stage, const Matrix& outer);
  const Stage& stageOf(const GltfModel& model, const std::string& user);
  const Picture* textureOf(const Paint& paint);

  std::vector<Prop> props_;
  std::vector<std::string> omissions_;
  std::map<const GltfModel*, Stage> models_;
  std::map<Digest, std::optional<Picture>> textures_;
};

}  // namespace worldc
