#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace worldc {

enum class Code : std::uint8_t {
#define WORLDC_TOPIC(topic)
#define WORLDC_CODE(enumerator, name, grade, meaning) enumerator,
#include "worldc/validator/diagnostics/codes.def"
#undef WORLDC_CODE
#undef WORLDC_TOPIC
};

/// How grave a code is before any flag applies.
enum class Grade : std::uint8_t {
  Note,       ///< The file is correct, but the target treats it in its own way.
  Warning,    ///< The meaning is clear, but the usual player would mishandle it.
  Irregular,  ///< A warning that the official schema refuses: an error under `--strict`.
  Error,      ///< The world would be wrong, or authored content lost.
  Fatal,      ///< An error that leaves no world to build, and so cannot be lowered.
};

struct CodeInfo {
  Code code;
  std::string_view name;
  Grade grade;
  std::string_view meaning;
  std::string_view topic;
};

/// Stands for every warning, where a code is given a level.
inline constexpr std::string_view kAllWarnings = "warnings";

std::span<const CodeInfo> allCodes();
const CodeInfo& infoOf(Code code);
std::optional<Code> codeNamed(std::string_view name);

/// Says that `name` is no code, and which one was probably meant.
std::string describeUnknownCode(std::string_view name);

}  // namespace worldc
