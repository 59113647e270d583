#pragma once

// The parameters of xml3d.js's built-in materials, lights and views, which it asks for by exact
// name and type. Any other field is legal, so only slips are reported.

#include "worldc/compiler/xml3d/data.h"
#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// Checks the data of a material, a light, a view or one of their 4.x kin. Gives it with the
/// parameters that XML3D 5 renamed under their new names, so that both versions make one world.
const Data& resolveParameters(const Node& node, const Data& data, DataStore& store,
                              Session& session);

/// Applies the `intensity` attribute of a 4.x light to its data. False if that is not known.
bool scaleIntensity(Data& light, float factor, const Node& node, DataStore& store);

}  // namespace worldc::xml3d
