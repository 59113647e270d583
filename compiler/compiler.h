#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/options.h"
#include "worldc/compiler/request.h"
#include "worldc/format/media/keyframes.h"
#include "worldc/format/model/origins.h"
#include "worldc/format/model/world.h"
#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

struct SourceFile {
  std::filesystem::path file;  ///< `-` is standard input.
  /// The file's content, if the caller has had to read it already.
  std::optional<std::string> bytes;
  Request request;

  /// Takes `page.html#scene` apart, unless a file has that very name.
  static SourceFile named(
      const std::string& argument, Goal goal = Goal::Build,
      const std::shared_ptr<FileSystem>& files = std::make_shared<FileSystem>());
};

/// The name that findings give an input.
std::string nameInFindings(const std::filesystem::path& input, const CompileOptions& options);

struct Compilation {
  std::optional<World> world;  ///< Absent if there is any error.
  std::vector<Diagnostic> diagnostics;
  std::optional<Origins> origins;
  bool recognised = true;  ///< False if the file is not a source of a world at all.
  /// Each file that the world was made from, or refers to. A mere check does not list them.
  std::vector<std::filesystem::path> inputs;
  /// Of the files that belong to the world though it does not name them, such as its scripts'.
  std::vector<std::string> furtherUrls;
  std::optional<PackedWorld> packed;  ///< If that had to be done to judge a budget.
  SourceLines lines;                  ///< Empty unless it was requested.
  Keyframes keyframes;                ///< Likewise.
};

/// The whole pipeline, from bytes to a world. Threads may share one, each with its own input.
class Compiler {
 public:
  explicit Compiler(CompileOptions options,
                    std::shared_ptr<FileSystem> files = std::make_shared<FileSystem>())
      : options_(std::move(options)), files_(std::move(files)) {}

  /// The result is the same for any number of threads. Throws `Failure` if the input itself
  /// cannot be read; all that is wrong within it is among the diagnostics.
  Compilation compile(SourceFile input, unsigned threads = 1);

  const CompileOptions& options() const { return options_; }

  /// Attaches the scenario of the options to a world that is already built.
  Compilation applyScenario(World world);

  /// Holds a world that was read from the file `name` to the limit on size and to the budget.
  Compilation rebake(World world, const std::string& name, unsigned threads);

  /// What a built world refers to, as far as it can be found from `home`, the place of its source.
  std::vector<std::filesystem::path> filesNear(const World& world,
                                               const std::filesystem::path& home);

  /// Embeds those files, and gives the ones that were read. Throws `Failure` past a limit.
  std::vector<std::filesystem::path> embedFilesNear(World& world,
                                                    std::span<const std::string> furtherUrls,
                                                    const std::filesystem::path& home);

 private:
  Compilation compileOnThisStack(SourceFile input, unsigned threads);

  const CompileOptions options_;
  std::shared_ptr<FileSystem> files_;
};

}  // namespace worldc
