#include "worldc/compiler/terrain/grid_edits.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "worldc/compiler/repair/edited_text.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/language.h"
#include "worldc/validator/syntax/encoding.h"

namespace worldc {
namespace {

/// The first such mark in the text with the white space around it, so that the layout is kept.
std::string_view separatorIn(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) {
    return mark;
  }
  const std::size_t start = text.substr(0, at).find_last_not_of(" \t\r\n") + 1;
  return text.substr(start, text.find_first_not_of(" \t\r\n", at + 1) - start);
}

/// Laid out like `model`.
void appendGrid(std::string& text, const Grid& grid, std::string_view model) {
  const std::string_view betweenCells = separatorIn(model, ",");
  const std::string_view betweenRows = separatorIn(model, ";");
  const std::span<const float> values = grid.values.floats();
  std::array<char, 64> digits{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) {
      text += i % grid.columns == 0 ? betweenRows : betweenCells;
    }
    text.append(
        digits.data(),
        std::to_chars(digits.begin(), digits.end(), values[i], std::chars_format::fixed).ptr);
  }
}

class GridEditor {
 public:
  GridEditor(const Source& source, const syntax::Element& element)
      : source_(source), element_(element) {}

  TextChange heights(const Grid& grid) const {
    const syntax::Attribute* attribute = element_.attribute("heights");
    if (!attribute) {
      const std::size_t end =
          source_.text.find_last_not_of(" \t\r\n/>", element_.contentOffset() - 1) + 1;
      std::string text = " heights=\"";
      appendGrid(text, grid, "");
      return {end, 0, text + '"'};
    }
    const std::size_t open =
        source_.text.find_first_of("\"'", element_.offset + attribute->offsetInTag);
    const std::size_t close = source_.text.find(source_.text[open], open + 1);
    const std::string_view old = trim(source_.text.substr(open + 1, close - open - 1));
    std::string text;
    appendGrid(text, grid, old);
    return replacing(old, std::move(text));
  }

  TextChange masks(std::span<const TerrainLayer> layers) const {
    const syntax::Element* masks = element_.child("layer-masks");
    const std::string_view old =
        masks ? trim(source_.text.substr(masks->contentOffset(),
                                         masks->contentEnd() - masks->contentOffset()))
              : "";
    if (old.empty() || old.find('<') != std::string_view::npos) {
      throw Failure(
          "<layer-masks> must hold a mask for each layer, and no comment or other markup");
    }
    std::string text;
    for (const TerrainLayer& layer : layers) {
      text += text.empty() ? "" : separatorIn(old, "|");
      appendGrid(text, layer.weights, old);
    }
    return replacing(old, std::move(text));
  }

 private:
  TextChange replacing(std::string_view old, std::string text) const {
    return {static_cast<std::size_t>(old.data() - source_.text.data()), old.size(),
            std::move(text)};
  }

  const Source& source_;
  const syntax::Element& element_;
};

/// Terrains are in the same order in the source as in the world.
const syntax::Element& elementOfTerrain(const Source& source, const World& world,
                                        EntityIndex entity) {
  auto earlier = std::ranges::count_if(
      std::span(world.entities).first(offsetOf(entity)),
      [](const Entity& one) { return std::holds_alternative<Terrain>(one.kind); });
  for (const syntax::Element& element : source.tree.elements) {
    const std::string type =
        lowerCase(syntax::withoutPrefix(trim(element.attributeText("xsi:type"))));
    if (element.is("entity") && type.starts_with("terrain") && earlier-- == 0) {
      return element;
    }
  }
  throw Failure("the terrain's element cannot be found");
}

void confirmEdit(const Compilation& edited, World expected, EntityIndex entity,
                 const Terrain& terrain) {
  for (const Diagnostic& finding : edited.diagnostics) {
    if (finding.severity == Severity::Error) {
      throw Failure(fmt::format("it would get an error: {}", finding.message));
    }
  }
  expected.entities[offsetOf(entity)].kind = terrain;
  if (edited.world != expected) {
    throw Failure("the new grids would not read back as they were meant");
  }
}

}  // namespace

std::string withGridsReplaced(SourceFile input, Compiler& compiler, const World& world,
                              EntityIndex entity, const Terrain& terrain, unsigned threads) {
  Source source(input.file.string(), input.bytes.value());
  Faults unreported;
  parseSource(source, compiler.options().limits, unreported);
  if (syntax::encode(source.text, source.encoding) != input.bytes) {
    throw Failure(fmt::format("its {} cannot be written back byte for byte", source.encoding.name));
  }
  const auto& old = std::get<Terrain>(world.entities[offsetOf(entity)].kind);
  const GridEditor editor(source, elementOfTerrain(source, world, entity));
  std::vector<TextChange> changes;
  if (terrain.heights != old.heights) {
    changes.push_back(editor.heights(terrain.heights));
  }
  if (terrain.layers != old.layers) {
    changes.push_back(editor.masks(terrain.layers));
  }
  EditedText text{std::string(source.text)};
  text.apply(std::move(changes));
  std::string bytes = syntax::encode(text.current(), source.encoding).value();
  input.bytes = bytes;
  confirmEdit(compiler.compile(std::move(input), threads), world, entity, terrain);
  return bytes;
}

}  // namespace worldc
