#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worldc/compiler/report/text_style.h"
#include "worldc/format/model/record.h"

namespace worldc::cli {

enum class ColorChoice : std::uint8_t { Auto, Always, Never };
constexpr auto wordsOf(ColorChoice /*tag*/) { return words("auto", "always", "never"); }

enum class OutputFormat : std::uint8_t { Text, Json };
constexpr auto wordsOf(OutputFormat /*tag*/) { return words("text", "json"); }

enum class Stream : std::uint8_t { Output = 1, Error = 2 };

bool isTerminal(Stream stream);

/// `Auto` colours only a terminal, and respects NO_COLOR and TERM=dumb.
Palette paletteFor(ColorChoice choice, Stream stream);

inline constexpr std::string_view kEraseLine = "\r\x1b[K";

/// Writes to standard error, where a failure has nowhere left to be reported.
void log(std::string_view text);

/// `worldc: error: ...` on standard error, with the user's text made harmless.
void logError(std::string_view message);

}  // namespace worldc::cli
