#pragma once

// How the parts of a stored world must fit together, so that none of its readers needs to check an
// index again. Each function throws `Damage`, or `Failure` past a limit. None inflates an array.

#include <cstdint>
#include <span>
#include <vector>

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// All of the checks below.
void checkInvariants(const World& world, const Limits& limits);

void checkDocumentOrder(std::span<const Entity> entities);
void checkKind(const Kind& kind);
void checkField(const Field& field);
void checkFiles(std::span<const EmbeddedFile> files);

/// Those from assets to parts, and from parts to fields.
void checkPartReferences(const Library& library);

/// Gives the number of parts in each asset, its children's included.
std::vector<std::uint64_t> checkNesting(std::span<const Asset* const> assets);

void checkEntityCount(std::uint64_t count, const Limits& limits);
void checkDrawnCount(std::uint64_t count, const Limits& limits);

}  // namespace worldc
