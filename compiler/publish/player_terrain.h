#pragma once

#include "worldc/format/model/terrain.h"

namespace worldc::publish {

/// Whether WebVerse can make a terrain of this size at all.
bool fitsPlayer(const Terrain& terrain);

/// How far, in metres, the surface of `forPlayer` strays from the authored samples.
double resamplingErrorOf(const Terrain& terrain);

/// Whether `forPlayer` would have vastly more samples than were authored.
bool growsVast(const Terrain& terrain);

/// A hybrid terrain with the grids that WebVerse takes as they are. It must fit the player.
Terrain forPlayer(Terrain terrain);

}  // namespace worldc::publish
