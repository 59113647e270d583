#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "worldc/validator/diagnostics/codes.h"
#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

enum class Level : std::uint8_t { Allow, Warn, Deny };

/// Whether a fault touches what is built.
enum class Reach : std::uint8_t {
  Used,
  Unused,  ///< It lies in a definition that nothing drawn needs, so it is at most a warning.
};

/// Decides how grave each finding is. A level set for one code beats everything else.
class Policy {
 public:
  /// `name` is a code, or `warnings` for all of them. Throws `Failure` if it is neither, or if
  /// the code cannot be lowered.
  void setLevel(std::string_view name, Level level);

  /// Makes an error of whatever the official VEML schema refuses.
  void makeStrict() { strict_ = true; }

  /// Nothing if the finding is allowed.
  std::optional<Severity> severityOf(Code code, Reach reach = Reach::Used) const;

 private:
  Level levelOf(Code code, Reach reach) const;

  std::map<Code, Level> levels_;
  Level warnings_ = Level::Warn;
  bool strict_ = false;
};

}  // namespace worldc
