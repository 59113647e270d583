#include "worldc/compiler/xml3d/lookalikes.h"

#include <algorithm>
#include <map>
#include <utility>

namespace worldc::xml3d {
namespace {

bool isPlainEntry(const Node& node) {
  if (node.tag != Tag::AssetData) {
    return false;
  }
  const Declaration& declared = *node.declaration;
  return declared.name && declared.includes.empty() && declared.classes.empty() &&
         !node.recipe->source && node.recipe->derivesNothing();
}

/// Only an operator reads these. A matrix, an integer or a word can bear on the mesh by itself.
bool isOnlyCounted(FieldType type) {
  return type == FieldType::Float || type == FieldType::Float2 || type == FieldType::Float3 ||
         type == FieldType::Float4;
}

bool isPlainFloats(const Node& node) {
  return node.values && isOnlyCounted(node.values->type) && !node.values->parameter &&
         node.element->descendantCount == 0;
}

template <class... Numbers>
void appendRaw(std::string& pattern, const Numbers&... numbers) {
  (pattern.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

void appendText(std::string& pattern, std::string_view text) {
  pattern.append(text).push_back('\0');
}

/// Writes down all of a model that resolving it looks at, unless it is more than plain overrides.
bool writePattern(const Node& model, std::string& pattern) {
  if (model.tag != Tag::Model || !model.declaration->source || model.declaration->selector) {
    return false;
  }
  pattern.clear();
  appendRaw(pattern, reinterpret_cast<std::uintptr_t>(model.document));
  appendText(pattern, model.declaration->source->text);
  appendText(pattern, model.appearance->material ? model.appearance->material->text : "");
  for (const Node& node : model.subtree().subspan(1)) {
    appendRaw(pattern, node.tag, node.element->descendantCount);
    if (node.element->space() == syntax::Namespace::Sim) {
      continue;
    }
    // With an id, it could also be the source of the asset's own data.
    if (!node.faults.empty() || !node.id.empty()) {
      return false;
    }
    if (isPlainEntry(node)) {
      appendText(pattern, node.declaration->name->text);
    } else if (isPlainFloats(node)) {
      const Values& values = *node.values;
      appendRaw(pattern, values.type, values.frame.key, values.frame.values.size());
      appendText(pattern, values.name);
    } else {
      return false;
    }
  }
  return true;
}

class VariationFinder {
 public:
  explicit VariationFinder(const Node& model) {
    const std::span<const Node> nodes = model.subtree();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (nodes[i].values) {
        nodeIndexes_.emplace(nodes[i].values.get(), i);
      }
    }
  }

  Variation find(const DrawnAsset& drawn) && {
    for (std::size_t i = 0; i < drawn.meshes.size(); ++i) {
      if (std::vector<VaryingField> fields = fieldsOf(*drawn.meshes[i]->data); !fields.empty()) {
        variation_.parts.push_back({i, std::move(fields)});
      }
    }
    return std::move(variation_);
  }

 private:
  /// Counts positions as `LibraryBuilder::add` stores them.
  std::vector<VaryingField> fieldsOf(const Data& data) {
    std::vector<VaryingField> fields;
    std::size_t position = 0;
    for (const auto& [name, channel] : data.fields) {
      const auto [known, isNew] = frameSets_.try_emplace({channel->serial, name});
      if (isNew) {
        known->second = addFrameSet(channel->frames);
      }
      if (known->second) {
        fields.push_back({position, *known->second});
      }
      position += channel->isResolved() ? 1 : 0;
    }
    return fields;
  }

  /// Nothing if none of the frames is the model's own.
  std::optional<std::size_t> addFrameSet(std::span<const Values* const> frames) {
    std::vector<VaryingFrame> own;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (const auto found = nodeIndexes_.find(frames[i]); found != nodeIndexes_.end()) {
        own.push_back({i, found->second});
      }
    }
    if (own.empty()) {
      return std::nullopt;
    }
    variation_.frameSets.push_back(std::move(own));
    return variation_.frameSets.size() - 1;
  }

  std::unordered_map<const Values*, std::size_t> nodeIndexes_;
  /// By the serial number of a channel, and its name.
  std::map<std::pair<std::size_t, std::string_view>, std::optional<std::size_t>> frameSets_;
  Variation variation_;
};

}  // namespace

Family* Lookalikes::familyOf(const Node& model) {
  return model.element->descendantCount > 0 && writePattern(model, pattern_) ? &families_[pattern_]
                                                                             : nullptr;
}

std::optional<Variation> variationOf(const Table& model, const DrawnAsset& drawn) {
  if (std::ranges::any_of(model.children.items(), &Table::levelsUp)) {
    return std::nullopt;
  }
  return VariationFinder(*model.node).find(drawn);
}

}  // namespace worldc::xml3d
