#include "worldc/format/file/array_filter.h"

#include <cmath>
#include <random>

#include "worldc/tests/support/catch.h"

using namespace worldc;

namespace {

constexpr std::uint32_t kFilteredSide = 96;

template <class ValueAt>
Array arrayOf(ValueAt valueAt) {
  std::vector<decltype(valueAt(0, 0))> values;
  for (std::uint32_t at = 0; at < kFilteredSide * kFilteredSide; ++at) {
    values.push_back(valueAt(at / kFilteredSide, at % kFilteredSide));
  }
  return Array(values);
}

double hillAt(double row, double cell) { return 40 + 30 * std::sin(row / 9) * std::cos(cell / 7); }

/// Also demands that the same bits come back.
ArrayFilter filterChosenFor(const Array& array, ArrayShape shape) {
  std::vector<std::byte> filtered(array.byteCount());
  const ArrayFilter filter = applyBestFilter(array, shape, filtered);
  REQUIRE(isSound(filter, array.scalar()));
  std::vector<std::uint32_t> words(array.size());
  if (filter.predictor != Predictor::None) {
    undoFilter(filter, filtered, words);
    std::ranges::copy(std::as_bytes(std::span(words)), filtered.begin());
  }
  CHECK(digestOf(filtered) == array.digest());
  return filter;
}

}  // namespace

TEST_CASE("smooth decimals are predicted as whole numbers") {
  const auto hundredths = [](auto row, auto cell) {
    return static_cast<float>(std::round(hillAt(row, cell) * 100) / 100);
  };
  const ArrayFilter filter = filterChosenFor(arrayOf(hundredths), {kFilteredSide, true});
  CHECK(filter.predictor == Predictor::Plane);
  CHECK((filter.numbers == Numbers::Decimals && filter.places == 2));
}

TEST_CASE("one value that is no decimal keeps a whole array in bits") {
  const float odd = GENERATE(-0.F, NAN, INFINITY, 1e30F, 1e-40F);
  const auto wholesAndOdd = [&](auto row, auto cell) {
    return row == 50 && cell == 3 ? odd : static_cast<float>(row * 7 + cell);
  };
  CHECK(filterChosenFor(arrayOf(wholesAndOdd), {kFilteredSide, true}).numbers == Numbers::Bits);
}

TEST_CASE("indices are predicted, and vertices that repeat are left alone") {
  const auto rising = [](auto row, auto cell) {
    return static_cast<std::int32_t>(row * kFilteredSide + cell / 3 + cell % 3 * 1000);
  };
  CHECK(filterChosenFor(arrayOf(rising), {}).predictor == Predictor::Earlier);

  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test repeats itself.
  std::vector<float> vertices(300);
  std::ranges::generate(vertices, [&] { return std::uniform_real_distribution<float>()(random); });
  std::size_t vertex = 0;
  const auto repeating = [&](auto, auto cell) {
    vertex = cell % 3 == 0 ? random() % 100 : vertex;
    return vertices[3 * vertex + cell % 3];
  };
  CHECK(filterChosenFor(arrayOf(repeating), {3}).predictor == Predictor::None);
}
