#pragma once

#include <string>
#include <vector>

#include "worldc/format/media/render_scene.h"
#include "worldc/format/model/recording.h"
#include "worldc/format/model/world.h"

namespace worldc {

struct WorldScene {
  RenderScene scene;
  std::vector<std::string> omissions;  ///< What could not be shown as authored, fit to print.
};

/// Every entity, templates included, where it was authored.
Recording authoredPoses(const World& world);

/// Those tracks that are left at the end, where they then stand.
Recording finalPoses(const Recording& recording);

/// A node for each track. Models and textures come from the world's embedded files alone.
WorldScene sceneOfWorld(const World& world, const Recording& recording,
                        const Keyframes& keyframes = {});

/// What one entity of a left-handed world draws, under a pose in that world's space.
WorldScene sceneOfEntity(const World& world, const Entity& entity, const Pose& pose,
                         const Keyframes& keyframes);

/// Whether the data shows signs of a skin or of keyframes, which only its source has whole.
bool mayHaveKeyframes(const Library& library);

/// An entity's matrix to its parent's space, given its track. An authored one is kept exactly.
Matrix localMatrixOf(const Entity& entity, const Track& track);

/// A scene is right-handed, so a left-handed world is mirrored in X.
constexpr Vec3 toSceneSpace(Vec3 point, Handedness handedness) {
  return handedness == Handedness::Left ? Vec3{-point.x, point.y, point.z} : point;
}

}  // namespace worldc
