#include "worldc/compiler/xml3d/library_builder.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "worldc/format/model/walk.h"
#include "worldc/format/support/large_buffers.h"

namespace worldc::xml3d {
namespace {

/// Covers enough of an item to tell it from nearly any other; `==` has the last word.
template <class Item>
std::size_t hashOfContent(const Item& item) {
  std::size_t hash = 0;
  const auto mix = [&hash](std::size_t part) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15U + (hash >> 29);
  };
  forEachWithin<std::string>(item,
                             [&](const std::string& text) { mix(std::hash<std::string>()(text)); });
  forEachWithin<Url>(item, [&](const Url& url) { mix(std::hash<std::string>()(url.text)); });
  forEachWithin<Matrix>(item, [&](const Matrix& matrix) {
    std::ranges::for_each(matrix.values, [&](double value) { mix(std::hash<double>()(value)); });
  });
  forEachWithin<Array>(item, [&](const Array& array) {
    mix(std::bit_cast<std::array<std::uint64_t, 2>>(array.digest())[0]);
  });
  const auto mixRef = [&](const auto& ref) { mix(ref.number); };
  forEachWithin<Ref<Field>>(item, mixRef);
  forEachWithin<Ref<Material>>(item, mixRef);
  forEachWithin<Ref<Part>>(item, mixRef);
  forEachWithin<Ref<Asset>>(item, mixRef);
  return hash;
}

std::optional<Matrix> unlessIdentity(const std::optional<Matrix>& matrix) {
  return matrix == Matrix() ? std::nullopt : matrix;
}

}  // namespace

LibraryBuilder::LibraryBuilder(Keeping keeping, SideOutput sideOutput) : keeping_(keeping) {
  if (keeping == Keeping::Traced) {
    origins_.emplace();
  }
  if (sideOutput == SideOutput::Lines) {
    lines_.emplace();
  } else if (sideOutput == SideOutput::Keyframes) {
    keyframes_.emplace();
  }
}

void LibraryBuilder::moveInto(Lowered& lowered) {
  lowered.world.library = std::move(library_);
  lowered.origins = std::move(origins_);
  lowered.lines = std::move(lines_).value_or(SourceLines());
  lowered.keyframes = keyframes_ ? keyframes_->take() : Keyframes();
}

void LibraryBuilder::expect(std::size_t entities) {
  if (keeping_ != Keeping::Nothing) {
    forEachField(library_,
                 [&](std::string_view, auto& items) { reserveLarge(items, 2 * entities); });
  }
}

template <class Item>
Ref<Item> LibraryBuilder::intern(Item item, std::vector<Item>& items) {
  if (keeping_ == Keeping::Shared) {
    std::uint32_t& number =
        std::get<ContentIndex<Item>>(byContent_).numberOf(item, hashOfContent(item), items);
    if (number != 0) {
      return {number};
    }
    number = static_cast<std::uint32_t>(items.size() + 1);
  }
  items.push_back(std::move(item));
  return {static_cast<std::uint32_t>(items.size())};
}

Ref<Field> LibraryBuilder::addField(Field field, const Place& origin) {
  if (origins_) {
    origins_->fields.push_back(originOf(origin));
  }
  return intern(std::move(field), library_.fields);
}

Fields LibraryBuilder::add(const Data& data) {
  if (keeping_ == Keeping::Nothing) {
    return {};
  }
  if (keyframes_) {
    keyframes_->noteColours(data);
  }
  Fields fields{.unresolved = {data.gaps.begin(), data.gaps.end()}};
  fields.items.reserve(data.fields.size());
  for (const auto& [name, channel] : data.fields) {
    if (!channel->isResolved()) {
      fields.unresolved.emplace_back(channel->unresolved);
      continue;
    }
    Ref<Field>& ref = fields_[channel->serial];
    if (!ref || library_[ref].name != name) {
      Field field{std::string(name), channel->first().type};
      for (const Values* values : channel->frames) {
        field.frames.push_back(values->frame);
      }
      ref = addField(std::move(field), channel->first().place);
    }
    fields.items.push_back(ref);
  }
  std::ranges::sort(fields.unresolved);
  fields.unresolved.erase(std::ranges::unique(fields.unresolved).begin(), fields.unresolved.end());
  return fields;
}

Ref<Material> LibraryBuilder::add(const DrawnMaterial* material) {
  if (!material || keeping_ == Keeping::Nothing) {
    return {};
  }
  std::uint32_t& number = materials_[material].number;
  if (number == 0) {
    const Node& node = *material->node;
    if (lines_) {
      lines_->materials.try_emplace(std::string(node.id), originOf(node.place()));
    }
    number =
        intern({std::string(node.id), std::string(node.shortModelName()), add(*material->data)},
               library_.materials)
            .number;
  }
  return {number};
}

Ref<Part> LibraryBuilder::add(const DrawnMesh& mesh) {
  std::uint32_t& number = mesh.stored.number;
  if (number == 0) {
    Part part{std::string(mesh.name),
              mesh.type,
              add(*mesh.data),
              add(mesh.material.value),
              unlessIdentity(mesh.transform.value),
              mesh.hidden};
    if (auto animation = keyframes_ ? keyframes_->animationOf(mesh) : std::nullopt) {
      // Parts that are equal in one pose may still move differently.
      library_.parts.push_back(std::move(part));
      number = static_cast<std::uint32_t>(library_.parts.size());
      keyframes_->addPart({number}, std::move(*animation));
    } else {
      number = intern(std::move(part), library_.parts).number;
    }
    if (origins_) {
      origins_->parts.push_back(originsOf(mesh.material.by, mesh.transform.by));
    }
  }
  return {number};
}

AssetUse LibraryBuilder::add(const DrawnAsset& asset) {
  if (keeping_ == Keeping::Nothing) {
    return {};
  }
  std::uint32_t& number = asset.stored.number;
  if (number == 0) {
    Asset stored{std::string(asset.name), unlessIdentity(asset.transform.value)};
    stored.unresolved = asset.gap;
    if (lines_ && asset.named && !lines_->assets.contains(stored.name)) {
      lines_->assets.emplace(stored.name, originOf(asset.named->place()));
    }
    if (keyframes_) {
      keyframes_->noteOmitted(asset.transform.field, "an asset's transform");
    }
    stored.parts.reserve(asset.meshes.size());
    for (const DrawnMesh* mesh : asset.meshes) {
      stored.parts.push_back(add(*mesh));
    }
    for (const DrawnAsset* child : asset.children) {
      stored.children.push_back(add(*child));
    }
    number = addAsset(std::move(stored), asset.material.by, asset.transform.by).number;
  }
  return {{number}, add(asset.material.value)};
}

Ref<Asset> LibraryBuilder::addAsset(Asset asset, const Token* material, const Token* transform) {
  if (origins_) {
    origins_->assets.push_back(originsOf(material, transform));
  }
  return intern(std::move(asset), library_.assets);
}

Ref<Asset> LibraryBuilder::wrap(const DrawnMesh& mesh) {
  return keeping_ == Keeping::Nothing ? Ref<Asset>()
                                      : addAsset({.parts = {add(mesh)}}, nullptr, nullptr);
}

Ref<Asset> LibraryBuilder::wrap(const AssetUse& inner, const Matrix& matrix) {
  return addAsset({.matrix = matrix, .children = {inner}}, nullptr, nullptr);
}

Ref<Asset> LibraryBuilder::wrap(const Data& data) {
  return addAsset({.parts = {intern({.fields = add(data)}, library_.parts)}}, nullptr, nullptr);
}

void LibraryBuilder::traceEntity(const Node& node, const Token* material,
                                 const Chosen<std::optional<Matrix>>& transform) {
  if (origins_) {
    origins_->entities.push_back(originsOf(material, transform.by));
  }
  if (lines_) {
    Origin origin = originOf(node.place());
    lines_->file = std::move(origin.file);
    lines_->entities.push_back(origin.line);
  }
  if (keyframes_) {
    keyframes_->addEntity(entityAt(entitiesTraced_), transform.field);
  }
  ++entitiesTraced_;
}

Origin LibraryBuilder::originOf(const Place& place) {
  const LineIndex& index = lineIndexes_.try_emplace(place.source, *place.source).first->second;
  return {place.source->name, index.regionOf(place).line};
}

StyleOrigins LibraryBuilder::originsOf(const Token* material, const Token* transform) {
  const auto of = [&](const Token* token) {
    return token ? std::optional(originOf(token->place())) : std::nullopt;
  };
  return {of(material), of(transform)};
}

}  // namespace worldc::xml3d
