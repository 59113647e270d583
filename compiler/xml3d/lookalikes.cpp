#include "worldc/compiler/xml3d/lookalikes.h"

#include <algorithm>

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

bool isPlainFloats(const Node& node) {
  return node.values && node.values->type <= FieldType::Float4 && !node.values->parameter &&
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
    if (node.element->space == xml::Namespace::Sim) {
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

using Positions = std::unordered_map<const Values*, std::size_t>;

std::vector<VaryingField> varyingFieldsOf(const Data& data, const Positions& own) {
  std::vector<VaryingField> fields;
  std::size_t position = 0;
  for (const NamedChannel& named : data.fields) {
    const std::vector<const Values*>& frames = named.channel->frames;
    VaryingField field{position};
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      if (const auto found = own.find(frames[frame]); found != own.end()) {
        field.frames.push_back({frame, found->second});
      }
    }
    if (!field.frames.empty()) {
      fields.push_back(std::move(field));
    }
    position += named.channel->isResolved() ? 1 : 0;
  }
  return fields;
}

}  // namespace

std::optional<Precedent>* Lookalikes::precedentFor(const Node& model) {
  return model.element->descendantCount > 0 && writePattern(model, pattern_)
             ? &precedents_[pattern_]
             : nullptr;
}

std::optional<Precedent> precedentOf(const Table& model, const DrawnAsset& drawn, AssetUse use) {
  if (std::ranges::any_of(model.children.items(), &Table::levelsUp)) {
    return std::nullopt;
  }
  Positions own;
  const std::span<const Node> nodes = model.node->subtree();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].values) {
      own.emplace(nodes[i].values.get(), i);
    }
  }
  Precedent precedent{.use = use, .meshCount = model.meshCount};
  for (std::size_t i = 0; i < drawn.meshes.size(); ++i) {
    const Data& data = *drawn.meshes[i]->data;
    if (std::vector<VaryingField> fields = varyingFieldsOf(data, own); !fields.empty()) {
      precedent.parts.push_back({i, std::move(fields)});
      precedent.fieldCount += data.fields.size();
    }
  }
  return precedent;
}

}  // namespace worldc::xml3d
