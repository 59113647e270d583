#include <algorithm>
#include <list>
#include <set>

#include <fmt/core.h>

#include "worldc/cli/command.h"
#include "worldc/cli/output_guard.h"
#include "worldc/cli/world_input.h"
#include "worldc/compiler/project/option_values.h"
#include "worldc/compiler/repair/save.h"
#include "worldc/compiler/terrain/grid_edits.h"
#include "worldc/compiler/terrain/terrain_images.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/model/paths.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::cli {
namespace {

enum class ByteOrder : std::uint8_t { Little, Big };
constexpr auto wordsOf(ByteOrder /*tag*/) { return words("little", "big"); }

bool isNamedAsRaw(std::string_view file) {
  return lowerCase(file).ends_with(".raw") || lowerCase(file).ends_with(".r16");
}

EntityIndex findTerrain(const World& world, const std::optional<std::string>& reference) {
  const auto pathOf = [&](EntityIndex entity) {
    return quote(EntityPaths(world.entities).path(entity));
  };
  const auto isTerrain = [&](EntityIndex entity) {
    return std::holds_alternative<Terrain>(world.entities[offsetOf(entity)].kind);
  };
  if (reference) {
    const EntityIndex entity = findEntity(world, *reference);
    return isTerrain(entity) ? entity
                             : throw Failure(fmt::format("{} is not a terrain", pathOf(entity)));
  }
  std::vector<EntityIndex> matches;
  for (std::size_t offset = 0; offset < world.entities.size(); ++offset) {
    if (isTerrain(entityAt(offset))) {
      matches.push_back(entityAt(offset));
    }
  }
  if (matches.size() != 1) {
    throw Failure(
        matches.empty()
            ? "the world has no terrain"
            : fmt::format("the world has {} terrains; choose one with --entity, such as {}",
                          matches.size(), pathOf(matches.front())));
  }
  return matches.front();
}

class TerrainCommand final : public Command {
 public:
  void declare(const Arguments& arguments) override {
    arguments.positionals("ARGUMENTS", "export WORLD, or import SOURCE [HEIGHTS]", words_);
    arguments.option({"--entity", "REF", "The terrain's id, path or name, if there are several"},
                     [this](const std::string& text) { entity_ = text; });
    arguments.option(
        {"--masks", "FILE", "A PNG with a layer in each channel; repeat for every four"},
        [this](const std::string& text) { masks_.push_back(text); });
    arguments.option({"-o,--output", "FILE", "Export the heights as PNG, or as .raw or .r16"},
                     [this](const std::string& text) { output_ = parseOutputName(text); });
    arguments.option({"--bits", "8|16", "The depth of an exported PNG (16)"},
                     [this](const std::string& text) {
                       if (text != "8" && text != "16") {
                         throw Failure(fmt::format("{} is not 8 or 16", quote(text)));
                       }
                       depth_ = text == "8" ? SampleDepth::Bits8 : SampleDepth::Bits16;
                     });
    arguments.option(
        {"--resample", "SIZE", "Import as N by N, or at the size that 'webverse' uses"},
        [this](const std::string& text) { resample_ = text; });
    arguments.choice<ByteOrder>("--byte-order",
                                "Of a RAW file; Unity calls little Windows, and big Mac (little)",
                                [this](ByteOrder order) { byteOrder_ = order; });
    flags_.declare(arguments);
    arguments.example("worldc terrain export valley.veml -o heights.png --masks splat.png");
  }

  ExitStatus run() override {
    // Textures have no bearing on the grids.
    flags_.tolerateMissingFiles();
    if (words_.front() == "export" && words_.size() == 2 && (output_ || !masks_.empty()) &&
        !resample_) {
      return exportImages(words_[1]);
    }
    const bool hasWork =
        words_.size() == 3 || (words_.size() == 2 && (resample_ || !masks_.empty()));
    if (words_.front() == "import" && hasWork && !output_ && !depth_) {
      // Importing gives the masks their size.
      flags_.options.policy.setLevel(infoOf(Code::TerrainMaskSize).name, Level::Allow);
      return importInto(words_[1]);
    }
    throw Failure(
        "write 'terrain export WORLD -o HEIGHTS [--masks FILE] [--bits N]', or 'terrain import "
        "SOURCE HEIGHTS [--masks FILE] [--resample SIZE]'");
  }

 private:
  ExitStatus exportImages(const std::string& input) const {
    std::optional<LoadedWorld> loaded = loadWorld(input, flags_);
    if (!loaded) {
      return ExitStatus::Failed;
    }
    listFilesNearby(loaded->world, loaded->home, flags_, loaded->inputs);
    const auto& terrain = std::get<Terrain>(
        loaded->world.entities[offsetOf(findTerrain(loaded->world, entity_))].kind);
    const SampleDepth depth = depth_.value_or(SampleDepth::Bits16);
    std::vector<std::string> names = masks_;
    std::vector<Raster> images =
        masks_.empty() ? std::vector<Raster>() : splatMapsOf(terrain, depth);
    if (images.size() != names.size()) {
      throw Failure(fmt::format("the terrain has {}, so give --masks {}",
                                countOf(terrain.layers.size(), "layer"),
                                countOf(images.size(), "time")));
    }
    if (output_) {
      names.push_back(*output_);
      images.push_back(heightMapOf(terrain, depth));
    }
    writeImages(names, images, OutputGuard(flags_, loaded->inputs));
    return ExitStatus::Success;
  }

  /// None replaces its destination until all are written.
  void writeImages(std::span<const std::string> names, std::span<const Raster> images,
                   const OutputGuard& guard) const {
    std::set<std::filesystem::path> taken;
    std::list<OutputFile> files;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Raster& image = images[i];
      const bool isRaw = isNamedAsRaw(names[i]);
      guardBinaryOutput(names[i], "an image");
      guard.check(names[i], isRaw ? "" : ".png");
      if (!taken.insert(flags_.files->realPath(names[i])).second) {
        throw Failure(fmt::format("'{}' is named twice", names[i]));
      }
      if (isRaw && (image.channels != 1 || image.depth != SampleDepth::Bits16 ||
                    image.width != image.height)) {
        throw Failure(
            fmt::format("RAW holds only a square of 16-bit heights; write '{}' as PNG", names[i]));
      }
      files.emplace_back(names[i]).write(isRaw ? encodeRawRaster(inByteOrder(image))
                                               : encodePngRaster(image));
    }
    std::ranges::for_each(files, &OutputFile::commit);
    for (std::size_t i = 0; i < names.size() && std::ranges::count(names, "-") == 0; ++i) {
      announce("wrote", names[i],
               fmt::format("{} by {} pixels", images[i].width, images[i].height));
    }
  }

  Raster inByteOrder(const Raster& image) const {
    return byteOrder_ == ByteOrder::Big ? withBytesSwapped(image) : image;
  }

  Raster readImage(const std::string& file) const try {
    const std::string bytes = readRecord(file, flags_);
    const std::size_t maxSide = flags_.options.limits.terrainSide;
    if (formatShownBy(bytes) == MediaFormat::Png) {
      return decodePngRaster(bytes, maxSide);
    }
    if (!isNamedAsRaw(file)) {
      throw BadMedia("it is not a PNG, nor named .raw or .r16");
    }
    Raster image = inByteOrder(decodeRawRaster(bytes, maxSide));
    if (!byteOrder_ && seemsByteSwapped(image)) {
      throw BadMedia("it looks big-endian; give --byte-order big, or little to read it as it is");
    }
    return image;
  } catch (const BadMedia& fault) {
    throw Failure(fmt::format("cannot read '{}': {}", file, fault.what()));
  }

  TerrainImages readImages(const Terrain& terrain) const {
    TerrainImages images;
    if (words_.size() == 3) {
      images.heights = readImage(words_[2]);
    }
    for (const std::string& file : masks_) {
      images.splatMaps.push_back(readImage(file));
    }
    if (resample_) {
      images.side = static_cast<std::uint32_t>(
          resample_ == "webverse" ? webverse::resampledSideOf(terrain)
                                  : parseCount(*resample_, 2, flags_.options.limits.terrainSide));
    }
    return images;
  }

  ExitStatus importInto(const std::string& file) const {
    if (flags_.files->status(file).type == FileType::Other || isWorldFile(*flags_.files, file)) {
      throw Failure(fmt::format("import changes a VEML file, and '{}' is not one", file));
    }
    const std::string original = readRecord(file, flags_);
    const std::optional<LoadedWorld> loaded = loadWorld(file, flags_);
    if (!loaded) {
      return ExitStatus::Failed;
    }
    const EntityIndex entity = findTerrain(loaded->world, entity_);
    const auto& old = std::get<Terrain>(loaded->world.entities[offsetOf(entity)].kind);
    const auto [terrain, notes] = importImages(old, readImages(old));
    for (const std::string& note : notes) {
      log(fmt::format("worldc: note: {}\n", note));
    }
    if (terrain != old) {
      saveRepair(file, digestOf(std::as_bytes(std::span(original))),
                 edited({file, original}, loaded->world, entity, terrain));
    }
    announce(terrain == old ? "kept" : "wrote", file,
             fmt::format("{} by {} heights, {}", terrain.heights.columns, terrain.heights.rows,
                         countOf(terrain.layers.size(), "mask")));
    return ExitStatus::Success;
  }

  std::string edited(const SourceFile& source, const World& world, EntityIndex entity,
                     const Terrain& terrain) const try {
    Compiler compiler(flags_.options, flags_.files);
    return withGridsReplaced(source, compiler, world, entity, terrain, flags_.jobs);
  } catch (const Failure& reason) {
    throw Failure(fmt::format("'{}' was not changed: {}", source.file.string(), reason.what()));
  }

  std::vector<std::string> words_;
  std::optional<std::string> entity_;
  std::vector<std::string> masks_;
  std::optional<std::string> output_;
  std::optional<SampleDepth> depth_;
  std::optional<std::string> resample_;
  std::optional<ByteOrder> byteOrder_;
  SourceFlags flags_;
};

}  // namespace

std::unique_ptr<Command> makeTerrainCommand() { return std::make_unique<TerrainCommand>(); }

}  // namespace worldc::cli
