#include "worldc/format/media/picture.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/core.h>
#include <png.h>
#include <turbojpeg.h>

#include "worldc/format/media/media_format.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

constexpr std::size_t kMostPixels = std::size_t{1} << 27;

double lightOfChannel(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

std::uint8_t channelOfLight(double light) {
  constexpr std::size_t kSteps = 4095;
  static const auto table = [] {
    std::array<std::uint8_t, kSteps + 1> channels{};
    for (std::size_t step = 0; step <= kSteps; ++step) {
      const double level = static_cast<double>(step) / kSteps;
      const double srgb =
          level <= 0.0031308 ? level * 12.92 : 1.055 * std::pow(level, 1 / 2.4) - 0.055;
      channels[step] = static_cast<std::uint8_t>(std::lround(srgb * 255));
    }
    return channels;
  }();
  return light > 0 ? table[static_cast<std::size_t>(std::lround(std::min(light, 1.0) * kSteps))]
                   : 0;
}

Picture blankPicture(std::size_t width, std::size_t height) {
  if (width * height > kMostPixels) {
    throw BadMedia(fmt::format("it has {} by {} pixels, too many to decode", width, height));
  }
  return {width, height};
}

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) {
    demand(png_image_begin_read_from_memory(&image_, bytes.data(), bytes.size()));
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_image_free(&image_); }

  bool hasOpacity() const { return (image_.format & PNG_FORMAT_FLAG_ALPHA) != 0; }

  Picture decode() {
    Picture picture = blankPicture(image_.width, image_.height);
    image_.format = PNG_FORMAT_RGBA;
    image_.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    demand(png_image_finish_read(&image_, nullptr, picture.pixels.data(), 0, nullptr));
    return picture;
  }

 private:
  void demand(int success) const {
    if (success == 0) {
      throw BadMedia(fmt::format("libpng says '{}'", &image_.message[0]));
    }
  }

  png_image image_{.version = PNG_IMAGE_VERSION};
};

class JpegReader {
 public:
  explicit JpegReader(std::string_view bytes)
      : data_(reinterpret_cast<const unsigned char*>(bytes.data())), size_(bytes.size()) {
    int subsampling = 0;
    int colorSpace = 0;
    const int status = tjDecompressHeader3(handle_.get(), data_, size_, &width_, &height_,
                                           &subsampling, &colorSpace);
    // TurboJPEG fails on valid sampling factors that it has no name for, after giving the size.
    const bool unnamedSampling = subsampling < 0 && width_ > 0;
    if (!unnamedSampling) {
      demand(status);
    }
    if (width_ <= 0 || height_ <= 0) {
      throw BadMedia("it ends before its picture begins");
    }
  }

  Picture decode() const {
    Picture picture =
        blankPicture(static_cast<std::size_t>(width_), static_cast<std::size_t>(height_));
    demand(tjDecompress2(handle_.get(), data_, size_, picture.pixels.front().data(), width_, 0,
                         height_, TJPF_RGBA, TJFLAG_LIMITSCANS));
    return picture;
  }

 private:
  void demand(int status) const {
    if (status != 0 && tjGetErrorCode(handle_.get()) == TJERR_FATAL) {
      throw BadMedia(fmt::format("libjpeg says '{}'", tjGetErrorStr2(handle_.get())));
    }
  }

  std::unique_ptr<void, decltype(&tjDestroy)> handle_{tjInitDecompress(), tjDestroy};
  const unsigned char* data_;
  std::size_t size_;
  int width_ = 0;
  int height_ = 0;
};

bool hasEnd(std::string_view bytes, MediaFormat format) {
  if (format == MediaFormat::Png) {
    return bytes.rfind("IEND\xae\x42\x60\x82") != std::string_view::npos;
  }
  // A thumbnail has an end of its own, before the picture's scan; and anything may follow the end.
  const std::size_t end = bytes.rfind("\xff\xd9");
  const std::size_t scan = bytes.rfind("\xff\xda");
  constexpr std::size_t kLongestSegment = 0x10000;
  return end != std::string_view::npos && (end > scan || end > kLongestSegment);
}

}  // namespace

Pixel pixelOf(Color color) {
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>(static_cast<std::uint32_t>(color) >> shift);
  };
  return {channel(24), channel(16), channel(8), channel(0)};
}

Vec3 lightOf(Vec3 srgb) {
  return {lightOfChannel(srgb.x), lightOfChannel(srgb.y), lightOfChannel(srgb.z)};
}

Vec3 lightOf(Pixel pixel) {
  static const auto table = [] {
    std::array<double, 256> lights{};
    for (std::size_t channel = 0; channel < lights.size(); ++channel) {
      lights[channel] = lightOfChannel(static_cast<double>(channel) / 255);
    }
    return lights;
  }();
  return {table[pixel[0]], table[pixel[1]], table[pixel[2]]};
}

Pixel pixelOfLight(Vec3 light) {
  return {channelOfLight(light.x), channelOfLight(light.y), channelOfLight(light.z), 255};
}

void checkPicture(std::string_view bytes) {
  const bool png = formatShownBy(bytes) == MediaFormat::Png;
  png ? void(PngReader(bytes)) : void(JpegReader(bytes));
  if (!hasEnd(bytes, png ? MediaFormat::Png : MediaFormat::Jpeg)) {
    throw BadMedia("it is truncated");
  }
}

bool hasOpacity(std::string_view bytes) {
  return formatShownBy(bytes) == MediaFormat::Png && PngReader(bytes).hasOpacity();
}

Picture decodePicture(std::string_view bytes) {
  return formatShownBy(bytes) == MediaFormat::Png ? PngReader(bytes).decode()
                                                  : JpegReader(bytes).decode();
}

std::string encodePng(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                nullptr) == 0) {
    throw Failure(fmt::format("cannot encode a PNG: {}", &image.message[0]));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace worldc
