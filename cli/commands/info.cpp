#include <utility>

#include <fmt/ranges.h>

#include "worldc/cli/bake_flags.h"
#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/tools/breakdown.h"
#include "worldc/compiler/tools/dump/tree.h"
#include "worldc/compiler/tools/json_writer.h"
#include "worldc/compiler/tools/summary.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

constexpr std::size_t kHeaviestShown = 10;

std::string pointText(Vec3 point) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

void writeBytesText(const ByteBreakdown& bytes, std::uint64_t fileBytes, Sink& sink) {
  std::string_view label = "bytes";
  const auto row = [&](std::string_view name, std::uint64_t weight) {
    if (weight > 0) {
      sink.write(fmt::format(
          "{:<12}{:>10} {:>4.0f}%  {}\n", std::exchange(label, ""), byteSize(weight),
          100 * static_cast<double>(weight) / static_cast<double>(fileBytes), inert(name)));
    }
  };
  forEachField(bytes.shares, row);
  label = "heaviest";
  for (const auto& [name, weight] : bytes.items.heaviest(kHeaviestShown)) {
    row(name, weight);
  }
}

void writeInfoText(const WorldView& view, const WorldFileSummary& file, Sink& sink) {
  const World& world = view.withoutEntities();
  const EntityTable& entities = view.entities();
  const WorldSummary summary = summarize(view);
  const auto line = [&](std::string_view label, const auto& value) {
    sink.write(fmt::format("{:<12}{}\n", label, value));
  };
  if (!world.metadata.title.empty()) {
    line("title", inert(world.metadata.title));
  }
  line("hash", file.contentHash.hex());
  line("format",
       fmt::format("version {}, {}-handed", file.formatVersion, wordFor(world.handedness)));
  line("size",
       fmt::format("{}; {} unpacked, in {}", byteSize(file.fileBytes),
                   byteSize(file.unpackedBytes()), countOf(file.sections.size(), "section")));
  line("entities", fmt::format("{}, {} deep", entities.size(), countOf(summary.depth, "level")));
  for (const auto& [kind, count] : summary.kinds) {
    line("", fmt::format("{} {}", count, kind));
  }
  line("behaviours", summary.behaviours);
  line("resources",
       fmt::format("{}; {} embedded", summary.resources, countOf(world.files.size(), "file")));
  line("triangles", breakDownTriangles(world.library, entities).total);
  if (const Library& library = world.library; summary.meshes > 0) {
    line("meshes",
         fmt::format("{} drawn, of {} distinct, with {}", summary.meshes, library.parts.size(),
                     countOf(library.materials.size(), "material")));
  }
  if (summary.terrainSamples > 0) {
    line("terrain", countOf(summary.terrainSamples, "height"));
  }
  if (summary.bounds) {
    line("bounds",
         fmt::format("{} to {}", pointText(summary.bounds->min), pointText(summary.bounds->max)));
  }
  writeBytesText(breakDownBytes(world, entities, file), file.fileBytes, sink);
}

void writeBounds(const Bounds& bounds, JsonWriter& json) {
  json.beginObject();
  for (const auto& [name, corner] : {std::pair{"min", bounds.min}, std::pair{"max", bounds.max}}) {
    json.key(name).beginObject(JsonWriter::Layout::Inline);
    forEachField(corner,
                 [&](std::string_view axis, double value) { json.key(axis).number(value); });
    json.end();
  }
  json.end();
}

void writeBytesJson(const ByteBreakdown& bytes, JsonWriter& json) {
  json.key("bytes").beginObject(JsonWriter::Layout::Inline);
  forEachField(bytes.shares,
               [&](std::string_view name, std::uint64_t share) { json.key(name).number(share); });
  json.end();
  json.key("heaviest").beginArray();
  for (const auto& [name, weight] : bytes.items.heaviest(kHeaviestShown)) {
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("name").string(name);
    json.key("bytes").number(weight);
    json.end();
  }
  json.end();
}

void writeInfoJson(const WorldView& view, const WorldFileSummary& file, Sink& sink) {
  const World& world = view.withoutEntities();
  const EntityTable& entities = view.entities();
  const WorldSummary summary = summarize(view);
  JsonWriter json(sink);
  json.beginObject();
  json.key("title").string(world.metadata.title);
  json.key("hash").string(file.contentHash.hex());
  json.key("formatVersion").number(file.formatVersion);
  json.key("handedness").string(wordFor(world.handedness));
  json.key("fileBytes").number(file.fileBytes);
  json.key("unpackedBytes").number(file.unpackedBytes());
  json.key("entities").number(entities.size());
  json.key("depth").number(summary.depth);
  json.key("kinds").beginObject();
  for (const auto& [kind, count] : summary.kinds) {
    json.key(kind).number(count);
  }
  json.end();
  json.key("behaviours").number(summary.behaviours);
  json.key("resources").number(summary.resources);
  json.key("terrainSamples").number(summary.terrainSamples);
  json.key("meshes").number(summary.meshes);
  json.key("bounds");
  summary.bounds ? writeBounds(*summary.bounds, json) : json.null();
  json.key("files").number(world.files.size());
  json.key("triangles").number(breakDownTriangles(world.library, entities).total);
  writeBytesJson(breakDownBytes(world, entities, file), json);
  json.end();
}

class InfoCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    arguments.choice("--format", "How to print the summary (text)", format_);
    arguments.flag("--tree", "Print the hierarchy of entities instead", [this] { tree_ = true; });
    declareBakeFlags(arguments, flags_.options);
    flags_.declare(arguments);
    arguments.example("worldc info valley.world");
  }

  ExitStatus run() override {
    if (tree_ && format_ == OutputFormat::Json) {
      throw Failure("--tree is text; 'worldc dump' gives the hierarchy as JSON");
    }
    const auto [view, stored, home, inputs] = loadWorldView(input_, flags_);
    if (!view) {
      return ExitStatus::Failed;
    }
    OutputFile output("-");
    if (tree_) {
      writeTree(view->world(), output);
    } else {
      const WorldFileSummary file = stored ? *stored
                                           : packWorld(view->world(), flags_.options.format,
                                                       flags_.jobs, flags_.options.compressionLevel)
                                                 .summary;
      (format_ == OutputFormat::Json ? writeInfoJson : writeInfoText)(*view, file, output);
    }
    output.commit();
    return ExitStatus::Success;
  }

 private:
  std::string input_;
  OutputFormat format_ = OutputFormat::Text;
  bool tree_ = false;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeInfoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace worldc::cli
