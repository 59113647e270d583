#include "worldc/format/media/raster.h"

#include <array>
#include <cmath>
#include <span>

#include <fmt/core.h>
#include <png.h>

#include "worldc/format/media/media_format.h"

namespace worldc {
namespace {

// libpng's simplified interface converts gamma and multiplies by opacity, so this uses the other.

[[noreturn]] void throwPngError(png_structp /*png*/, png_const_charp message) {
  throw BadMedia(fmt::format("libpng says '{}'", message));
}

void ignorePngWarning(png_structp /*png*/, png_const_charp /*message*/) {}

struct PngSession {
  enum class Direction : std::uint8_t { Read, Write };

  explicit PngSession(Direction wanted)
      : direction(wanted),
        png((wanted == Direction::Read ? png_create_read_struct : png_create_write_struct)(
            PNG_LIBPNG_VER_STRING, nullptr, throwPngError, ignorePngWarning)),
        info(png_create_info_struct(png)) {
    if (!info) {
      throw std::bad_alloc();
    }
  }
  PngSession(const PngSession&) = delete;
  PngSession& operator=(const PngSession&) = delete;
  ~PngSession() {
    direction == Direction::Read ? png_destroy_read_struct(&png, &info, nullptr)
                                 : png_destroy_write_struct(&png, &info);
  }

  Direction direction;
  png_structp png;
  png_infop info;
};

void takePngBytes(png_structp png, png_bytep wanted, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.copy(reinterpret_cast<char*>(wanted), count) != count) {
    throw BadMedia("it is truncated");
  }
  rest.remove_prefix(count);
}

void appendPngBytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

void requireSides(std::size_t width, std::size_t height, std::size_t maxSide) {
  if (width > maxSide || height > maxSide) {
    throw BadMedia(fmt::format("it has {} by {} pixels, and the limit for a side is {}", width,
                               height, maxSide));
  }
}

}  // namespace

Raster decodePngRaster(std::string_view bytes, std::size_t maxSide) {
  const PngSession session(PngSession::Direction::Read);
  png_set_read_fn(session.png, &bytes, takePngBytes);
  png_read_info(session.png, session.info);
  const std::size_t width = png_get_image_width(session.png, session.info);
  const std::size_t height = png_get_image_height(session.png, session.info);
  requireSides(width, height, maxSide);
  png_set_expand(session.png);
  const int passes = png_set_interlace_handling(session.png);
  png_read_update_info(session.png, session.info);

  const std::size_t rowBytes = png_get_rowbytes(session.png, session.info);
  std::vector<png_byte> stored(rowBytes * height);
  for (std::size_t row = 0; row < height * static_cast<std::size_t>(passes); ++row) {
    png_read_row(session.png, &stored[row % height * rowBytes], nullptr);
  }
  Raster raster{width, height, png_get_channels(session.png, session.info),
                SampleDepth{png_get_bit_depth(session.png, session.info)}};
  for (std::size_t i = 0; i < raster.samples.size(); ++i) {
    raster.samples[i] = static_cast<std::uint16_t>(
        raster.depth == SampleDepth::Bits8 ? stored[i] : stored[2 * i] << 8 | stored[2 * i + 1]);
  }
  return raster;
}

std::string encodePngRaster(const Raster& raster) {
  constexpr std::array kColorTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                   PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  std::string bytes;
  const PngSession session(PngSession::Direction::Write);
  png_set_write_fn(session.png, &bytes, appendPngBytes, [](png_structp /*nothing to flush*/) {});
  png_set_IHDR(session.png, session.info, static_cast<png_uint_32>(raster.width),
               static_cast<png_uint_32>(raster.height), static_cast<int>(raster.depth),
               kColorTypes.at(raster.channels - 1), PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(session.png, session.info);
  std::vector<png_byte> row;
  for (std::size_t y = 0; y < raster.height; ++y) {
    row.clear();
    for (const std::uint16_t sample :
         std::span(raster.samples)
             .subspan(raster.indexOf(0, y, 0), raster.width * raster.channels)) {
      if (raster.depth == SampleDepth::Bits16) {
        row.push_back(static_cast<png_byte>(sample >> 8));
      }
      row.push_back(static_cast<png_byte>(sample));
    }
    png_write_row(session.png, row.data());
  }
  png_write_end(session.png, nullptr);
  return bytes;
}

Raster decodeRawRaster(std::string_view bytes, std::size_t maxSide) {
  const auto side =
      static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(bytes.size()) / 2)));
  if (side * side * 2 != bytes.size()) {
    throw BadMedia(fmt::format("its {} bytes are not a square of 16-bit samples", bytes.size()));
  }
  requireSides(side, side, maxSide);
  Raster raster{side, side};
  const auto byteAt = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  for (std::size_t i = 0; i < side * side; ++i) {
    raster.samples[raster.indexOf(i % side, side - 1 - i / side, 0)] =
        static_cast<std::uint16_t>(byteAt(2 * i) | byteAt(2 * i + 1) << 8);
  }
  return raster;
}

Raster withBytesSwapped(Raster raster) {
  for (std::uint16_t& sample : raster.samples) {
    sample = static_cast<std::uint16_t>(sample << 8 | sample >> 8);
  }
  return raster;
}

std::string encodeRawRaster(const Raster& raster) {
  std::string bytes;
  for (std::size_t y = raster.height; y-- > 0;) {
    for (const std::uint16_t sample :
         std::span(raster.samples).subspan(raster.indexOf(0, y, 0), raster.width)) {
      bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
    }
  }
  return bytes;
}

}  // namespace worldc
