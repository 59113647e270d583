#include "worldc/validator/diagnostics/explanations.h"

#include <algorithm>
#include <array>

#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// The part of an example that has no fault. What it surrounds takes the place of its `@`.
struct Surround {
  std::string_view text;
  const Surround* outer = nullptr;
  std::string_view fileName;  ///< Only of the outermost.
};

struct Lesson {
  Code code;
  Surround surround;
  std::string_view reason;
  std::string_view faulty;
  std::string_view mended;
  std::string_view command = "check";
};

constexpr Surround within(const Surround& outer, std::string_view text) { return {text, &outer}; }

#include "worldc/validator/diagnostics/explanations.def"

constexpr std::array kAllCodes{
#define WORLDC_TOPIC(topic)
#define WORLDC_CODE(enumerator, name, grade, meaning) Code::enumerator,
#include "worldc/validator/diagnostics/codes.def"
#undef WORLDC_CODE
#undef WORLDC_TOPIC
};
static_assert(std::ranges::equal(kLessons, kAllCodes, {}, &Lesson::code),
              "each code of codes.def needs a lesson in explanations.def, in the same order");

/// Further lines of `filling` are indented as the line of the `@` is.
std::string fillIn(std::string_view text, std::string_view filling) {
  const std::size_t hole = text.find('@');
  const std::string_view line = text.substr(text.rfind('\n', hole) + 1);
  std::string filled(text.substr(0, hole));
  for (const char c : filling) {
    filled += c;
    filled.append(c == '\n' ? line.find_first_not_of(' ') : 0, ' ');
  }
  return filled.append(text.substr(hole + 1));
}

std::string wholeSource(const Surround& surround, std::string_view filling) {
  const std::string text = fillIn(surround.text, filling);
  return surround.outer ? wholeSource(*surround.outer, text) : text + '\n';
}

std::string_view fileNameOf(const Surround& surround) {
  return surround.outer ? fileNameOf(*surround.outer) : surround.fileName;
}

}  // namespace

Explanation explain(Code code) {
  const Lesson& lesson = kLessons[static_cast<std::size_t>(code)];
  if (lesson.faulty == lesson.mended) {
    return {lesson.reason};
  }
  Explanation explanation{lesson.reason, lesson.command, fileNameOf(lesson.surround),
                          wholeSource(lesson.surround, lesson.faulty),
                          wholeSource(lesson.surround, lesson.mended)};
  const std::string both = explanation.faulty + explanation.mended;
  for (const ExampleFile& file : kNeighbours) {
    if (both.find(file.name) != std::string::npos) {
      explanation.neighbours.push_back(file);
    }
  }
  return explanation;
}

}  // namespace worldc
