#include "worldc/cli/world_input.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/compiler/project/projects.h"
#include "worldc/compiler/report/report.h"
#include "worldc/format/behaviours/references.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

constexpr std::size_t kBytesToTellBy = 8;

std::string readWholeInput(FileSystem& files, const std::filesystem::path& file,
                           const Limits& limits) {
  const std::uint64_t limit = std::max(limits.sourceBytes, limits.worldBytes);
  const Bytes bytes = whileShowing("reading", [&] { return files.read(file, limit); });
  if (!bytes) {
    throw Failure(fmt::format("'{}' is larger than the limit of {} (--max-world-size)",
                              file.string(), byteSize(limit)));
  }
  return std::string(*bytes);
}

/// A project's target, strictness and budget judge what is built. A world that fails them must
/// still be open to the commands that show why.
enum class Purpose : std::uint8_t { Build, Inspect };

Compilation reported(Compilation compilation, const SourceFlags& flags, Purpose purpose) {
  constexpr std::uint64_t kMostWarningsListed = 3;
  const Report report{.diagnostics = compilation.diagnostics, .mostShown = flags.maxFindings};
  const Palette palette = paletteFor(flags.color, Stream::Error);
  StringSink sink;
  if (const std::uint64_t others = report.diagnostics.size() - report.count(Severity::Error);
      purpose == Purpose::Inspect && !flags.maxFindings && others > kMostWarningsListed) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      sink.write(diagnostic.severity == Severity::Error ? renderDiagnostic(diagnostic, palette)
                                                        : "");
    }
    const bool allWarnings = report.count(Severity::Note) == 0;
    sink.write(fmt::format("worldc: note: {} are not shown; 'worldc check' lists them\n",
                           countOf(others, allWarnings ? "warning" : "finding")));
  } else {
    writeFindings(report, palette, sink);
  }
  if (!report.valid()) {
    writeVerdict(report, palette, sink);
  }
  log(sink.text);
  return compilation;
}

std::optional<LoadedWorld> loadedFrom(Compilation compilation, const std::filesystem::path& home) {
  if (!compilation.world) {
    return std::nullopt;
  }
  return LoadedWorld{.world = std::move(*compilation.world),
                     .origins = std::move(compilation.origins),
                     .home = home,
                     .inputs = std::move(compilation.inputs),
                     .furtherUrls = std::move(compilation.furtherUrls),
                     .lines = std::move(compilation.lines),
                     .keyframes = std::move(compilation.keyframes)};
}

CompileOptions optionsFor(Purpose purpose, const Project& project, const SourceFlags& flags) {
  if (purpose == Purpose::Build) {
    return project.compiler.options();
  }
  Config config = project.config.value_or(Config());
  config.policy = config.policy.withoutDenials();
  CompileOptions options = config.beneath(flags.options);
  options.budget = {};
  return options;
}

Compilation compileInProject(SourceFile input, const SourceFlags& flags, Purpose purpose) {
  Projects projects(flags.options, flags.files);
  const Project& project = projects.of(input.file);
  CompileOptions options = optionsFor(purpose, project, flags);
  const std::filesystem::path file = input.file;
  Compilation compilation = whileShowing("compiling", [&] {
    return Compiler(std::move(options), flags.files).compile(std::move(input), flags.jobs);
  });
  compilation.inputs.push_back(file);
  if (project.config && compilation.world) {
    compilation.inputs.push_back(project.config->file);
  }
  return compilation;
}

/// A WORLD argument, which is a world file or a source according to its content.
struct WorldArgument {
  WorldArgument(const std::string& argument, Goal goal, const SourceFlags& flags)
      : name(argument), source(SourceFile::named(argument, goal, flags.files)) {
    refuseEscapingLinks(source.file, flags.options, *flags.files);
    // A pipe can be read only once, so it is read before its kind is known.
    if (flags.files->status(source.file).type != FileType::Regular) {
      source.bytes = readWholeInput(*flags.files, source.file, flags.options.limits);
    }
    isWorld =
        isWorldFile(*flags.files, source.file) || (source.bytes && startsLikeWorld(*source.bytes));
    if (isWorld && !source.request.fragment.empty()) {
      throw Failure(
          fmt::format("{} names part of a world file, which only a source allows", quote(name)));
    }
  }

  ViewedWorld view(const Limits& limits) {
    return whileShowing("opening", [&] {
      return source.bytes ? viewWorld(std::move(*source.bytes), name, limits)
                          : viewWorldFile(source.file, limits);
    });
  }

  std::string name;
  SourceFile source;
  bool isWorld = false;
};

std::optional<LoadedWorld> load(WorldArgument input, const SourceFlags& flags,
                                Purpose purpose = Purpose::Inspect) {
  const std::filesystem::path file = input.source.file;
  const std::filesystem::path home = flags.options.sourcePath.value_or(file);
  if (!input.isWorld) {
    return loadedFrom(
        reported(compileInProject(std::move(input.source), flags, purpose), flags, purpose), home);
  }
  ViewedWorld viewed = input.view(flags.options.limits);
  World world = std::move(*viewed.view).takeWorld();
  if (flags.options.scenario) {
    Projects projects(flags.options, flags.files);
    Compilation withScenario =
        Compiler(optionsFor(purpose, projects.of(*flags.options.scenario), flags), flags.files)
            .applyScenario(std::move(world));
    withScenario.inputs = {file, *flags.options.scenario};
    return loadedFrom(reported(std::move(withScenario), flags, purpose), home);
  }
  return LoadedWorld{
      .world = std::move(world), .file = std::move(viewed.summary), .home = home, .inputs = {file}};
}

}  // namespace

std::string readRecord(const std::string& file, const SourceFlags& flags) {
  const Limits& limits = flags.options.limits;
  flags.files->refuseEscapingLinks(file, flags.options.root);
  std::optional<std::string> bytes = readFile(file, limits.worldBytes);
  if (!bytes) {
    throw Failure(fmt::format("'{}' is larger than the limit of {} (--max-world-size)", file,
                              byteSize(limits.worldBytes)));
  }
  return std::move(*bytes);
}

bool isWorldFile(FileSystem& files, const std::filesystem::path& file) {
  // By its name too, so that a world that has lost its start is called damaged, not a bad source.
  return file.extension() == ".world" || (files.status(file).type == FileType::Regular &&
                                          startsLikeWorld(files.readStart(file, kBytesToTellBy)));
}

std::optional<LoadedWorld> loadWorld(const std::string& argument, const SourceFlags& flags,
                                     Goal goal, SideOutput sideOutput) {
  WorldArgument input(argument, goal, flags);
  input.source.request.sideOutput = sideOutput;
  return load(std::move(input), flags);
}

Inspection inspectQuietly(const std::string& argument, const SourceFlags& flags,
                          const Request& request) {
  WorldArgument input(argument, request.goal, flags);
  const std::filesystem::path file = input.source.file;
  if (input.isWorld) {
    input.source.bytes = readWholeInput(*flags.files, file, flags.options.limits);
    return {load(std::move(input), flags)};
  }
  input.source.request.sideOutput = request.sideOutput;
  Compilation compilation = compileInProject(std::move(input.source), flags, Purpose::Inspect);
  Inspection found{{}, std::move(compilation.diagnostics), compilation.recognised};
  found.loaded = loadedFrom(std::move(compilation), file);
  return found;
}

void logFindings(std::span<const Diagnostic> findings, const SourceFlags& flags) {
  StringSink sink;
  writeFindings({.diagnostics = findings, .mostShown = flags.maxFindings},
                paletteFor(flags.color, Stream::Error), sink);
  log(sink.text);
}

CompileOptions optionsForInspecting(const std::filesystem::path& source, const SourceFlags& flags) {
  return optionsFor(Purpose::Inspect, Projects(flags.options, flags.files).of(source), flags);
}

EntityIndex findEntity(const World& world, const std::string& reference) {
  const behaviour::Outline outline(world.entities);
  const behaviour::ReferenceFinder finder(outline);
  const std::vector<EntityIndex> matches = finder.find(reference);
  if (matches.size() != 1) {
    const auto [message, help] = finder.explain(reference, matches);
    throw Failure(help.empty() ? message : fmt::format("{}; {}", message, help));
  }
  return matches.front();
}

LoadedView loadWorldView(const std::string& argument, const SourceFlags& flags) {
  WorldArgument input(argument, Goal::Build, flags);
  if (input.isWorld && !flags.options.scenario) {
    ViewedWorld viewed = input.view(flags.options.limits);
    return {.view = std::move(viewed.view),
            .file = std::move(viewed.summary),
            .home = flags.options.sourcePath.value_or(input.source.file),
            .inputs = {input.source.file}};
  }
  const bool isWorld = input.isWorld;
  std::optional<LoadedWorld> loaded = load(std::move(input), flags);
  if (!loaded) {
    return {};
  }
  return {.view = viewOf(std::move(loaded->world)),
          .home = isWorld ? std::optional(loaded->home) : std::nullopt,
          .inputs = std::move(loaded->inputs)};
}

Compilation compileOrConvert(const std::string& argument, const SourceFlags& flags) {
  WorldArgument input(argument, Goal::Build, flags);
  if (!input.isWorld) {
    return reported(compileInProject(std::move(input.source), flags, Purpose::Build), flags,
                    Purpose::Build);
  }
  if (flags.options.embed) {
    throw Failure(
        fmt::format("--embed needs a source, and {} is a world file; converting keeps the files "
                    "that it already has",
                    quote(argument)));
  }
  std::optional<LoadedWorld> loaded = load(std::move(input), flags, Purpose::Build);
  if (!loaded) {
    return {};
  }
  listFilesNearby(loaded->world, loaded->home, flags, loaded->inputs);
  Compilation compilation = Projects(flags.options, flags.files)
                                .of(loaded->home)
                                .compiler.rebake(std::move(loaded->world), argument, flags.jobs);
  compilation.inputs = std::move(loaded->inputs);
  return reported(std::move(compilation), flags, Purpose::Build);
}

void listFilesNearby(const World& world, const std::filesystem::path& home,
                     const SourceFlags& flags, std::vector<std::filesystem::path>& inputs) {
  std::ranges::move(Projects(flags.options, flags.files).of(home).compiler.filesNear(world, home),
                    std::back_inserter(inputs));
}

void embedFilesNearby(LoadedWorld& loaded, const SourceFlags& flags) {
  std::ranges::move(Projects(flags.options, flags.files)
                        .of(loaded.home)
                        .compiler.embedFilesNear(loaded.world, loaded.furtherUrls, loaded.home),
                    std::back_inserter(loaded.inputs));
}

}  // namespace worldc::cli
