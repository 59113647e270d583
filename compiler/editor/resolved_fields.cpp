#include "worldc/compiler/editor/resolved_fields.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/model/drawing.h"

namespace worldc::editor {
namespace {

/// Only an element with an id can be compiled alone.
constexpr std::string_view kStandInId = "worldc-hover";

/// The text with an id that is the element's alone, and without its behaviours, whose targets lie
/// outside it. Every line keeps its number.
std::string textForCompiling(const Declaration& drawn, std::string& id) {
  std::string text(drawn.file->source.text);
  for (const Element& element : drawn.element->subtree()) {
    if (element.space() == syntax::Namespace::Sim) {
      std::ranges::replace_if(
          std::span(text).subspan(element.offset, element.end - element.offset),
          [](char c) { return !isSpace(c); }, ' ');
    }
  }
  const syntax::Attribute* own = drawn.element->attribute("id");
  id = own ? own->value() : "";
  if (id.empty() || drawn.file->elementWithId(id) != drawn.element) {
    id = kStandInId;
    const Span place =
        own ? drawn.file->spanOf(own->value()) : Span{nameSpanOf(*drawn.element).end()};
    text.replace(place.offset, place.length, own ? id : fmt::format(R"( id="{}")", id));
  }
  return text;
}

Compilation compileAlone(Snapshot& snapshot, const Declaration& drawn) {
  const CompileOptions& project = snapshot.optionsFor(drawn.file->file);
  CompileOptions options{
      .limits = project.limits, .root = project.root, .mappings = project.mappings};
  for (const CodeInfo& info : allCodes()) {
    if (info.grade != Grade::Fatal) {
      options.policy.setLevel(info.name, Level::Allow);
    }
  }
  std::string id;
  const std::string text = textForCompiling(drawn, id);
  const Document asSaved{.file = drawn.file->file};
  return Compiler(std::move(options), snapshot.files())
      .compile({drawn.file->file, asSaved.bytesOf(text), {id, Goal::TraceOrigins}},
               snapshot.session().threads);
}

template <class Number>
std::string listNumbers(std::span<const Number> numbers) {
  std::string list;
  for (const Number number : numbers) {
    list += fmt::format("{}{}", list.empty() ? "" : " ", number);
  }
  return list;
}

std::string summaryOf(const Field& field) {
  constexpr std::size_t kMostNumbersShown = 4;
  const Frame& frame = field.frames.front();
  if (field.frames.size() > 1) {
    return countOf(field.frames.size(), "key");
  }
  if (frame.texture || !frame.strings.empty()) {
    return quote(frame.texture ? frame.texture->source.text : frame.strings.front());
  }
  const Array& values = frame.values;
  if (values.size() > kMostNumbersShown) {
    return countOf(values.size() / widthOf(field.type), "value");
  }
  if (values.scalar() == Scalar::Byte) {
    return listNumbers(
        std::span(reinterpret_cast<const std::uint8_t*>(values.bytes().data()), values.size()));
  }
  return values.scalar() == Scalar::Float32 ? listNumbers(values.floats())
                                            : listNumbers(values.ints());
}

class MeshLister {
 public:
  MeshLister(const World& world, const Origins& origins, Path folder)
      : library_(world.library), origins_(origins), folder_(std::move(folder)) {}

  void add(const DrawnPart& drawn) {
    const Part& part = library_[drawn.part];
    text_ +=
        fmt::format("{}mesh {}({})\n", text_.empty() ? "" : "\n",
                    part.name.empty() ? "" : quote(printable(part.name)) + " ", wordFor(part.type));
    for (const Ref<Field> ref : part.fields.items) {
      const Field& field = library_[ref];
      addRow(fmt::format("{} {}", wordFor(field.type), field.name), summaryOf(field),
             &origins_.fields[ref.offset()]);
    }
    for (const std::string& cause : part.fields.unresolved) {
      addRow("unresolved", cause, nullptr);
    }
    addStyles(drawn);
  }

  const std::string& text() const { return text_; }

 private:
  void addStyles(const DrawnPart& drawn) {
    std::vector<const StyleOrigins*> styles{&origins_.entities.front()};
    for (const AssetUse& use : drawn.assets) {
      styles.push_back(&origins_.assets[use.asset.offset()]);
    }
    styles.push_back(&origins_.parts[drawn.part.offset()]);
    const Origin* material = nullptr;
    for (const StyleOrigins* style : styles) {
      material = style->material ? &*style->material : material;
      if (style->transform) {
        addRow("transform", "", &*style->transform);
      }
    }
    if (drawn.material) {
      addRow("material", library_[drawn.material].name, material);
    }
  }

  void addRow(std::string_view name, std::string_view value, const Origin* origin) {
    const std::string place =
        origin && !origin->file.empty()
            ? fmt::format("{}:{}", Path(origin->file).lexically_proximate(folder_).native(),
                          origin->line)
            : "";
    text_ += printable(fmt::format("  {:<22} {:<14} {}", name, value, place)) + '\n';
  }

  const Library& library_;
  const Origins& origins_;
  Path folder_;
  std::string text_;
};

}  // namespace

std::string describeResolved(Snapshot& snapshot, const Declaration& drawn) {
  constexpr std::uint64_t kMostMeshesListed = 20;
  const Compilation compilation = compileAlone(snapshot, drawn);
  if (!compilation.world) {
    return printable(
               fmt::format("not resolved: {}", compilation.diagnostics.empty()
                                                   ? "it is in no scene"
                                                   : compilation.diagnostics.front().message)) +
           '\n';
  }
  const World& world = *compilation.world;
  std::uint64_t count = 0;
  std::string text;
  if (const AssetUse use =
          world.entities.empty() ? AssetUse() : assetOf(world.entities.front().kind);
      use.asset) {
    MeshLister lister(world, *compilation.origins, drawn.file->file.parent_path());
    forEachDrawnPart(world.library, use, [&](const DrawnPart& part) {
      if (++count <= kMostMeshesListed) {
        lister.add(part);
      }
    });
    text = lister.text();
  }
  if (count > kMostMeshesListed) {
    text += fmt::format("\nand {} more\n", count - kMostMeshesListed);
  }
  return count == 0 ? "draws no mesh\n" : text;
}

}  // namespace worldc::editor
