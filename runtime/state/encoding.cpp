#include "worldc/runtime/state/encoding.h"

#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"

namespace worldc::sim {

void Encoder::flush() { sink_.write({buffer_.data(), std::exchange(filled_, 0)}); }

void Encoder::writePoints(std::span<const Vec3> points) {
  if (sharing_ == Sharing::None) {
    return writeList(points);
  }
  std::uint64_t& number = listsByAddress_[{points.data(), points.size()}];
  if (number == 0) {
    StringSink bytes;
    Encoder plain(bytes);
    plain.writeList(points);
    plain.flush();
    const auto [known, isNew] =
        listsByBytes_.try_emplace(std::move(bytes.text), listsByBytes_.size() + 1);
    number = known->second;
    if (isNew) {
      write(std::uint64_t{0});
      return writeList(points);
    }
  }
  write(number);
}

Decoder::Points Decoder::readPoints() {
  const std::uint64_t number = sharing_ == Sharing::None ? 0 : read<std::uint64_t>();
  if (number > lists_.size()) {
    throw Failure("a route repeats one that it does not hold");
  }
  return number > 0 ? lists_[number - 1]
                    : lists_.emplace_back(
                          std::make_shared<const std::vector<Vec3>>(read<std::vector<Vec3>>()));
}

std::size_t Decoder::readLength() {
  const auto length = read<std::uint64_t>();
  if (length > rest_.size()) {
    throw Failure("a list is longer than what is left of it");
  }
  return length;
}

std::string_view Decoder::readBytes(std::size_t count) {
  if (count > rest_.size()) {
    throw Failure("it is truncated");
  }
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

std::uint64_t Decoder::readInteger(std::size_t bytes) {
  std::uint64_t bits = 0;
  unsigned shift = 0;
  for (const char byte : readBytes(bytes)) {
    bits |= std::uint64_t{static_cast<std::uint8_t>(byte)} << std::exchange(shift, shift + 8);
  }
  return bits;
}

}  // namespace worldc::sim
