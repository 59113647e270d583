#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "worldc/compiler/publish/publish.h"
#include "worldc/compiler/publish/site_files.h"
#include "worldc/compiler/tools/export/omissions.h"
#include "worldc/compiler/tools/export/world_scene.h"

namespace worldc::publish {

/// Publishes each distinct model once, as a GLB that WebVerse loads.
class Models {
 public:
  Models(const Input& input, SiteFiles& files, Omissions& omissions);

  /// Nothing, with a note, if WebVerse could not load it.
  std::optional<Url> ofFile(const Url& url);
  std::optional<Url> ofMesh(const MeshFiles& mesh);

  /// Each of these builds a turn into the model.
  Url ofTurnedMesh(const MeshFiles& mesh, Quat turn);
  Url ofPrimitive(const Primitive& primitive, Quat turn);

  Url ofTerrain(const Entity& entity);
  /// All of an XML3D scene.
  Url ofScene();

 private:
  Url convert(const Url& url);
  Url ofKind(const Kind& kind, const std::string& identity, std::string_view name, Quat turn);
  Url add(const WorldScene& converted, std::string_view name);

  const Input& input_;
  SiteFiles& files_;
  Omissions& omissions_;
  std::map<std::string, std::optional<Url>> ofFiles_;
  std::map<std::pair<std::string, std::array<double, 4>>, Url> ofKinds_;
};

}  // namespace worldc::publish
