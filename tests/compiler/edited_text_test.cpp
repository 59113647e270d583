#include "worldc/compiler/repair/edited_text.h"

#include <random>

#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("after any edits, the kept stretches are just what is left of the original") {
  std::mt19937 random(GENERATE(range(1U, 50U)));
  EditedText text("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  for (int pass = 0; pass < 4; ++pass) {
    std::string expected = text.current();
    std::vector<TextChange> changes;
    for (std::size_t end = expected.size(); end > 12; end = changes.back().offset - 1) {
      const std::size_t length = random() % 3;
      changes.push_back({end - length - random() % 9, length, std::string(random() % 3, '-')});
      expected.replace(changes.back().offset, length, changes.back().text);
    }
    text.apply(changes);
    REQUIRE(text.current() == expected);
  }

  std::string marked(text.current().size(), '-');
  for (const auto& [originalOffset, currentOffset, length] : text.kept()) {
    marked.replace(currentOffset, length, text.original(), originalOffset, length);
  }
  CHECK(marked == text.current());
}
