#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/codes.h"
#include "worldc/validator/diagnostics/diagnostic.h"

namespace worldc {

enum class Level : std::uint8_t { Allow, Warn, Deny };
constexpr auto wordsOf(Level /*tag*/) { return words("allow", "warn", "deny"); }

/// A program that loads worlds, and has faults of its own.
enum class Player : std::uint8_t { None, Webverse };
constexpr auto wordsOf(Player /*tag*/) { return words("none", "webverse"); }

/// Whether a fault touches what is built.
enum class Reach : std::uint8_t {
  Used,
  Scripted,  ///< Only a script reaches it, so it is an error only when checked for a player.
  Unused,    ///< It lies in a definition that nothing drawn needs, so it is at most a warning.
};

/// Decides how grave each finding is. A level set for one code beats everything else.
class Policy {
 public:
  /// Takes a file's name as findings show it.
  using FileTest = std::function<bool(const std::string&)>;

  /// `name` is a code, or `warnings` for all of them. Throws `Failure` if it is neither, or if
  /// the code cannot be lowered.
  void setLevel(std::string_view name, Level level);

  /// Makes an error of whatever the official VEML schema refuses.
  void makeStrict(bool strict = true) { own_.strict = strict; }

  /// Makes an error of whatever the player fails on.
  void setTarget(Player player) { own_.target = player; }
  Player target() const { return own_.target.value_or(Player::None); }

  /// Whatever `stronger` sets wins over all that was set so far, in the files that `covers`
  /// accepts or else in all. Its own overlays follow as they are. This takes effect in `forFile`.
  void overlay(const Policy& stronger, const FileTest& covers = {});
  Policy forFile(const std::string& name) const;
  /// The same without all that makes findings graver: the target, strictness and denied codes.
  Policy withoutDenials() const;

  /// Nothing if the finding is allowed. `breaks` is the player that fails on it.
  std::optional<Severity> severityOf(Code code, Reach reach = Reach::Used,
                                     Player breaks = Player::None) const;

 private:
  struct Layer {
    std::map<Code, Level> levels;
    std::optional<Level> warnings;
    std::optional<bool> strict;
    std::optional<Player> target;
    FileTest covers;
  };

  Layer own_;
  std::vector<Layer> overlays_;
};

}  // namespace worldc
