#include "worldc/format/file/columns.h"

#include <algorithm>
#include <bit>
#include <limits>

#include <capnp/any.h>
#include <capnp/message.h>
#include <world.capnp.h>

#include "worldc/format/file/damage.h"
#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

/// Pointers reach 4 GiB, and the names and the table take far less than a megabyte of that.
constexpr std::uint64_t kMostPlaneBytes = (std::uint64_t{4} << 30) - (std::uint64_t{1} << 20);

}  // namespace

std::span<std::byte> ColumnWriter::addPlanes(std::string_view name, std::size_t rows,
                                             Column column) {
  const std::size_t size = rows * column.width;
  if (rows > std::numeric_limits<std::uint32_t>::max() || planes_.size() + size > kMostPlaneBytes) {
    throw Failure("the world does not fit a scene, which holds at most 4 GiB");
  }
  column.rows = static_cast<std::uint32_t>(rows);
  names_.append(name).push_back('\n');
  columns_.push_back(column);
  planes_.resize(planes_.size() + size);
  return std::span(planes_).last(size);
}

void ColumnWriter::addConstant(std::string_view name, std::size_t rows, std::uint64_t value,
                               std::uint8_t places) {
  if (rows > 0 && value != 0) {
    addPlanes(name, rows, {.base = value, .places = places});
  }
}

void ColumnWriter::add(std::string_view name, std::span<const std::uint64_t> values,
                       std::uint8_t places) {
  if (values.empty()) {
    return;
  }
  const auto [least, most] = std::ranges::minmax(
      values, {}, [](std::uint64_t value) { return static_cast<std::int64_t>(value); });
  if (least == most) {
    return addConstant(name, values.size(), least, places);
  }
  const auto width = static_cast<std::uint8_t>((std::bit_width(most - least) + 7) / 8);
  std::byte* next =
      addPlanes(name, values.size(), {.base = least, .width = width, .places = places}).data();
  for (unsigned shift = 0; shift < 8U * width; shift += 8) {
    for (const std::uint64_t value : values) {
      *next++ = static_cast<std::byte>((value - least) >> shift);
    }
  }
}

void ColumnWriter::addBytes(std::string_view name, std::span<const std::byte> bytes) {
  if (!bytes.empty()) {
    std::ranges::copy(bytes, addPlanes(name, bytes.size(), {.width = 1}).begin());
  }
}

ColumnMessage ColumnWriter::finish() const {
  const std::size_t words = (planes_.size() + sizeof(capnp::word) - 1) / sizeof(capnp::word);
  capnp::MallocMessageBuilder builder;
  auto scene = builder.initRoot<stored::ColumnarScene>();
  if (!columns_.empty()) {
    scene.setNames({names_.c_str(), names_.size()});
    auto table = scene.initColumns(static_cast<unsigned>(columns_.size()));
    for (unsigned i = 0; i < table.size(); ++i) {
      table[i].setRows(columns_[i].rows);
      table[i].setWidth(columns_[i].width);
      table[i].setPlaces(columns_[i].places);
      table[i].setBase(static_cast<std::int64_t>(columns_[i].base));
    }
  }
  if (words > 0) {
    scene.initPlanes(static_cast<unsigned>(words));
  }
  const kj::Array<capnp::word> canonical = capnp::canonicalize(scene.asReader());
  const auto bytes = std::as_bytes(std::span(canonical.begin(), canonical.size()));
  ColumnMessage message{{bytes.begin(), bytes.end()}};

  // In canonical form, what the last pointer leads to ends the message.
  std::size_t offset = message.bytes.size() - words * sizeof(capnp::word);
  std::ranges::copy(planes_, std::span(message.bytes).subspan(offset).begin());
  for (const Column& column : columns_) {
    for (unsigned plane = 0; plane < column.width; ++plane, offset += column.rows) {
      message.planeStarts.push_back(offset);
    }
  }
  return message;
}

ColumnReader::ColumnReader(std::span<const std::byte> message) {
  const kj::ArrayPtr<const capnp::word> segment(
      reinterpret_cast<const capnp::word*>(message.data()), message.size() / sizeof(capnp::word));
  try {
    capnp::SegmentArrayMessageReader reader(kj::arrayPtr(&segment, 1),
                                            {.traversalLimitInWords = 2 * segment.size() + 1024});
    const auto scene = reader.getRoot<stored::ColumnarScene>();
    const capnp::Text::Reader text = scene.getNames();
    const auto table = scene.getColumns();
    const auto raw = capnp::AnyList::Reader(scene.getPlanes()).getRawBytes();
    std::string_view names(text.begin(), text.size());
    std::span<const std::byte> planes = std::as_bytes(std::span(raw.begin(), raw.size()));
    for (const auto entry : table) {
      const Column column{static_cast<std::uint64_t>(entry.getBase()), entry.getRows(),
                          entry.getWidth(), entry.getPlaces(), planes.data()};
      const std::size_t nameEnd = names.find('\n');
      const std::uint64_t size = std::uint64_t{column.rows} * column.width;
      demand(nameEnd != std::string_view::npos && column.width <= sizeof(std::uint64_t) &&
                 size <= planes.size() && columns_.emplace(names.substr(0, nameEnd), column).second,
             "its columns do not match their table");
      names.remove_prefix(nameEnd + 1);
      planes = planes.subspan(size);
    }
  } catch (const kj::Exception&) {
    throw Damage("its scene is not a valid Cap'n Proto message");
  }
}

Column ColumnReader::column(std::string_view name, std::uint32_t rows) const {
  const auto found = columns_.find(name);
  if (found == columns_.end()) {
    return {.rows = rows};
  }
  demand(found->second.rows == rows, "a column has the wrong length");
  return found->second;
}

std::span<const std::byte> ColumnReader::bytes(std::string_view name, std::uint64_t count) const {
  const Column stored = column(name, static_cast<std::uint32_t>(count));
  demand(count == 0 || (stored.rows == count && stored.width == 1 && stored.base == 0),
         "a column of bytes has the wrong form");
  return {stored.planes, count};
}

}  // namespace worldc
