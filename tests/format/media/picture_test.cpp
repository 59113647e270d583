#include "worldc/format/media/picture.h"

#include "worldc/format/media/media_format.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

namespace {

std::string jpegSegment(char marker, const std::string& content) {
  return std::string{'\xff', marker, 0, static_cast<char>(content.size() + 2)} + content;
}

/// 8 by 8 grey pixels. Each Huffman table has one code, so a block without detail is two zero bits.
std::string greyJpeg(int lumaAcross, int lumaDown) {
  const std::string oneCode = '\1' + std::string(16, 0);
  const auto sampling = static_cast<char>(lumaAcross * 16 + lumaDown);
  return "\xff\xd8" + jpegSegment('\xdb', '\0' + std::string(64, 1)) +
         jpegSegment('\xc0', {8, 0, 8, 0, 8, 3, 1, sampling, 0, 2, 0x11, 0, 3, 0x11, 0}) +
         jpegSegment('\xc4', '\0' + oneCode) + jpegSegment('\xc4', '\x10' + oneCode) +
         jpegSegment('\xda', {3, 1, 0, 2, 0, 3, 0, 0, 63, 0}) + std::string(3, 0) + "\xff\xd9";
}

}  // namespace

TEST_CASE("a JPEG may have any sampling factors from 1 to 4") {
  const auto [across, down] =
      GENERATE(table<int, int>({{1, 1}, {4, 2}, {2, 4}, {3, 1}, {1, 3}, {3, 2}}));
  CHECK_NOTHROW(checkPicture(greyJpeg(across, down)));
  CHECK(decodePicture(greyJpeg(across, down)).at(7, 7) == Pixel{128, 128, 128, 255});
}

TEST_CASE("a JPEG with other sampling factors is faulty") {
  CHECK_THROWS_AS(checkPicture(greyJpeg(GENERATE(0, 5), 1)), BadMedia);
}
