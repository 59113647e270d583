#include <fmt/ranges.h>

#include "worldc/cli/command.h"
#include "worldc/cli/world_input.h"
#include "worldc/format/inspect/census.h"
#include "worldc/format/inspect/json_writer.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

std::string pointText(Vec3 point) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

void writeInfoText(const World& world, const Census& census, const WorldFileSummary& file,
                   Sink& sink) {
  const auto line = [&](std::string_view label, const auto& value) {
    sink.write(fmt::format("{:<12}{}\n", label, value));
  };
  if (!world.metadata.title.empty()) {
    line("title", printable(world.metadata.title));
  }
  line("hash", file.contentHash.hex());
  line("format",
       fmt::format("version {}, {}-handed", file.formatVersion, wordFor(world.handedness)));
  line("size",
       fmt::format("{}; {} unpacked, in {}", byteSize(file.fileBytes),
                   byteSize(file.unpackedBytes()), countOf(file.sections.size(), "section")));
  line("entities",
       fmt::format("{}, {} deep", world.entities.size(), countOf(census.depth, "level")));
  for (const auto& [kind, count] : census.kinds) {
    line("", fmt::format("{} {}", count, kind));
  }
  line("behaviours", census.behaviours);
  line("resources", census.resources);
  if (const Library& library = world.library; census.meshes > 0) {
    line("meshes",
         fmt::format("{} drawn, of {} distinct, with {}", census.meshes, library.parts.size(),
                     countOf(library.materials.size(), "material")));
  }
  if (census.terrainSamples > 0) {
    line("terrain", countOf(census.terrainSamples, "height"));
  }
  if (census.bounds) {
    line("bounds",
         fmt::format("{} to {}", pointText(census.bounds->min), pointText(census.bounds->max)));
  }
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

void writeInfoJson(const World& world, const Census& census, const WorldFileSummary& file,
                   Sink& sink) {
  JsonWriter json(sink);
  json.beginObject();
  json.key("title").string(world.metadata.title);
  json.key("hash").string(file.contentHash.hex());
  json.key("formatVersion").number(file.formatVersion);
  json.key("handedness").string(wordFor(world.handedness));
  json.key("fileBytes").number(file.fileBytes);
  json.key("unpackedBytes").number(file.unpackedBytes());
  json.key("entities").number(world.entities.size());
  json.key("depth").number(census.depth);
  json.key("kinds").beginObject();
  for (const auto& [kind, count] : census.kinds) {
    json.key(kind).number(count);
  }
  json.end();
  json.key("behaviours").number(census.behaviours);
  json.key("resources").number(census.resources);
  json.key("terrainSamples").number(census.terrainSamples);
  json.key("meshes").number(census.meshes);
  json.key("bounds");
  census.bounds ? writeBounds(*census.bounds, json) : json.null();
  json.end();
}

class InfoCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positional("WORLD", "A world file or a source; - is standard input", input_);
    arguments.choice("--format", "How to print the summary (text)", format_);
    flags_.declare(arguments);
    arguments.example("worldc info valley.world");
  }

  ExitStatus run() override {
    const std::optional<LoadedWorld> loaded = loadWorld(input_, flags_);
    if (!loaded) {
      return ExitStatus::Faults;
    }
    const World& world = loaded->world;
    const WorldFileSummary file =
        loaded->file ? *loaded->file : packWorld(world, flags_.jobs).summary;
    OutputFile output("-");
    (format_ == OutputFormat::Json ? writeInfoJson : writeInfoText)(world, takeCensus(world), file,
                                                                    output);
    output.commit();
    return ExitStatus::Fine;
  }

 private:
  std::string input_;
  OutputFormat format_ = OutputFormat::Text;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeInfoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace worldc::cli
